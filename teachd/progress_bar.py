"""A bar on the terminal or in a notebook while work is long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from teachd.progress import Listener, is_heard, listening

# Work that ends sooner than this would only make the bar flicker.
PATIENCE_SECONDS = 0.5
LAYOUT = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}"


class _Bar(Listener):
    def __init__(self, bar: tqdm) -> None:
        self.bar = bar

    def expect_long(self) -> None:
        self.bar.delay = 0
        self.bar.refresh()

    def report(self, fraction: float) -> None:
        self.bar.update(fraction - self.bar.n)


@contextmanager
def progress_bar(label: str, show: bool | None = None) -> Iterator[None]:
    """By default it shows on a terminal and in a notebook, unless the work has a listener already."""
    if show is None:
        show = not is_heard() and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    if not show:
        yield
        return
    bar = tqdm(desc=label, total=1, bar_format=LAYOUT, delay=PATIENCE_SECONDS, miniters=0, leave=False)
    with bar, listening(_Bar(bar)):
        yield
