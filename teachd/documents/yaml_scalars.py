"""What text without quotes means in YAML. The reader and the writer both go by this.

As in version 1.2, but with decimal numbers only: `1e-6` is a number, and `no`, `1_2` and dates are text.
"""

import re
from typing import Any

WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
NUMBER = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
NAN_OR_INFINITY = re.compile(r"[-+]?\.(inf|nan)", re.IGNORECASE)


def plain_value(text: str) -> Any:
    if INTEGER.fullmatch(text):
        return int(text)
    if NUMBER.fullmatch(text):
        return float(text)
    if NAN_OR_INFINITY.fullmatch(text):
        return float(text.replace(".", ""))
    return WORDS.get(text.lower(), text)
