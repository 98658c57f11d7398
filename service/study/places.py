"""Who gets which arm, and in what order they meet the domains and tests.

Each arm has slots 0, 1, 2 and so on, and a slot fixes the order. A newcomer takes the first free slot of the
emptiest arm, so the slot of someone who dropped out is the next to be filled.
"""

import random
from collections import Counter
from itertools import count, permutations
from typing import NamedTuple

from service.study import Json
from service.study.folder import Study
from teachd.schemas.tests import BANDS

TIER_ORDERS = list(permutations(BANDS))


class Place(NamedTuple):
    arm: str
    slot: int


def next_place(study: Study, held: list[Place], given: Counter[str]) -> Place:
    """`held` are the places of those who finished or are still at work. `given` counts all, by arm."""
    arms = list(study.design["arms"])
    random.Random(f"{study.design['seed']}/{given.total()}").shuffle(arms)
    holders, taken = Counter(place.arm for place in held), set(held)
    arm = min(arms, key=lambda arm: (holders[arm], given[arm]))
    return next(Place(arm, slot) for slot in count() if (arm, slot) not in taken)


def order_of(study: Study, slot: int) -> list[Json]:
    """The domains in their order, each with the numbers of its tests in theirs."""
    parts = study.materials["domains"]
    orders = _domain_orders(len(parts))
    random.Random(f"{study.design['seed']}/orders/{slot // len(orders)}").shuffle(orders)
    return [
        {"domain": parts[number]["name"], "tests": _test_order(parts[number]["tests"], slot + number)}
        for number in orders[slot % len(orders)]
    ]


def _domain_orders(size: int) -> list[tuple[int, ...]]:
    """All orders of a few domains. For more, Williams's square: each follows every other equally often."""
    if size <= 3:
        return list(permutations(range(size)))
    first = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(size)]
    square = [tuple((number + shift) % size for number in first) for shift in range(size)]
    return square + [row[::-1] for row in square if size % 2]


def _test_order(tests: list[Json], turn: int) -> list[int]:
    """Tests come in rounds of one from each tier. Each round and each turn has the next order of tiers."""
    by_tier = {tier: [test["test"] for test in tests if test["tier"] == tier] for tier in BANDS}
    return [
        by_tier[tier][round_]
        for round_ in range(len(tests) // len(BANDS))
        for tier in TIER_ORDERS[(turn + round_) % len(TIER_ORDERS)]
    ]
