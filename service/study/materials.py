"""Each arm's demonstrations and everyone's tests, computed once and frozen."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import chain, combinations

import orjson

import teachd
from service.study import Json
from service.study.course import as_shown
from service.study.study_file import VERSION
from service.study.tiers import tiered_tests
from teachd.problems import Problem

EXTRA_LENGTH = 3
Curricula = dict[str, list[Json]]


def materials_of(design: Json, specs: dict[str, Json]) -> Json:
    """`specs` holds each domain of the design by its name."""
    parts = []
    for name, spec in specs.items():
        with _naming(name):
            parts.append({"name": name} | _part(spec, design))
    content = {"design": design, "domains": parts}
    study = sha256(orjson.dumps(content)).hexdigest()[:12]
    return {"format": "teachd-study", "version": VERSION, "study": f"study-{study}", **content}


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem(problem.status, f"{place}: {problem.detail}") from problem


def _part(spec: Json, design: Json) -> Json:
    # First, so that a fault in the domain is not laid to an arm.
    overview = teachd.run("domains/rules", {"domain": spec})["scenario"]
    request = {"domain": spec, "seed": design["seed"]}
    curricula = _curricula(request, design)
    shown = [demonstration["scenario"] for some in curricula.values() for demonstration in some]
    tiered = tiered_tests(request, [overview, *shown], design["tests"])
    for name, arm in design["arms"].items():
        if arm["teaching"] == "lesson":
            # A faulty option is found now, and not by the first participant.
            with _naming(f"the arm {name}"):
                hidden = {"exclude": [test["scenario"] for test in tiered["tests"]]}
                teachd.run("lessons/next", request | arm["options"] | hidden)
    return {"domain": spec, "weights": spec["weights"], "demonstrations": curricula} | tiered


def _curricula(request: Json, design: Json) -> Curricula:
    """Arms are matched in length, but for those that give their own or design their scenes."""
    fixed = {name: arm["options"] for name, arm in design["arms"].items() if arm["teaching"] == "curriculum"}
    if "length" in design:
        return _of_length(request, fixed, design["length"])
    apart = {
        name: _demonstrations(request | options, name)
        for name, options in fixed.items()
        if options.keys() & {"length", "budget"} or options.get("scenes") == "designed"
    }
    matched = {name: options for name, options in fixed.items() if name not in apart}
    return apart | (_shortest_distinct(request, matched) if matched else {})


def _of_length(request: Json, arms: dict[str, Json], length: int) -> Curricula:
    return {name: _demonstrations(request | {"length": length} | arm, name) for name, arm in arms.items()}


def twins(curricula: Curricula) -> list[tuple[str, str]]:
    """The pairs of arms that show the same routes in the same scenes."""
    shown = {name: [(one["scenario"], one["actions"]) for one in some] for name, some in curricula.items()}
    return [(one, other) for one, other in combinations(shown, 2) if shown[one] == shown[other]]


def _shortest_distinct(request: Json, arms: dict[str, Json]) -> Curricula:
    """Long enough for counterfactual scaffolding to finish, and a little longer if that tells arms apart."""
    leading = {name: arm for name, arm in arms.items() if arm.get("counterfactual_scaffolding", True)} or arms
    needed = max(len(_demonstrations(request | arm, name)) for name, arm in leading.items())
    shortest = _of_length(request, arms, needed)
    longer = (_of_length(request, arms, needed + extra) for extra in range(1, EXTRA_LENGTH + 1))
    # A small domain may have no longer curricula.
    with suppress(Problem):
        return next((some for some in chain([shortest], longer) if not twins(some)), shortest)
    return shortest


def _demonstrations(request: Json, arm: str) -> list[Json]:
    with _naming(f"the arm {arm}"):
        steps = teachd.run("curricula", request)["steps"]
        if not steps:
            raise Problem(422, "No demonstration teaches anything in this domain.")
        if len(steps) != request.get("length", len(steps)):
            raise Problem(
                422, f"It has {len(steps)} demonstrations, not {request['length']}. Lower `length`."
            )
    return [as_shown(step["demonstration"]) for step in steps]
