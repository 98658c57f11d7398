"""The one encoding of requests and results. The module itself is RQ's serializer, in place of pickle."""

from typing import Any

import orjson

loads = orjson.loads


def dumps(value: Any) -> bytes:
    # orjson hands arrays that are not contiguous to `default`.
    return orjson.dumps(value, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)
