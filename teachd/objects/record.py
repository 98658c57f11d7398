"""What all results share: named, typed fields over the JSON that an operation gives."""

import copy
import reprlib
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

if TYPE_CHECKING:
    from teachd.objects.domain import Domain

Json = dict[str, Any]
Vector = list[float]
"""One number for each feature."""

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother, _BRIEF.maxlist, _BRIEF.maxlevel = 400, 1_000, 12, 3


class Record:
    """A result, or a part of one. Its fields are those of the API, and one that is left out reads None.

    It cannot be changed, and is valid as it stands in any later request.
    """

    _fields: Json
    _domain: "Domain"
    _summary: tuple[str, ...] = ()
    """The fields that `repr` shows. Default: all."""
    _inherited: tuple[str, ...] = ()
    """The fields that it may share with the record that holds it."""

    def __init__(self, fields: Json, domain: "Domain", whole: "Record | None" = None) -> None:
        shared = whole._only(*self._inherited) if whole is not None else {}
        vars(self).update(_fields=shared | fields, _domain=domain)

    def _only(self, *names: str) -> Json:
        return {name: self._fields[name] for name in names if name in self._fields}

    def as_dict(self) -> Json:
        """The fields as plain JSON values."""
        return copy.deepcopy(self._fields)

    if not TYPE_CHECKING:  # so that a type checker knows only the declared fields

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or not (name in self._fields or name in field_types(type(self))):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            return self._typed(self._fields.get(name), field_types(type(self)).get(name))

    def _typed(self, value: Any, kind: Any) -> Any:
        if get_origin(kind) is UnionType:
            kind = get_args(kind)[0]
        if isinstance(value, list) and get_origin(kind) is list:
            return [self._typed(item, get_args(kind)[0]) for item in value]
        if isinstance(value, dict) and get_origin(kind) is None and kind and issubclass(kind, Record):
            return kind(value, self._domain, self)
        return copy.deepcopy(value)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Edit a copy from as_dict().")

    def __dir__(self) -> list[str]:
        kind: Any = type(self)
        return sorted({*super().__dir__(), *field_types(kind), *self._fields})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(_frozen(self._fields))

    def __repr__(self) -> str:
        names = [name for name in self._summary or self._fields if name in self._fields]
        shown = ", ".join(f"{name}={_BRIEF.repr(getattr(self, name))}" for name in names)
        return f"{type(self).__name__}({shown})"


def _frozen(value: Any) -> Any:
    """A JSON value in a form that can be hashed."""
    if isinstance(value, dict):
        return frozenset((name, _frozen(member)) for name, member in value.items())
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


@cache
def field_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, localns={"Domain": Any})
    return {name: hint for name, hint in hints.items() if not name.startswith("_")}
