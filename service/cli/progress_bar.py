"""A bar on the terminal while work is long."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from teachd.progress import Listener, listening

WIDTH = 30
# Work that ends sooner than this would only make the bar flicker.
PATIENCE_SECONDS = 0.5


class _Bar(Listener):
    def __init__(self, label: str) -> None:
        self.label = label
        self.due = time.monotonic() + PATIENCE_SECONDS
        self.line = ""

    def expect_long(self) -> None:
        self.due = 0
        self.report(0)

    def report(self, fraction: float) -> None:
        line = f"{self.label} [{'#' * round(WIDTH * fraction):-<{WIDTH}}] {fraction:4.0%}"
        if time.monotonic() >= self.due and line != self.line:
            self.line = line
            click.echo(f"\r{line}", nl=False, err=True)

    def erase(self) -> None:
        if self.line:
            click.echo(f"\r{' ' * len(self.line)}\r", nl=False, err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """Silent when standard error is a file or a pipe."""
    bar = _Bar(label)
    try:
        with listening(bar if sys.stderr.isatty() else Listener()):
            yield
    finally:
        bar.erase()
