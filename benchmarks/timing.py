"""Stopwatches, a server to time, and Markdown tables."""

import sys
import time
import timeit
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import workloads
from benchmarks.load import Caller
from tests.live import Teachd


def seconds(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def typical(measure, most=15, budget=1.5):
    """The median of several measurements, fewer when they are slow."""
    taken = [measure()]
    while len(taken) < most and sum(taken) < budget:
        taken.append(measure())
    return median(taken)


def ms(taken):
    return f"{1e3 * taken:,.{1 if taken < 0.02 else 0}f}"


def table(title, *columns):
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


@contextmanager
def serving():
    """Yields the server and a function that times one call. One worker, so that warm means warm."""
    with (
        TemporaryDirectory() as folder,
        Teachd("serve", Path(folder), workers=1, long_workers=1) as server,
        closing(Caller(server.url)) as caller,
    ):

        def succeed(path, body):
            reply = caller.finish(f"/v1/{path}", body)
            assert reply["status"] == "succeeded", reply

        yield server, lambda path, body: seconds(succeed, path, body)


def calibration():
    """Seconds for a fixed loop, by which times on different machines can be compared."""
    return min(timeit.repeat("sum(i * i for i in range(10**7))", number=1, repeat=3))


def main(*sections):
    """Run the sections that the command line names, or all, with the seed that it gives, or a fresh one."""
    seed = next((int(word) for word in sys.argv[1:] if word.isdigit()), time.time_ns() % 10**6)
    print(f"Seed {seed}. Calibration loop: {calibration():.2f} s.")
    by_name = {section.__name__: section for section in sections}
    for name in [word for word in sys.argv[1:] if not word.isdigit()] or by_name:
        by_name[name](np.random.default_rng(seed))


def floor_of(timed, rng):
    """The round trip of a job that does nothing."""
    return typical(lambda: timed(*workloads.trivial(rng)), 100)
