"""The domains that ship with teachd: one data file each."""

from functools import cache
from importlib import resources
from typing import Any

from teachd.documents import parse_yaml
from teachd.problems import Problem

_FOLDER = resources.files(__name__)


def names() -> list[str]:
    return sorted(
        file.name.removesuffix(".yaml") for file in _FOLDER.iterdir() if file.name.endswith(".yaml")
    )


def neither_file_nor_preset(name: object) -> Problem:
    return Problem(400, f"{str(name)!r} is neither a file nor a preset ({', '.join(names())}).")


def text(name: str) -> str:
    """The preset's file, as it is written."""
    return (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


@cache
def load(name: str) -> dict[str, Any]:
    """The full spec, valid as a `domain`. It is shared, so callers must not change it."""
    return parse_yaml(text(name).encode())
