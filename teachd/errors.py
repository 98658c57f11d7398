"""Faults that the mathematics finds in what it was given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class InputError(Exception):
    """A fault that only computing finds. `place` names the argument at fault, and the part of it."""

    def __init__(self, detail: str, *place: str | int) -> None:
        super().__init__(detail)
        self.detail = detail
        self.place = place


class DomainError(InputError):
    """A fault in the domain, whichever argument brought it to light."""

    def __init__(self, detail: str, *place: str | int) -> None:
        super().__init__(detail, "domain", *place)


@contextmanager
def within(*place: str | int) -> Iterator[None]:
    """Say where the caller keeps the thing that the work inside may find fault with."""
    try:
        yield
    except InputError as error:
        if not isinstance(error, DomainError):
            error.place = (*place, *error.place)
        raise


@contextmanager
def within_each(name: str, *field: str, indexes: Sequence[int] | None = None) -> Iterator[None]:
    """Like `within`, for work on a list that was made from one field of each entry of the list `name`.

    `indexes` says which entries were taken, if not all were.
    """
    try:
        yield
    except InputError as error:
        if not isinstance(error, DomainError):
            index, *rest = error.place
            error.place = (name, index if indexes is None else indexes[int(index)], *field, *rest)
        raise
