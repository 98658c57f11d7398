"""Forked children that end with their parent."""

import ctypes
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing.process import BaseProcess
from typing import Any

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
PR_SET_PDEATHSIG = 1


class StopRequest:
    """True once this process has been asked to stop."""

    def __init__(self) -> None:
        self._asked = False
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGINT:  # nohup
                signal.signal(number, self._ask)

    def _ask(self, *_: Any) -> None:
        self._asked = True

    def __bool__(self) -> bool:
        return self._asked


def start(target: Callable[[], Any], when_orphaned: signal.Signals) -> BaseProcess:
    process = multiprocessing.get_context("fork").Process(
        target=_run_child, args=(target, when_orphaned, os.getpid())
    )
    process.start()
    return process


def _run_child(target: Callable[[], Any], when_orphaned: signal.Signals, parent: int) -> None:
    # Ctrl-C then reaches the parent alone, which stops its children in order.
    os.setpgid(0, 0)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, int(when_orphaned))
    if os.getppid() == parent:
        target()


def stop(processes: Sequence[BaseProcess], grace_seconds: float) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + grace_seconds
    while time.monotonic() < deadline and any(process.is_alive() for process in processes):
        time.sleep(0.01)
    for process in processes:
        process.kill()
        process.join()
