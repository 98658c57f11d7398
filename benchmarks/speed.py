"""Every operation through every interface: python -m benchmarks.speed [SECTION...] [SEED]

The seed is fresh unless given, so nothing is tuned to the inputs. Output is Markdown.
"""

import subprocess
import time
import tracemalloc
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import orjson
import psutil

from benchmarks import workloads
from benchmarks.page import playground
from benchmarks.timing import calibration, floor_of, main, ms, row, seconds, serving, table, typical
from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.local import run
from tests import shelf
from tests.library.belief.test_volume import ordered
from tests.live import TEACHD, Teachd

NEXT = "demonstrations/next"
COLUMNS = {
    "next": NEXT,
    "update": "beliefs/update",
    "difficulty": "tests/difficulty",
    "select": "tests/select",
    "grade": "tests/grade",
    "lesson": "lessons/next",
    "curriculum": "curricula",
    "describe": "domains/describe",
    "table": "scenarios/transitions",
    "belief SVG": "pictures/belief",
    "scene SVG": "pictures/scenario",
}
# CPU seconds of the authors' code to the first demonstration and for a later one, extrapolated from
# a few instances on a core that ran the calibration loop in AUTHORS_CALIBRATION seconds.
AUTHORS = {"delivery": (8_900, 2_900), "colored_tiles": (6_300, 2_700), "skateboard": (2_000, 520)}
AUTHORS_CALIBRATION = 0.59


def presets(rng):
    slowness = calibration() / AUTHORS_CALIBRATION
    with serving() as (server, timed):
        floor = floor_of(timed, rng)
        print(f"\nFloor (a job that does nothing): {ms(floor)} ms.")
        table(
            "The next demonstration, ms",
            "preset",
            "first",
            "authors / ours",
            "later",
            "authors / ours",
            "later / floor",
            "repeated",
        )
        for name, theirs in AUTHORS.items():
            body = {"domain": {"preset": name}}
            first = timed(NEXT, body)
            later = typical(
                lambda b=body: timed(NEXT, b | {"belief": workloads.new_belief(b["domain"], rng)}), 100
            )
            ratios = [f"{t * slowness / ours:,.0f}" for t, ours in zip(theirs, (first, later), strict=True)]
            row(
                name,
                ms(first),
                ratios[0],
                ms(later),
                ratios[1],
                f"{later / floor:.1f}",
                ms(typical(lambda b=body: timed(NEXT, b))),
            )
        held = max(psutil.Process(pid).memory_info().rss for pid in server.workers("quick"))
        print(f"\nThe worker that holds all three: {held / 2**20:.0f} MB.")


def operations(rng):
    with serving() as (_, timed):
        table(f"Over HTTP, ms: cold / warm. Floor {ms(floor_of(timed, rng))}.", "domain", *COLUMNS)
        for name, domain in workloads.domains(rng.integers(2**31)).items():
            requests, cells = workloads.Requests(domain, rng), []
            for path in COLUMNS.values():
                requests.domain = workloads.unseen(domain, rng)
                cold = timed(path, requests.fresh(path))
                # Warm is a domain that the worker has taught. Long work warms a long worker, so ask twice.
                for _ in range(2):
                    timed(NEXT, requests.fresh(NEXT))
                cells.append(f"{ms(cold)} / {ms(typical(lambda r=requests, p=path: timed(p, r.fresh(p))))}")
            row(name, *cells)


def models(rng):
    names = ["one_step", "sampled", "sampled_and_one_step"]
    with serving() as (_, timed):
        title = "Other counterfactual models over HTTP, ms: cold next / warm next / update / difficulty."
        table(f"{title} Floor {ms(floor_of(timed, rng))}.", "domain", *names)
        for name, domain in workloads.domains(rng.integers(2**31)).items():
            requests = workloads.Requests(domain, rng)

            def warm(path, model, requests=requests):
                timed(path, requests.fresh(path) | {"counterfactuals": model})
                return ms(
                    typical(lambda: timed(path, requests.fresh(path) | {"counterfactuals": model}), 7, 1)
                )

            cells = []
            for model in names:
                requests.domain = workloads.unseen(domain, rng)
                cold = ms(timed(NEXT, requests.fresh(NEXT) | {"counterfactuals": model}))
                cells.append(" / ".join([cold, *(warm(path, model) for path in list(COLUMNS.values())[:3])]))
            row(name, *cells)


