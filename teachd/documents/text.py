"""What the JSON and YAML readers share."""

import json

from teachd.problems import Problem

# The depth at which orjson stops writing.
NESTING = 254
TOO_DEEP = f"The document passes the nesting limit of {NESTING} levels."
NOT_FINITE = "Numbers must be finite: NaN and infinity are not allowed."
REPEATED_KEY = "This key is given twice."


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Problem(400, f"The text is not UTF-8: byte {error.start} is invalid.") from error
