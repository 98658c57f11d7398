"""How long work tells whoever runs it where it stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Listener:
    """Hears a running job. Either method may raise a BaseException to stop the work."""

    def report(self, fraction: float) -> None:
        """The share of the current piece of work that is done, from 0 to 1."""

    def expect_long(self) -> None:
        """The work ahead is likely to take a second or more."""


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def is_heard() -> bool:
    return _listener.get() is not None


def report(fraction: float) -> None:
    if listener := _listener.get():
        listener.report(fraction)


def expect_long() -> None:
    if listener := _listener.get():
        listener.expect_long()
