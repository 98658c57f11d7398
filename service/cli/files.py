"""What commands read and write."""

import sys
from pathlib import Path
from typing import Any

from service import presets
from service.documents import parse_yaml, read_document
from service.problems import Problem


def read_request(file: str) -> Any:
    document = parse_yaml(sys.stdin.buffer.read()) if file == "-" else read_document(file)
    if document is None:
        raise Problem(400, f"{'Standard input' if file == '-' else file} is empty.")
    return document


def request_about(preset_or_file: str) -> dict[str, Any]:
    """A request with a `domain`, from a preset's name, a file with a domain, or one with a whole request."""
    if preset_or_file in presets.names():
        return {"domain": {"preset": preset_or_file}}
    if preset_or_file != "-" and not Path(preset_or_file).exists():
        known = ", ".join(presets.names())
        raise Problem(400, f"{preset_or_file!r} is neither a file nor a preset ({known}).")
    document = read_request(preset_or_file)
    return document if isinstance(document, dict) and "domain" in document else {"domain": document}


def write_text(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise Problem(400, f"{error.filename or path}: {error.strerror}") from error
