"""Readable names for a simulator's states and actions, the same in every run."""

import dataclasses
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

from teachd.problems import Problem


def name_of(value: Any) -> str:
    """Such as `lane 2, speed 30` for a named tuple or a dataclass, and `{cup, pan}` for a set."""
    if isinstance(value, Enum):
        return str(value.name)
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(_as_part, value))) + "}"
    if fields := _fields(value):
        return ", ".join(f"{field} {_as_part(getattr(value, field))}" for field in fields)
    if isinstance(value, tuple) and value:
        return ", ".join(map(_as_part, value))
    return str(value)


def _as_part(value: Any) -> str:
    has_parts = _fields(value) or (isinstance(value, tuple) and value)
    return f"({name_of(value)})" if has_parts else name_of(value)


def _fields(value: Any) -> list[str]:
    if dataclasses.is_dataclass(value):
        return [field.name for field in dataclasses.fields(value) if field.compare]
    return list(getattr(value, "_fields", ()))


def named(values: Iterable[Any], name: Callable[[Any], str], argument: str) -> dict[str, Any]:
    """Each value under its name. `argument` is what the user gives to choose other names."""
    found: dict[str, Any] = {}
    for value in values:
        text = str(name(value))
        if (other := found.setdefault(text, value)) != value:
            detail = (
                f"{other!r} and {value!r} are both called {text!r}. Give a function that tells them apart."
            )
            raise Problem.at(f"/{argument}", detail)
    return found