def command_line(rng):
    def timed(*arguments):
        return typical(
            lambda: seconds(lambda: subprocess.run([*TEACHD, *arguments], check=True, capture_output=True)), 3
        )

    with TemporaryDirectory() as folder:
        began = time.perf_counter()
        with Teachd("serve", Path(folder)):
            print(f"\n`teachd serve` is ready in {ms(time.perf_counter() - began)} ms.", end=" ")
        print(f"`teachd --help` takes {ms(timed('--help'))} ms.")
        domains, file = workloads.domains(rng.integers(2**31)), Path(folder, "request.json")

        def timed_run(path, body):
            file.write_bytes(orjson.dumps(body))
            return ms(timed("run", path, file))

        table(
            f"`teachd run`, always cold, ms. Floor {timed_run(*workloads.trivial(rng))}.", "domain", *COLUMNS
        )
        for name in (
            "delivery",
            "grid 63x63, 3 features",
            "grid 20x20, 8 features",
            "table of 100, 3 features",
        ):
            requests = workloads.Requests(domains[name], rng)
            row(name, *(timed_run(path, requests.fresh(path)) for path in COLUMNS.values()))


def scaling(rng):
    seed, tiles = rng.integers(2**31), {"preset": "colored_tiles"}

    def layouts(count):
        return [
            {"map": shelf.random_grid(seed + n, 6, walls=0)["grid"]["map"], "agent": [0, 0]}
            for n in range(count)
        ]

    cases = {
        "instances, 100 to 1,000": lambda n: (
            NEXT,
            {"domain": workloads.road_network(seed, 12, instances=n)},
        ),
        "tests, 100 to 1,000": lambda n: (
            "tests/difficulty",
            {"domain": shelf.random_grid(seed, 6), "tests": layouts(n)},
        ),
        "constraints, 100 to 1,000": lambda n: (
            "beliefs/update",
            {"domain": tiles, "belief": workloads.new_belief(tiles, rng, n)},
        ),
    }
    table("Ten times the input, in process and cold", "input", "ms", "time ratio", "memory ratio")
    for name, case in cases.items():
        (small, small_peak), (big, big_peak) = (cold_cost(*case(count)) for count in (100, 1000))
        row(name, f"{ms(small)} to {ms(big)}", f"{big / small:.1f}", f"{big_peak / small_peak:.1f}")


def cold_cost(path, body):
    def cold():
        return seconds(run, path, body, Cache())

    taken = min(cold(), cold())
    tracemalloc.start()
    cold()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak


def volumes(_):
    table("The cone w1 >= w2 >= ... >= 0, in process, 20 seeds", "features", "median ms", "worst error")
    for size in (4, 8, 12, 16):
        rows, share = ordered(size)
        taken = median(seconds(belief_of, rows, seed) for seed in range(20))
        worst = max(abs(belief_of(rows, seed).fraction / share - 1) for seed in range(20))
        row(str(size), ms(taken), f"{worst:.1%}")


def set_cover(rng):
    table(
        "Brown and Niekum's 9 x 9 grid with 8 features, 20 seeds, over HTTP",
        "horizon",
        "median ms",
        "worst ms",
        "demonstrations",
        "pairs",
    )
    first = rng.integers(2**31)
    with serving() as (_, timed):
        for horizon in ({}, {"horizon": 1}):
            bodies = [
                {
                    "domain": shelf.one_hot_grid(first + n) | horizon,
                    "search": "optimal",
                    "counterfactuals": "one_step",
                }
                for n in range(20)
            ]
            taken, plans = (
                [timed("curricula", body) for body in bodies],
                [run("curricula", body)["steps"] for body in bodies],
            )
            pairs = [
                len({s for step in plan for s in step["demonstration"]["states"][:-1]}) for plan in plans
            ]
            row(
                str(horizon.get("horizon", "none")),
                ms(median(taken)),
                ms(max(taken)),
                f"{np.mean([*map(len, plans)]):.1f}",
                f"{np.mean(pairs):.1f}",
            )


if __name__ == "__main__":
    main(presets, operations, models, command_line, playground, scaling, volumes, set_cover)
