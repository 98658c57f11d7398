import random
import time
from collections import Counter
from itertools import pairwise

import pytest

from service.study.folder import Study
from service.study.places import order_of
from tests.study.taking import Served, command, edit


def study_of(domains):
    tests = [{"test": n + 1, "tier": tier} for n, tier in enumerate(["low", "medium", "high"])]
    parts = [{"name": str(number), "tests": tests} for number in range(domains)]
    return Study(None, {}, {"design": {"seed": 0}, "domains": parts})


def test_six_slots_cover_every_order_of_domains_and_of_tiers():
    orders = [order_of(study_of(3), slot) for slot in range(6, 12)]
    assert len({tuple(turn["domain"] for turn in order) for order in orders}) == 6
    assert len({(turn["domain"], *turn["tests"]) for order in orders for turn in order}) == 3 * 6


@pytest.mark.parametrize(("domains", "slots"), [(4, 4), (5, 10)])
def test_with_more_domains_each_follows_every_other_equally_often(domains, slots):
    orders = [[turn["domain"] for turn in order_of(study_of(domains), slot)] for slot in range(slots)]
    pairs = Counter(pair for order in orders for pair in pairwise(order))
    assert len(pairs) == domains * (domains - 1) and len(set(pairs.values())) == 1


def test_arms_never_differ_by_more_than_one(served):
    for number in range(17):
        served.take(f"person{number}", until="rules")
        counts = [arm["began"] for arm in served.researcher("progress").json["arms"]]
        assert sum(counts) == number + 1 and max(counts) - min(counts) <= 1


def test_the_places_of_dropouts_are_filled_again(folder, monkeypatch):
    edit(folder, arms={"dull": {}, "fine": {}, "good": {}}, practice=False, attention_checks=[], ratings={})
    command("study", folder)
    served, rng, now = Served(folder), random.Random(0), [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    for number in range(40):
        participant = served.take(f"person{number}", until="rules")[-1]["participant"]
        if served.store.record(participant).arm != "dull" or rng.random() < 0.4:
            served.take(f"person{number}")
        now[0] += 21 * 60
    arms = {arm["arm"]: arm for arm in served.researcher("progress").json["arms"]}
    completed = [arm["completed"] for arm in arms.values()]
    assert arms["dull"]["idle"] > 5 and max(completed) - min(completed) <= 1
    slots = [one.slot for one in served.store.standings() if one.arm == "dull" and one.outcome]
    assert slots == list(range(len(slots)))
    late = next(n for n, one in enumerate(served.store.standings()) if not one.outcome)
    assert served.take(f"person{late}")[-1]["outcome"] == "completed"
