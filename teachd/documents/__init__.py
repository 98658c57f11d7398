"""Bytes from a request or a file, turned into plain JSON values."""

from pathlib import Path
from typing import Any

from teachd.documents.json_text import parse_json
from teachd.documents.yaml_text import parse_yaml
from teachd.problems import Problem

__all__ = ["parse_json", "parse_yaml", "read_document"]


def read_document(path: str | Path) -> Any:
    """A file named *.json is read as JSON, and any other as YAML, which includes JSON."""
    path = Path(path)
    parse = parse_json if path.suffix.lower() == ".json" else parse_yaml
    try:
        return parse(path.read_bytes())
    except OSError as error:
        raise Problem(400, f"{path}: {error.strerror}") from error
    except Problem as problem:
        raise Problem(problem.status, f"{path}: {problem.detail}", problem.errors) from problem
