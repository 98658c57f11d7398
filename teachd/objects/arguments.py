"""What a domain's methods accept, and the request fields that stand for it."""

from collections.abc import Iterable, Mapping
from typing import Any

from teachd.objects.lesson import Answer, Lesson, LessonStep
from teachd.objects.record import Json, Record
from teachd.objects.routes import Demonstration, Grade, Route, Scenario
from teachd.objects.spec import Amounts, DomainSpec
from teachd.objects.teaching import Belief, Curriculum, Step, Update
from teachd.objects.tests import Test
from teachd.problems import Problem
from teachd.serializer import plain

Known = Belief | Step | Curriculum | Update | LessonStep | Json | Iterable[Amounts] | None
"""A belief, a result that has one, or a belief's constraints. None is the domain's prior."""
Observation = Demonstration | Step | Grade | Json
"""What a learner has watched or answered, as an object or as an entry of the API's `history`."""
History = Lesson | Observation | Iterable[Observation]
Place = Scenario | Test | Route | Grade | Step | Json | Any
"""A scenario, something that has one, or a state of the user's simulator to start in."""


def belief_field(domain: DomainSpec, belief: Known) -> Any:
    if isinstance(belief, Step | Curriculum | Update | LessonStep):
        return belief.belief
    if isinstance(belief, Iterable) and not isinstance(belief, Mapping | str):
        return {"constraints": list(map(domain.vector, belief))}
    return belief


def scenario_field(domain: DomainSpec, place: Place) -> Any:
    if isinstance(place, Step):
        place = _shown_in(place)
    if isinstance(place, Test | Route | Grade):
        return place.scenario
    if isinstance(place, Mapping):
        return {**place, "start": domain._state_name(place["start"])} if "start" in place else place
    if isinstance(place, Record) or "tabular" not in domain._spec:
        return place
    return {"start": domain._state_name(place)}


def answer_fields(domain: DomainSpec, place: Place, answer: Answer) -> Json:
    if isinstance(answer, Record):
        answer = answer._only("actions", "states")
    fields = dict(answer) if isinstance(answer, Mapping) else {"actions": answer}
    for field, name in (("actions", domain._action_name), ("states", domain._state_name)):
        if isinstance(fields.get(field), Iterable) and not isinstance(fields[field], str):
            fields[field] = list(map(name, fields[field]))
    return plain(fields | {"scenario": scenario_field(domain, place)}, "")


def history_field(domain: DomainSpec, history: History) -> list[Json]:
    if isinstance(history, Lesson):  # iterating over a lesson would move it on
        return history.history
    is_one = isinstance(history, Mapping) or not isinstance(history, Iterable)
    observations: Any = [history] if is_one else history
    return plain([_entry(domain, one) for one in observations], "/history")


def _entry(domain: DomainSpec, observation: Any) -> Any:
    match observation:
        case Step():
            return _shown_in(observation).observation()
        case Demonstration() | Grade():
            return observation.observation()
        case {"constraint": constraint}:
            return {**observation, "constraint": domain.vector(constraint)}
        case {"scenario": place}:
            return answer_fields(domain, place, observation)
    return observation


def _shown_in(step: Step) -> Demonstration:
    if step.demonstration is None:
        raise Problem(422, "This step is `done`, and has no demonstration.")
    return step.demonstration
