"""Updating a belief."""

from teachd.cache import Cache
from teachd.jobs import reading, writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain
from teachd.teaching import evidence


def update(request: Json, cache: Cache) -> Json:
    domain, model, observations = (
        Domain(request["domain"], cache),
        reading.model(request),
        request["observations"],
    )
    belief, last = reading.start(request, domain)
    knowledge = evidence.starting_knowledge(domain, belief, reading.constraints(request))
    knowledge, found = evidence.update(domain, model, knowledge, observations)
    if shown := [one["scenario"] for one in observations if one["kind"] == "demonstration"]:
        last = domain.complete(shown[-1])
    return {
        "belief": writing.belief(domain, knowledge.belief(model.seed, cache), last),
        "dropped": writing.rows(knowledge.dropped),
        "slips": [index for index, one in enumerate(found) if one.slipped],
        "options": writing.model_options(model),
    }
