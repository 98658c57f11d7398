"""The tests of one domain, in three tiers of difficulty. They are the same in every arm."""

from contextlib import suppress

import teachd
from service.study import Json
from teachd.problems import Problem
from teachd.schemas.tests import BANDS

# The most that /v1/tests/select gives for one band.
SAMPLED = 100


def tiered_tests(request: Json, shown: list[Json], wanted: Json) -> Json:
    """The `tests`, with `edges` if the usual ones left a tier short and others were found."""
    options = {name: value for name, value in wanted.items() if name != "per_tier"}
    request = request | {"belief": _signs(request["domain"]["weights"])}
    try:
        return {"tests": _tests(request, options, shown, wanted["per_tier"])}
    except Problem:
        if "edges" not in wanted and (edges := _even_edges(request | options | {"exclude": shown})):
            with suppress(Problem):
                return edges | {"tests": _tests(request, options | edges, shown, wanted["per_tier"])}
        raise


def _signs(weights: list[float]) -> Json:
    """The belief that knows which features pay and which cost."""
    signs = [(place, 1 if weight > 0 else -1) for place, weight in enumerate(weights) if weight]
    return {"constraints": [[sign * (i == place) for i in range(len(weights))] for place, sign in signs]}


def _even_edges(request: Json) -> Json:
    """Edges that cut the difficulties on offer into thirds."""
    tests = teachd.run("tests/select", request | {"count": SAMPLED})["tests"]
    levels = sorted({round(test["difficulty"], 3) for test in tests})
    cuts = [round(len(levels) * third / 3) for third in (1, 2)]
    return {"edges": [round((levels[n - 1] + levels[n]) / 2, 4) for n in cuts]} if len(levels) >= 3 else {}


def _tests(request: Json, options: Json, shown: list[Json], per_tier: int) -> list[Json]:
    tests: list[Json] = []
    # One at a time, so that each is also no repeat of those before it.
    for tier in (tier for tier in BANDS for _ in range(per_tier)):
        asked = {"count": 1, "bands": [tier], "exclude": shown + [test["scenario"] for test in tests]}
        chosen = teachd.run("tests/select", request | options | asked)
        if not chosen["tests"]:
            raise _too_few(tier, len(tests) % per_tier, per_tier)
        scenario, key = chosen["tests"][0]["scenario"], chosen["answer_key"][0]
        (rated,) = teachd.run("tests/difficulty", request | {"tests": [scenario]})["tests"]
        tests.append(
            {"test": len(tests) + 1, "tier": tier, "scenario": scenario}
            | {name: rated[name] for name in ("p_correct", "overlap")}
            | {"answer": {name: key[name] for name in ("actions", "states")}}
        )
    return tests


def _too_few(tier: str, found: int, wanted: int) -> Problem:
    return Problem(
        422,
        f"Too few tests for {wanted} in each tier: the demonstrations leave {found} {tier}. Ask for fewer "
        "tests or demonstrations, move the tiers' edges, or add instances to the domain.",
    )
