"""A model of a person: the chance of each temperament and of each set of weights.

A demonstration changes the person. Their weights move towards those that explain it, unless it passes
them by, and it may push out what they had learned before. An answer changes nothing in them, and only
tells us who they are, by Bayes' rule. The demonstration after a mistake may bring insight: the person
then understands all that was shown, as the most precise do.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from teachd.learners import misconceptions
from teachd.learners.choices import Answer, Choices, Scenes
from teachd.learners.events import ANSWER, Event
from teachd.learners.misconceptions import Habit
from teachd.learners.population import OVERLOOKING, PRECISE, SHARES, Population, Responses

# Weights less likely than this before any teaching are ruled out by the starting belief.
POSSIBLE = 1e-12
# The chance of insight. It is assumed, since the people behind the defaults got no feedback.
INSIGHT = 0.03
REMEMBERED_ROUTES = 16


class Forecast(NamedTuple):
    right: float
    """The chance of a right answer."""
    likeliest_wrong: Answer | None
    its_chance: float


class Tables(NamedTuple):
    """(scenes, temperaments, weights) for scenes that are weighed again and again, imitation aside."""

    right: np.ndarray
    support: np.ndarray


@dataclass(frozen=True)
class Person:
    population: Population
    traced: np.ndarray
    """(temperaments, weights) the chances by the events alone, before misconceptions are upheld."""
    understanding: np.ndarray
    """(weights,) the chances for someone precise who has missed and forgotten nothing."""
    seen: np.ndarray
    """The counts of the latest routes shown, the very latest first."""
    habits: tuple[Habit, ...] = ()
    just_erred: bool = False

    @classmethod
    def untaught(cls, population: Population) -> "Person":
        return cls(population, SHARES * population.prior, population.prior, population.weights[:0])

    @cached_property
    def state(self) -> np.ndarray:
        """(temperaments, weights) the chances, which add up to 1."""
        return misconceptions.upheld(self.traced, self.habits, self.population.prior)

    def after(self, event: Event) -> "Person":
        population, choices = self.population, event.choices
        if choices is None:
            return self._shown(
                population.support_of_statement(np.array(event.entry["constraint"], dtype=float))
            )
        if event.taken is None:
            return self
        if event.kind == ANSWER:
            return self._answered(event)
        seen = np.vstack([choices.counts - choices.missed[event.taken], self.seen])[:REMEMBERED_ROUTES]
        support = population.support(choices, event.taken if "actions" in event.entry else None)
        return replace(self._shown(support), seen=seen)

    def responses(self, choices: Choices) -> Responses:
        return self.population.responses(choices, self.seen)

    def _shown(self, support: np.ndarray) -> "Person":
        forgetting, shares = self.population.forgetting, self.traced.sum(axis=1, keepdims=True)
        kept, afresh = _rescaled(self.traced * support), _rescaled(self.population.prior * support)
        taken_in = shares * ((1 - forgetting) * kept + forgetting * afresh)
        traced = OVERLOOKING * self.traced + (1 - OVERLOOKING) * taken_in
        understanding = _rescaled(self.understanding * support[PRECISE])
        if self.just_erred:
            traced *= 1 - INSIGHT
            traced[PRECISE] += INSIGHT * understanding
        return Person(self.population, traced, understanding, self.seen, self.habits)

    def _answered(self, event: Event) -> "Person":
        assert event.choices is not None
        population, habits = self.population, self.habits
        traced = self.traced * self.likelihoods(event)
        possible = population.weights * (population.prior > POSSIBLE)[:, None]
        if event.meant_right:
            habits = misconceptions.after_right_answer(habits, event.choices, possible)
        elif event.mistake is not None:
            habits = misconceptions.after_mistake(habits, event.mistake, possible)
        # The floor keeps every temperament within reach of later answers, however long the history.
        traced = traced / traced.sum() + POSSIBLE * population.prior
        return replace(self, traced=traced, habits=habits, just_erred=not event.meant_right)

    def likelihoods(self, answer: Event) -> np.ndarray:
        """(temperaments, weights) the chance of the route that was meant."""
        assert answer.choices is not None
        responses = self.responses(answer.choices)
        return responses.routes[answer.taken] + (0 if answer.meant_right else responses.astray / 4)

    def forecast(self, choices: Choices) -> Forecast:
        if choices.key not in self._route_chances:
            self._route_chances[choices.key] = np.tensordot(self.responses(choices).routes, self.state)
        chances = self._route_chances[choices.key]
        right, wrong = float(chances[choices.right].sum()), np.where(choices.right, -1, chances)
        if choices.right.all():
            return Forecast(right, None, 0.0)
        return Forecast(right, choices.answers[int(wrong.argmax())], float(wrong.max()))

    @cached_property
    def _route_chances(self) -> dict[bytes, np.ndarray]:
        return {}

    def chances(self, scenes: Scenes) -> np.ndarray:
        return np.array([self.forecast(choices).right for choices in scenes.choices])

    def gains(self, scenes: Scenes) -> np.ndarray:
        """The rise in the share of these same scenes that would be answered rightly, imitation aside."""
        right, support = tables_of(self.population, scenes)
        score, forgetting = right.mean(axis=0), self.population.forgetting[:, 0]

        def score_after(chances: np.ndarray) -> np.ndarray:
            both = np.stack([chances * score, chances], axis=2).astype(np.float32)
            sums = support.swapaxes(0, 1) @ both
            return (sums[..., 0] / sums[..., 1].clip(np.finfo(np.float32).tiny)).T

        shares, untaught = self.traced.sum(axis=1), np.broadcast_to(self.population.prior, score.shape)
        after = (1 - forgetting) * score_after(_rescaled(self.traced)) + forgetting * score_after(untaught)
        return (shares * after - (self.traced * score).sum(axis=1)) @ (1 - OVERLOOKING[:, 0])

    def mastery(self, rows: np.ndarray) -> np.ndarray:
        """The chance that the person's weights obey each constraint."""
        return ((rows @ self.population.weights.T >= 0) @ self.state.sum(axis=0)).clip(0, 1)


def tables_of(population: Population, scenes: Scenes) -> Tables:
    return scenes.robot.cache.get(_tables, population, scenes)


def _tables(population: Population, scenes: Scenes) -> Tables:
    right = [population.responses(choices, population.weights[:0]).right for choices in scenes.choices]
    support = [population.support(choices) for choices in scenes.choices]
    return Tables(np.array(right, dtype=np.float32), np.array(support, dtype=np.float32))


def _rescaled(chances: np.ndarray) -> np.ndarray:
    return chances / chances.sum(axis=-1, keepdims=True)
