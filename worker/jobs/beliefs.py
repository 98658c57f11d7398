"""Updating a belief."""

from worker.jobs import reading, writing
from worker.jobs.reading import Json
from worker.mdp.domain import Domain
from worker.teaching import evidence


def update(request: Json) -> Json:
    domain, model, observations = Domain(request["domain"]), reading.model(request), request["observations"]
    _, last = reading.start(request, domain)
    knowledge = evidence.update(
        domain, model, evidence.knowledge_of(reading.constraints(request)), observations
    )
    if shown := [one["scenario"] for one in observations if one["kind"] == "demonstration"]:
        last = domain.complete(shown[-1])
    return {
        "belief": writing.belief(domain, knowledge.belief(model.seed), last),
        "dropped": writing.rows(knowledge.dropped),
        "options": writing.model_options(model),
    }
