"""A domain's text, read for an editor by the reader that files go through."""

from contextlib import suppress
from typing import Any

from yaml import YAMLError

from teachd import presets
from teachd.cache import Cache
from teachd.documents import parse_document
from teachd.drafts.nodes import line_of, root_of
from teachd.drafts.rewriting import rewritten
from teachd.errors import InputError
from teachd.problems import Problem

NO_DOMAIN = "The text holds no domain. One has fields such as `features`, `weights` and `grid`."
NOT_IN_PLACE = "This part is shared through an alias, or written in an unusual way. Change it in the text."


def read(request: dict[str, Any], _: Cache) -> dict[str, Any]:
    text = request["text"] if "text" in request else presets.text(request["preset"])
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    document = _document(text)
    in_request = isinstance(document.get("domain"), dict)
    if "change_to" in request:
        wanted = document | {"domain": request["change_to"]} if in_request else request["change_to"]
        text, document = _changed(text, document, wanted), wanted
    pointers = [one if in_request else one.removeprefix("/domain") for one in request.get("locate", [])]
    return {
        "text": text,
        "domain": document["domain"] if in_request else document,
        "lines": _lines(text, pointers) if pointers else [],
    }


def _document(text: str) -> dict[str, Any]:
    try:
        document = parse_document(text.encode())
    except Problem as problem:
        lines = _lines(text, [error["pointer"] for error in problem.errors])
        raise InputError("".join(f"At line {line}, " for line in lines) + problem.detail, "text") from problem
    if not isinstance(document, dict):
        raise InputError(NO_DOMAIN, "text")
    return document


def _changed(text: str, document: dict[str, Any], wanted: dict[str, Any]) -> str:
    with suppress(YAMLError, Problem):
        changed = rewritten(text, document, wanted)
        if parse_document(changed.encode()) == wanted:
            return changed
    raise InputError(NOT_IN_PLACE, "change_to")


def _lines(text: str, pointers: list[str]) -> list[int]:
    """Empty for the rare JSON that is not also YAML."""
    try:
        root = root_of(text)
    except YAMLError:
        return []
    return [line_of(root, pointer) for pointer in pointers]
