"""Numbers, plurals and lists in English."""

import re
from collections.abc import Iterable

import numpy as np

# Words of a feature's name that come after its noun, as in "step on foot".
_AFTER_THE_NOUN = re.compile(r" (?:of|on|in|into|at|to|with|over|through|from|by|near|per) ")


def number(value: float, digits: int = 3) -> str:
    """Whole numbers in full, and others to a few digits, never with an exponent."""
    if abs(value) >= 10**digits or float(value).is_integer():
        return f"{value + 0:,.0f}"
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def share(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"


def plural(noun: str) -> str | None:
    """The regular plural, or None for a name that has no safe one, such as "tile A" or "x2"."""
    cut = found.start() if (found := _AFTER_THE_NOUN.search(noun)) else len(noun)
    head, rest = noun[:cut], noun[cut:]
    if re.search(r"[a-z][^aeiou\W\d_]y$", head):
        return f"{head[:-1]}ies{rest}"
    if re.search(r"[a-z](?:ch|sh|ss|x)$", head):
        return f"{head}es{rest}"
    return f"{head}s{rest}" if re.search(r"[a-z][a-rt-wy]$", head) else None


def singular(name: str) -> str:
    """The name of a feature, less a plain plural s such as that of "seconds"."""
    return re.sub(r"(?:(?<=[a-z][bdgklmnprt])|(?<=[a-z][cgklmnprtv]e))s$", "", name)


def listed(parts: Iterable[str], last_joint: str = "and") -> str:
    """For example "a, b and c"."""
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} {last_joint} {last}" if first else last


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def the(name: str) -> str:
    """For example "the dock", but "goal X", which is a name already."""
    return name if re.search(r"^(?:the |\W|[A-Z\d])| [A-Z\d]\w?$", name) else f"the {name}"


def times(count: int, noun: str) -> str:
    """For example "2 moves"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def quoted(name: str) -> str:
    return f"\u201c{name}\u201d"
