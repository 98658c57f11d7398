"""What each participant gets: one arm, in a counterbalanced order, with no answer key."""

import base64
import random
import zlib
from collections.abc import Iterator
from itertools import islice, permutations
from typing import Any

import orjson

from service.study.materials import FORMAT_VERSION
from teachd.problems import Problem
from teachd.schemas.tests import BANDS

# Chromium opens no longer address.
LONGEST_LINK = 2 * 2**20
TIER_ORDERS = list(permutations(BANDS))


def assignments_of(materials: dict[str, Any], count: int) -> list[dict[str, Any]]:
    """The first participants are the same whatever `count` is, so a study can be extended."""
    places = islice(_places(materials), count)
    return [_assignment(materials, f"p{number:03}", *place) for number, place in enumerate(places, 1)]


def _domain_orders(count: int) -> list[tuple[int, ...]]:
    """All orders of a few domains, or a Latin square of many."""
    if count <= 3:
        return list(permutations(range(count)))
    return [tuple((first + step) % count for step in range(count)) for first in range(count)]


def _places(materials: dict[str, Any]) -> Iterator[tuple[str, tuple[int, ...], int]]:
    """Blocks of four, one of each arm in random order. A block shares its orders of domains and tiers."""
    rng = random.Random(materials["design"]["seed"])
    orders, arms, block = _domain_orders(len(materials["domains"])), list(materials["arms"]), 0
    while True:
        for order in rng.sample(orders, len(orders)):
            yield from ((arm, order, block) for arm in rng.sample(arms, len(arms)))
            block += 1


def _assignment(
    materials: dict[str, Any], participant: str, arm: str, order: tuple[int, ...], block: int
) -> dict[str, Any]:
    return {
        "format": "teachd-assignment",
        "version": FORMAT_VERSION,
        "study": materials["study"],
        "participant": participant,
        "arm": arm,
        **materials["arms"][arm],
        "domains": [_domain(materials["domains"][number], arm, block + number) for number in order],
    }


def _domain(part: dict[str, Any], arm: str, turn: int) -> dict[str, Any]:
    """Tests come in rounds of one from each tier. Each round and each turn has the next order of tiers."""
    by_tier = {tier: [test for test in part["tests"] if test["tier"] == tier] for tier in BANDS}
    tests = [
        by_tier[tier][round_]
        for round_ in range(len(part["tests"]) // len(BANDS))
        for tier in TIER_ORDERS[(turn + round_) % len(TIER_ORDERS)]
    ]
    return {
        **{key: part[key] for key in ("name", "domain", "description", "features")},
        "demonstrations": part["demonstrations"][arm],
        "tests": [{key: value for key, value in test.items() if key != "answer"} for test in tests],
    }


def link_to(assignment: dict[str, Any], url: str) -> str:
    """The assignment rides in the fragment, so no server has to keep it."""
    packed = base64.urlsafe_b64encode(zlib.compress(orjson.dumps(assignment), 9)).decode().rstrip("=")
    link = f"{url.rstrip('/')}/#study/{packed}"
    if len(link) > LONGEST_LINK:
        raise Problem(
            422, f"The domains make a link of {len(link):,} characters; browsers take {LONGEST_LINK:,}."
        )
    return link
