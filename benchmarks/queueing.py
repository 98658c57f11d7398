"""The queue's own cost, digests, and one key beside another's flood: python -m benchmarks.queueing"""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import workloads
from benchmarks.load import ASYNC, NEXT, Caller
from benchmarks.timing import ms, row, seconds, serving, table, typical
from teachd import local
from tests import shelf
from tests.live import Teachd
from tests.service.rig import FIRST, KEYS, SECOND

HEAVY_REQUESTS = 12


def warm_calls(rng):
    """Every request is new, so that no cached result answers it."""
    table("Warm calls over HTTP, in ms", "Call", "Whole domain", "Digest")
    roads = workloads.road_network(0, 4_100)
    transitions = len(roads["tabular"]["instances"][0]["transitions"])
    start = {"start": "0"}
    actions = local.run("tests/grade", {"domain": roads, "answers": [{"scenario": start, "actions": []}]})
    answer = {"scenario": start, "actions": actions["answers"][0]["nearest_optimal"]["actions"]}

    def believing(domain, **fields):
        return lambda: {"belief": workloads.new_belief(domain, rng), **fields}

    delivery = {"preset": "delivery"}
    cases = [
        (
            "nothing to compute",
            delivery,
            "tests/difficulty",
            lambda: {"tests": [], "seed": int(rng.integers(2**31))},
        ),
        ("delivery", delivery, "demonstrations/next", believing(delivery)),
        (f"{transitions:,} transitions", roads, "demonstrations/next", believing(roads)),
        (f"{transitions:,} transitions", roads, "tests/difficulty", believing(roads, tests=[start])),
        (
            f"{transitions:,} transitions",
            roads,
            "beliefs/update",
            believing(roads, observations=[{"kind": "answer", **answer}]),
        ),
    ]
    with serving() as (_, timed):
        for name, domain, path, fields in cases:
            named = {"digest": local.run("tests/grade", {"domain": domain, "answers": []})["domain_digest"]}
            for _ in range(5):
                timed(path, {"domain": domain, **fields()})
            row(f"`{path}`, {name}", *(ms(warm(timed, path, sent, fields)) for sent in (domain, named)))


def warm(timed, path, domain, fields):
    return typical(lambda: timed(path, {"domain": domain, **fields()}), 100)


def beside_a_flood(rng):
    table(
        f"A preset's call after another key has sent {HEAVY_REQUESTS} heavy ones to one quick worker, in ms",
        "Alone",
        "Median",
        "Worst",
    )
    with (
        TemporaryDirectory() as folder,
        Teachd("serve", Path(folder), workers=1, api_keys=",".join(KEYS)) as server,
        closing(Caller(server.url)) as caller,
    ):

        def quick_call():
            body = {"domain": workloads.unseen({"preset": "delivery"}, rng)}
            return seconds(caller.finish, NEXT, body, SECOND)

        alone = typical(quick_call)
        for seed in range(HEAVY_REQUESTS):
            heavy = {
                "domain": shelf.random_grid(seed, 100, 8, slip=0.1),
                "counterfactuals": "sampled",
                "samples": 256,
            }
            assert caller.call("POST", "/v1/curricula", heavy, FIRST | ASYNC)[0] == 202
        beside = []
        for _ in range(10):
            beside.append(quick_call())
            time.sleep(0.1)
        row(*map(ms, (alone, np.median(beside), max(beside))))


if __name__ == "__main__":
    for part in (warm_calls, beside_a_flood):
        part(np.random.default_rng(0))
