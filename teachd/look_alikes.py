"""Names that differ in their characters and not to the eye."""

import unicodedata

# Cyrillic and Greek letters that are drawn like Latin ones.
_LETTERS = (
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u03bf"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u039f",
    "aeopcyxioABEKMHOPCTXO",
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u2039\u203a\u00b4", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200e\u200f\u202a\u202c\u2060\ufe0f\ufeff", "")
    | dict(zip(*_LETTERS, strict=True))
)


def typed_plainly(name: str) -> str:
    """The name without what a word processor, a web page or another alphabet may have put into it."""
    if name.isascii():
        return name
    return _unquoted(unicodedata.normalize("NFC", name).translate(_PLAIN))


def spelling(name: str) -> str:
    """The same for all names that differ only in typography, letter case, padding or a full stop."""
    if name.isascii():
        return _unquoted(name.lower().strip()).rstrip(".")
    folded = unicodedata.normalize("NFKC", typed_plainly(name)).casefold()
    return _unquoted(typed_plainly(folded).strip()).rstrip(".")


def _unquoted(name: str) -> str:
    """Only a pair of marks goes, so that s' stays apart from s."""
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"`" else name
