"""From a validated request to the objects of the mathematics."""

from typing import Any

import numpy as np

from worker.belief.belief import Belief
from worker.belief.cones import EXACT_FEATURES
from worker.belief.constraints import tidy
from worker.belief.revision import belief_of, conflict
from worker.errors import InputError, under
from worker.mdp.domain import Domain
from worker.mdp.routes import plain_numbers
from worker.mdp.world import Scenario
from worker.teaching.curricula import Start
from worker.teaching.models import EXACT, JOINED, Model, exact_is_affordable
from worker.teaching.teacher import Teacher, unseen

Json = dict[str, Any]


def model(request: Json, default: str | None = None) -> Model:
    few_features = len(request["domain"]["features"]) <= EXACT_FEATURES
    name = request.get("counterfactuals") or default or (EXACT if few_features else JOINED)
    if name == EXACT and not few_features:
        detail = (
            f"Exact cones are computed for up to {EXACT_FEATURES} features. Leave this out to get {JOINED}."
        )
        raise InputError(detail, "/counterfactuals")
    return Model(name, **{option: request[option] for option in ("samples", "seed") if option in request})


def family_model(request: Json, domain: Domain, default: str | None = None) -> Model:
    """The model for a call that needs every candidate's cone."""
    chosen = model(request, default)
    if chosen.name == EXACT and "counterfactuals" not in request and not exact_is_affordable(domain.family()):
        return model(request, JOINED)
    return chosen


def constraints(request: Json) -> np.ndarray:
    rows = request["belief"]["constraints"] if "belief" in request else request["domain"]["prior"]
    return np.array(rows, dtype=float).reshape(-1, len(request["domain"]["features"]))


def belief(request: Json) -> Belief:
    if found := belief_of(constraints(request), request.get("seed", 0)):
        return found
    rows = tidy(constraints(request))
    clashing = ", ".join(str(plain_numbers(row)) for row in rows[conflict(rows)][:8])
    pointer = "/belief/constraints" if "belief" in request else "/domain/prior"
    raise InputError(f"The constraints contradict each other and leave no area: {clashing}.", pointer)


def last_shown(request: Json, domain: Domain) -> Scenario | None:
    if "last_shown" not in request.get("belief", {}):
        return None
    with under("/belief/last_shown"):
        return domain.complete(request["belief"]["last_shown"])


def start(request: Json, domain: Domain) -> Start:
    return Start(belief(request), last_shown(request, domain))


def excluded(request: Json, domain: Domain) -> list[Scenario]:
    return domain.checked(request.get("exclude", []), lambda index: f"/exclude/{index}")


def teacher(request: Json, domain: Domain, default_model: str | None = None) -> Teacher:
    skipped, chosen = excluded(request, domain), family_model(request, domain, default_model)
    options = {option: request[option] for option in ("feature_scaffolding", "pace") if option in request}
    return Teacher(domain.family(), chosen, unseen(domain.family(), skipped), **options)
