"""Bytes from a request or a file as plain JSON values, and such values as text."""

import re
from pathlib import Path
from typing import Any

import orjson

from teachd.documents.json_text import parse_json
from teachd.documents.text import decode
from teachd.documents.yaml_text import parse_yaml
from teachd.documents.yaml_writer import yaml_text_of
from teachd.problems import Problem

__all__ = ["document_text", "parse_document", "parse_json", "parse_yaml", "read_document", "yaml_text_of"]

OPENS_LIKE_JSON = re.compile(r'[\s\[]*\{\s*["“”/]')


def parse_document(data: bytes) -> Any:
    """JSON or YAML. JSON goes first, since a YAML parser stumbles on its escapes for emoji."""
    try:
        return parse_json(data)
    except Problem as json_fault:
        if json_fault.errors:  # the syntax is sound, and a field is at fault
            raise
        try:
            return parse_yaml(data)
        except Problem as yaml_fault:
            raise (json_fault if OPENS_LIKE_JSON.match(decode(data)) else yaml_fault) from None


def read_document(path: str | Path) -> Any:
    """A file named *.json or *.geojson must be JSON. Any other may also be YAML."""
    path = Path(path)
    parse = parse_json if path.suffix.lower() in (".json", ".geojson") else parse_document
    try:
        return parse(path.read_bytes())
    except OSError as error:
        raise Problem(400, f"{path}: {error.strerror}") from error
    except Problem as problem:
        raise Problem(problem.status, f"{path}: {problem.detail}", problem.errors) from problem


def document_text(value: Any, *, as_json: bool) -> str:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE).decode() if as_json else yaml_text_of(value)
