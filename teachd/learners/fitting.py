"""Fitting the parameters to people's histories.

The fit is the mode of a posterior whose prior is centred on the starting parameters, so a small pilot
moves them little. It is fitted to the routes taken, which say more than their grades. Each run of answers
is predicted from all that came before the run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from teachd import progress
from teachd.learners.events import ANSWER, Event
from teachd.learners.learner import after_all
from teachd.learners.person import Person
from teachd.learners.population import Parameters, Population
from teachd.mdp.domain import Domain

# The prior's standard deviation for each parameter: of its log odds if it is a chance, else of its log.
DOUBT = {
    "goal_worth": 0.4,
    "spread": 0.4,
    "hunch": 1.0,
    "uptake": 0.6,
    "forgetting": 0.6,
    "noise": 0.4,
    "slip": 0.6,
    "effort": 0.4,
    "lure": 0.4,
    "imitation": 0.6,
}
CHANCES = {"hunch", "uptake", "forgetting", "slip"}
EMPHASIS_DOUBT = 0.4
# One person's answers go together and so do one scene's, so each counts as this much of a free one.
ANSWER_WEIGHT = 0.5
# Slopes are taken over a wide step, since the model has few weights and so small bumps.
MOST_ROUNDS, SLOPE_STEP, FARTHEST = 10, 0.03, 8
MOST_OPENINGS = 256
# A parameter at the end of its range starts this far inside it.
EDGE = 1e-4
# The half-width of a 90% interval, in standard deviations.
INTERVAL = 1.645


class Pilot(NamedTuple):
    domain: Domain
    belief: np.ndarray
    """The constraints that everyone started with."""
    histories: list[list[Event]]


class Fit(NamedTuple):
    parameters: Parameters
    low: Parameters
    """With `high`, each parameter's 90% interval."""
    high: Parameters


@dataclass(frozen=True)
class _Space:
    """Parameters as a vector: how far each is from its start, in the prior's standard deviations."""

    start: Parameters
    features: Sequence[str]
    doubts: dict[str, float]

    def parameters(self, offsets: np.ndarray) -> Parameters:
        moved = {}
        for (name, doubt), offset in zip(self.doubts.items(), offsets, strict=False):
            value = max(getattr(self.start, name), EDGE)
            if name in CHANCES:
                moved[name] = float(special.expit(special.logit(min(value, 1 - EDGE)) + doubt * offset))
            else:
                moved[name] = float(value * np.exp(doubt * offset))
        emphasis = {
            feature: float(self.start.emphasis.get(feature, 1) * np.exp(EMPHASIS_DOUBT * offset))
            for feature, offset in zip(self.features, offsets[len(self.doubts) :], strict=True)
        }
        return replace(self.start, **moved, emphasis=emphasis)


def predictions(pilot: Pilot, parameters: Parameters) -> np.ndarray:
    """(answers, 2) the chance of the grade that came, right or wrong, and that of the route."""
    untaught = Person.untaught(Population.of(pilot.domain, pilot.belief, parameters))
    # Many people watch the same demonstrations first, so those are worked out once.
    watched: dict[tuple[str, ...], Person] = {(): untaught}
    rows: list[tuple[float, float]] = []
    for history in pilot.histories:
        opening = tuple(event.key for event in takewhile(lambda event: event.kind != ANSWER, history))
        if opening not in watched:
            watched[opening] = after_all(untaught, history[: len(opening)])
        rows += _predicted(watched[opening], history[len(opening) :])
        if len(watched) > MOST_OPENINGS:
            watched.popitem()
    return np.array(rows).reshape(-1, 2)


def _predicted(person: Person, history: list[Event]) -> Iterator[tuple[float, float]]:
    waiting: list[Event] = []
    for event in history:
        if event.kind != ANSWER:
            person, waiting = after_all(person, [*waiting, event]), []
        elif event.choices is not None:
            waiting.append(event)
            yield _chances_of(event, person)


def _chances_of(answer: Event, person: Person) -> tuple[float, float]:
    """A route that nobody was expected to weigh counts as a slip if it is wrong, else as any right one."""
    assert answer.choices is not None
    responses = person.responses(answer.offered or answer.choices)
    right = float(np.vdot(responses.right, person.state))
    if answer.taken is not None and not answer.offered and answer.optimal == answer.meant_right:
        route = float(np.vdot(responses.routes[answer.taken], person.state))
    else:
        route = right if answer.optimal else float(np.vdot(responses.astray, person.state))
    return (right if answer.optimal else max(1 - right, route)), route


def fit(
    pilots: list[Pilot], start: Parameters, features: Sequence[str], doubts: dict[str, float] = DOUBT
) -> Fit:
    """Fits the parameters that `doubts` names, and the emphasis of the `features`."""
    space, size = _Space(start, features, doubts), len(doubts) + len(features)
    calls = count(1)

    def residuals(offsets: np.ndarray) -> np.ndarray:
        """Half their squares add up to the loss: first each answer's, then the prior's."""
        progress.report(min(next(calls) / (MOST_ROUNDS * (size + 2)), 1))
        chances = np.concatenate([predictions(pilot, space.parameters(offsets))[:, 1] for pilot in pilots])
        losses = -np.log(chances.clip(max=1))
        return np.append(np.sqrt(2 * ANSWER_WEIGHT * losses), offsets)

    progress.expect_long()
    found = optimize.least_squares(
        residuals,
        np.zeros(size),
        lambda offsets: optimize.approx_fprime(offsets, residuals, SLOPE_STEP),
        bounds=(-FARTHEST, FARTHEST),
        ftol=2e-4,
        max_nfev=MOST_ROUNDS,
    )
    # The answers' own slopes give the curvature (Berndt, Hall, Hall and Hausman).
    slopes = (found.fun[:, None] * found.jac)[:-size]
    covariance = np.linalg.inv(slopes.T @ slopes / ANSWER_WEIGHT + np.eye(size))
    half = INTERVAL * np.sqrt(np.diag(covariance))
    return Fit(*(space.parameters(offsets) for offsets in (found.x, found.x - half, found.x + half)))
