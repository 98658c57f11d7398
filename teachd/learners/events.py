"""The entries of a history, read once into what any learner needs of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from teachd import progress
from teachd.cache import digest
from teachd.errors import InputError, within
from teachd.learners.choices import Choices, as_answer
from teachd.learners.impression import impression_of
from teachd.mdp.domain import Domain
from teachd.mdp.world import Scenario
from teachd.teaching import grading

DEMONSTRATION, ANSWER, CONSTRAINT = "demonstration", "answer", "constraint"
Entry = dict[str, Any]


@dataclass(frozen=True)
class Event:
    key: str
    entry: Entry
    scenario: Scenario | None = None
    """Complete. A stated constraint has none, and no choices."""
    choices: Choices | None = None
    taken: int | None = None
    """The number of the route among the choices, slips left out. None if an answer is no whole route."""
    optimal: bool = False
    """How it was graded, slips and all."""
    slipped: bool = False
    actions: int = 0
    """How many the learner watched or made."""
    offered: Choices | None = None
    """The scene's own choices, if `choices` has a route added for this event. Forecasts go by these."""

    @property
    def kind(self) -> str:
        return str(self.entry["kind"])

    @property
    def meant_right(self) -> bool:
        return self.choices is not None and self.taken is not None and bool(self.choices.right[self.taken])

    @property
    def mistake(self) -> np.ndarray | None:
        """The robot's counts less those of a wrong route, if they differ."""
        if self.choices is None or self.taken is None or self.meant_right:
            return None
        return row if (row := self.choices.missed[self.taken]).any() else None


def events_of(domain: Domain, history: list[Entry]) -> list[Event]:
    """A fault is placed by its entry's index."""
    events = []
    for index, entry in enumerate(history):
        progress.report(index / len(history))
        with within(index):
            events.append(domain.cache.get(_event, domain, entry))
    return events


def _event(domain: Domain, entry: Entry) -> Event:
    key = digest(domain, entry)
    if entry["kind"] == CONSTRAINT:
        return Event(key, entry)
    with within("scenario"):
        robot, start = domain.situation(entry["scenario"])
    scenario = domain.complete(entry["scenario"])
    (choices,) = impression_of(domain).of_scenes(robot, np.array([start])).choices
    if "actions" not in entry or (entry["kind"] == DEMONSTRATION and robot.graph.chances is not None):
        return Event(key, entry, scenario, choices, 0, True, False, int(choices.lengths[0]))
    verdict, count = grading.judge(robot, start, entry), len(entry["actions"])
    if entry["kind"] == DEMONSTRATION and verdict.status != grading.OPTIMAL:
        raise InputError(
            f"A demonstration must be optimal, and these actions are not. {verdict.detail}", "actions"
        )
    if not verdict.finished:
        return Event(key, entry, scenario, choices, actions=count)
    meant = verdict.meant
    more, taken = choices.including(
        as_answer(robot, meant.route), meant.missed, meant.status == grading.OPTIMAL
    )
    optimal, offered = verdict.status == grading.OPTIMAL, None if more is choices else choices
    return Event(key, entry, scenario, more, taken, optimal, bool(verdict.slips), count, offered)
