"""The Python API and the files that it reads: python -m benchmarks.library"""

import subprocess
import sys
from functools import partial

import numpy as np

import teachd
from benchmarks import workloads
from benchmarks.timing import ms, row, seconds, serving, table, typical
from teachd.documents import parse_document
from teachd.importers.domain_file import text_of

STARTS = {
    "import teachd": "import teachd",
    "... and a first demonstration": "import teachd; teachd.Domain.load('delivery').next_demonstration()",
}


def starting():
    table("A new process", "Work", "ms")
    for name, script in STARTS.items():
        timed = f"import time; began = time.perf_counter(); {script}; print(time.perf_counter() - began)"
        command = [sys.executable, "-c", timed]
        row(name, ms(typical(lambda command=command: float(subprocess.check_output(command)), 5)))


def explore(states):
    """A staircase, taken one or two steps at a time."""
    return teachd.Domain.from_simulator(
        [states - 1],
        lambda left: [1, 2][:left],
        lambda left, stride: (left - stride, {"second": 1, "stretch": stride - 1}),
        weights={"second": -1, "stretch": -0.5},
    )


def tables():
    table(
        "A simulator's table (ms)", "States", "Explore", "Write YAML", "Read YAML", "Write JSON", "Read JSON"
    )
    for states in (1_000, 10_000, 100_000):
        spec, works = explore(states).as_dict(), [partial(explore, states)]
        for as_json in (False, True):
            write = partial(text_of, spec, as_json=as_json)
            works += [write, partial(parse_document, write().encode())]
        row(f"{states:,}", *(ms(typical(partial(seconds, work), 5, 0.5)) for work in works))


def calls():
    table("Warm calls with a new belief each (ms)", "Domain", "In process", "Through a Client")
    rng, specs = np.random.default_rng(0), {"delivery": {"preset": "delivery"}}
    specs["a table of 20,000 transitions"] = workloads.road_network(0, 4_100)
    with serving() as (server, _), teachd.Client(server.url) as client:
        for name, spec in specs.items():
            row(name, *(ms(warm(teachd.Domain(spec, client=where), spec, rng)) for where in (None, client)))


def warm(domain, spec, rng):
    domain.next_demonstration()
    return typical(lambda: seconds(domain.next_demonstration, workloads.new_belief(spec, rng)))


if __name__ == "__main__":
    starting()
    tables()
    calls()
