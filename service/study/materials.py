"""Demonstrations for four arms and tests in three tiers, computed once and frozen."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import chain, combinations
from typing import Any

import orjson

from teachd import local
from teachd.problems import Problem
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.tests import BANDS
from teachd.validation import load_request

FORMAT_VERSION = 1
EXTRA_LENGTH = 3
ARMS = {
    "baseline": {"counterfactual_scaffolding": False, "feature_scaffolding": False},
    "feature": {"counterfactual_scaffolding": False, "feature_scaffolding": True},
    "counterfactual": {"counterfactual_scaffolding": True, "feature_scaffolding": False},
    "both": {"counterfactual_scaffolding": True, "feature_scaffolding": True},
}


@dataclass(frozen=True)
class Design:
    seed: int
    length: int | None
    """Demonstrations in each arm. None: as few as each domain needs."""
    tests_per_tier: int
    edges: tuple[float, float] | None


def materials_of(domains: dict[str, Any], design: Design) -> dict[str, Any]:
    """`domains` maps a name to what the API takes as `domain`."""
    parts = []
    for name, domain in domains.items():
        try:
            parts.append({"name": name} | _part(domain, design))
        except Problem as problem:
            raise Problem(problem.status, f"{name}: {problem.detail}") from problem
    content = {"design": asdict(design), "arms": ARMS, "domains": parts}
    study = sha256(orjson.dumps(content)).hexdigest()[:12]
    return {"format": "teachd-study", "version": FORMAT_VERSION, "study": f"study-{study}", **content}


def _part(domain: Any, design: Design) -> dict[str, Any]:
    spec = load_request(DomainRequestSchema, {"domain": domain})["domain"]
    request = {"domain": domain, "seed": design.seed}
    arms = _arms(request, design.length) if design.length else _shortest_distinct_arms(request)
    shown = [demonstration["scenario"] for some in arms.values() for demonstration in some]
    return {
        "domain": domain,
        "description": spec.get("description", ""),
        "features": spec["features"],
        "weights": spec["weights"],
        "demonstrations": arms,
        "tests": _tests(request | {"belief": _signs(spec["weights"])}, shown, design),
    }


def _arms(request: dict[str, Any], length: int) -> dict[str, Any]:
    return {arm: _demonstrations(request, arm, length) for arm in ARMS}


def twins(arms: dict[str, Any]) -> list[tuple[str, str]]:
    """The pairs of arms that show the same demonstrations, and so compare nothing."""
    return [(one, other) for one, other in combinations(arms, 2) if arms[one] == arms[other]]


def _shortest_distinct_arms(request: dict[str, Any]) -> dict[str, Any]:
    """Long enough for counterfactual scaffolding to finish, and a little longer if that tells arms apart."""
    curricula = (local.run("curricula", request | ARMS[arm]) for arm in ("counterfactual", "both"))
    if not (needed := max(len(curriculum["steps"]) for curriculum in curricula)):
        raise Problem(422, "No demonstration teaches anything in this domain.")
    shortest = _arms(request, needed)
    longer = (_arms(request, needed + extra) for extra in range(1, EXTRA_LENGTH + 1))
    # A small domain may have no longer curricula.
    with suppress(Problem):
        return next((arms for arms in chain([shortest], longer) if not twins(arms)), shortest)
    return shortest


def _demonstrations(request: dict[str, Any], arm: str, length: int) -> list[dict[str, Any]]:
    steps = local.run("curricula", request | ARMS[arm] | {"length": length})["steps"]
    if len(steps) != length:
        raise Problem(422, f"The arm {arm!r} has {len(steps)} demonstrations, not {length}. Lower --length.")
    kept = ("scenario", "actions", "states", "feature_counts")
    return [{key: step["demonstration"][key] for key in kept} for step in steps]


def _signs(weights: list[float]) -> dict[str, Any]:
    """The belief that knows which features pay and which cost. Every arm's tests are tiered under it."""
    signs = [(place, 1 if weight > 0 else -1) for place, weight in enumerate(weights) if weight]
    return {"constraints": [[sign * (i == place) for i in range(len(weights))] for place, sign in signs]}


def _tests(request: dict[str, Any], shown: list[Any], design: Design) -> list[dict[str, Any]]:
    options = {"count": design.tests_per_tier, "exclude": shown} | (
        {"edges": list(design.edges)} if design.edges else {}
    )
    chosen = local.run("tests/select", request | options)
    if len(chosen["tests"]) < design.tests_per_tier * len(BANDS):
        left = ", ".join(f"{band['available']} {band['name']}" for band in chosen["bands"])
        raise Problem(
            422,
            f"Too few tests for {design.tests_per_tier} in each tier: the arms' demonstrations leave {left}. "
            "Lower --tests or --length, move --edges, or add instances to the domain.",
        )
    rated = local.run("tests/difficulty", request | {"tests": [test["scenario"] for test in chosen["tests"]]})
    return [
        {
            "test": number,
            "tier": test["band"],
            "scenario": test["scenario"],
            "p_correct": rating["p_correct"],
            "overlap": rating["overlap"],
            "answer": {"actions": key["actions"], "states": key["states"]},
        }
        for number, (test, rating, key) in enumerate(
            zip(chosen["tests"], rated["tests"], chosen["answer_key"], strict=True), 1
        )
    ]
