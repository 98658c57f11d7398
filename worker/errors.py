"""Faults that the mathematics reports to the caller."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(Exception):
    """A fault in the request that only computing finds. `pointer` is the field's JSON pointer."""

    def __init__(self, detail: str, pointer: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.pointer = pointer


@contextmanager
def under(prefix: str) -> Iterator[None]:
    """Place the faults of one part of a request under that part's pointer."""
    try:
        yield
    except InputError as error:
        if not error.pointer.startswith("/domain"):
            error.pointer = prefix + error.pointer
        raise
