import io
import sys
import time

import pytest

from teachd import progress
from teachd.progress_bar import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "show", "is_shown"),
    [(Terminal, None, True), (io.StringIO, None, False), (io.StringIO, True, True), (Terminal, False, False)],
)
def test_the_bar_shows_long_work_on_a_terminal_and_then_leaves(monkeypatch, stream, show, is_shown):
    monkeypatch.setattr("sys.stderr", written := stream())
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    with progress_bar("Planning", show):
        progress.expect_long()
        time.sleep(0.11)
        progress.report(0.5)
    assert ("Planning  50%" in written.getvalue()) == is_shown
    assert not written.getvalue().rstrip("\r").rpartition("\r")[2].strip()
