"""From a validated request to the objects of the mathematics."""

from typing import Any

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import EXACT_FEATURES
from teachd.belief.constraints import tidy
from teachd.belief.revision import belief_of, can_be_exact, conflict
from teachd.cache import Cache
from teachd.design.offered import designed
from teachd.errors import InputError, within
from teachd.jobs.observed import agreeing_starts
from teachd.mdp.domain import Domain
from teachd.mdp.routes import plain_numbers
from teachd.mdp.world import Scenario
from teachd.teaching.candidates import Candidates
from teachd.teaching.close_calls import of_family
from teachd.teaching.curricula import Start
from teachd.teaching.models import EXACT, JOINED, CounterfactualModel
from teachd.teaching.sameness import without_repeats
from teachd.teaching.teacher import Teacher

Json = dict[str, Any]


def model(request: Json, default: str | None = None) -> CounterfactualModel:
    few_features = can_be_exact(len(request["domain"]["features"]))
    name = request.get("counterfactuals") or default or (EXACT if few_features else JOINED)
    if name == EXACT and not few_features:
        detail = (
            f"Exact cones are computed for up to {EXACT_FEATURES} features. Leave this out to get {JOINED}."
        )
        raise InputError(detail, "counterfactuals")
    return CounterfactualModel(
        name, **{option: request[option] for option in ("samples", "seed") if option in request}
    )


def constraints(request: Json) -> np.ndarray:
    rows = request["belief"]["constraints"] if "belief" in request else request["domain"]["prior"]
    return np.array(rows, dtype=float).reshape(-1, len(request["domain"]["features"]))


def belief(request: Json, cache: Cache) -> Belief:
    if found := belief_of(constraints(request), request["seed"], cache):
        return found
    clashing = ", ".join(str(plain_numbers(row)) for row in conflict(tidy(constraints(request)))[:8])
    place = ("belief", "constraints") if "belief" in request else ("domain", "prior")
    raise InputError(f"The constraints contradict each other and leave no area: {clashing}.", *place)


def last_shown(request: Json, domain: Domain) -> Scenario | None:
    if "last_shown" not in request.get("belief", {}):
        return None
    with within("belief", "last_shown"):
        return domain.complete(request["belief"]["last_shown"])


def start(request: Json, domain: Domain) -> Start:
    return Start(belief(request, domain.cache), last_shown(request, domain))


def excluded(request: Json, domain: Domain) -> list[Scenario]:
    with within("exclude"):
        return domain.check_all(request.get("exclude", []))


def _scenes(request: Json, domain: Domain) -> Candidates:
    if "observed" in domain.spec:
        return of_family(domain).among(agreeing_starts(request, domain))
    if request.get("scenes") == "designed":
        return designed(domain, request.get("max_actions"), request.get("constraint"), model(request))
    return of_family(domain)


def candidates(request: Json, domain: Domain) -> Candidates:
    """The starts that the request allows to be shown or asked."""
    skipped = excluded(request, domain)
    offered = _scenes(request, domain)
    if "max_actions" in request:
        offered = offered.no_longer_than(request["max_actions"], request["seed"])
    return without_repeats(offered, domain, skipped)


def teacher(request: Json, domain: Domain, default_model: str | None = None) -> Teacher:
    options = {option: request[option] for option in ("feature_scaffolding", "pace") if option in request}
    return Teacher(candidates(request, domain), model(request, default_model), **options)
