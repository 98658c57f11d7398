"""The two learners of a request, and fitting the model of a person."""

from dataclasses import asdict

import numpy as np
from scipy import special

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import reading
from teachd.jobs.reading import Json
from teachd.learners import fitting
from teachd.learners.events import ANSWER, Event, events_of
from teachd.learners.ideal import IdealLearner
from teachd.learners.person import Forecast, Person
from teachd.learners.population import Parameters, Population
from teachd.mdp.domain import Domain
from teachd.teaching import evidence
from teachd.teaching.models import CounterfactualModel


def history(request: Json, domain: Domain) -> list[Event]:
    with within("history"):
        return events_of(domain, request["history"])


def ideal_learner(request: Json, domain: Domain, model: CounterfactualModel) -> IdealLearner:
    """Before the history."""
    belief, rows = reading.belief(request, domain.cache), reading.constraints(request)
    return IdealLearner.of(domain, model, evidence.starting_knowledge(domain, belief, rows))


def person(request: Json, domain: Domain) -> Person:
    """Before the history."""
    rows = reading.belief(request, domain.cache).rows
    return Person.untaught(Population.of(domain, rows, Parameters(**request["learner"])))


def written(forecast: Forecast) -> Json:
    wrong = forecast.likeliest_wrong
    return {"p_person": forecast.right} | (
        {"likeliest_wrong": {**wrong, "chance": forecast.its_chance}} if wrong else {}
    )


def fit(request: Json, cache: Cache) -> Json:
    domain, start, histories = Domain(request["domain"], cache), Parameters(**request["learner"]), []
    for number, entries in enumerate(request["histories"]):
        with within("histories", number):
            histories.append(events_of(domain, entries))
    pilot = fitting.Pilot(domain, reading.belief(request, cache).rows, histories)
    found = fitting.fit([pilot], start, domain.features)
    grades = [event.optimal for events in histories for event in events if event.kind == ANSWER]
    result = {
        "learner": asdict(found.parameters),
        "uncertainty": {"low": asdict(found.low), "high": asdict(found.high)},
        "people": len(histories),
        "answers": len(grades),
    }
    if grades:
        result["log_loss"] = {
            name: float(-np.log(fitting.predictions(pilot, parameters)[:, 0]).mean())
            for name, parameters in (("fitted", found.parameters), ("before", start))
        } | {"constant": float(special.entr([np.mean(grades), 1 - np.mean(grades)]).sum())}
    return result
