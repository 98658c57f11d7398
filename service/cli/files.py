"""What commands read and write."""

import sys
from pathlib import Path
from typing import Any

from teachd import presets
from teachd.documents import parse_document, read_document
from teachd.look_alikes import spelling
from teachd.problems import Problem

DOMAIN_MARKS = {"preset", "features", "weights", "grid", "tabular"}


def _read_request(file: str) -> dict[str, Any]:
    document = parse_document(sys.stdin.buffer.read()) if file == "-" else read_document(file)
    if not isinstance(document, dict):
        fault = "is empty" if document is None else "must hold an object with named fields"
        raise Problem(400, f"{'Standard input' if file == '-' else file} {fault}.")
    return document


def request_about(preset_or_file: str) -> dict[str, Any]:
    """A request with a `domain`, from a preset's name, a file with a domain, or one with a whole request."""
    if preset_or_file in presets.names():
        return {"domain": {"preset": preset_or_file}}
    if preset_or_file != "-" and not Path(preset_or_file).exists():
        raise presets.neither_file_nor_preset(preset_or_file)
    document = _read_request(preset_or_file)
    fields = set(map(spelling, document))
    is_domain = "domain" not in fields and fields & DOMAIN_MARKS
    return {"domain": document} if is_domain else document


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise Problem(400, f"{error.filename or path}: {error.strerror}") from error
