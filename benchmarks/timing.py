"""Stopwatches, a server to time, and Markdown tables."""

import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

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


def floor_of(timed, rng):
    """The round trip of a job that does nothing."""
    return typical(lambda: timed(*workloads.trivial(rng)), 100)
