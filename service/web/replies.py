"""JSON replies."""

from typing import Any

import orjson
from flask import Response


def json_reply(
    value: Any, status: int = 200, headers: dict[str, str] | None = None, kind: str = "application/json"
) -> Response:
    return Response(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE), status, headers, content_type=kind)
