"""Fitting the parameters to people's histories.

The fit is the mode of a posterior whose prior is centred on the starting parameters, so a small pilot
moves them little. Each run of answers is predicted from all that came before the run.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from teachd import progress
from teachd.learners.events import ANSWER, Event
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
}
CHANCES = {"hunch", "uptake", "forgetting", "slip"}
EMPHASIS_DOUBT = 0.4
# An answer counts by the route that was taken with this weight, and else by being right or wrong.
ROUTE_WEIGHT = 0.7
# One person's answers go together and so do one scene's, so each counts as this much of a free one.
ANSWER_WEIGHT = 0.3
MOST_ROUNDS, SLOPE_STEP = 15, 1e-2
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
    widening: float

    def parameters(self, offsets: np.ndarray) -> Parameters:
        offsets, moved = offsets * self.widening, {}
        for (name, doubt), offset in zip(DOUBT.items(), offsets, strict=False):
            value = max(getattr(self.start, name), EDGE)
            if name in CHANCES:
                moved[name] = float(special.expit(special.logit(min(value, 1 - EDGE)) + doubt * offset))
            else:
                moved[name] = float(value * np.exp(doubt * offset))
        emphasis = {
            feature: float(self.start.emphasis.get(feature, 1) * np.exp(EMPHASIS_DOUBT * offset))
            for feature, offset in zip(self.features, offsets[len(DOUBT) :], strict=True)
        }
        return replace(self.start, **moved, emphasis=emphasis)


def predictions(pilot: Pilot, parameters: Parameters) -> np.ndarray:
    """(answers, 3) the person's number, the chance of the grade that came, and that of the route."""
    population = Population.of(pilot.domain, pilot.belief, parameters)
    rows = [
        (number, *chances)
        for number, history in enumerate(pilot.histories)
        for chances in _predicted(Person.untaught(population), history)
    ]
    return np.array(rows).reshape(-1, 3)


def _predicted(person: Person, history: list[Event]) -> Iterator[tuple[float, float]]:
    waiting: list[Event] = []
    for event in history:
        if event.kind != ANSWER:
            for earlier in (*waiting, event):
                person = person.after(earlier)
            waiting.clear()
        elif event.choices is not None:
            waiting.append(event)
            responses = person.population.responses(event.choices)
            right = np.vdot(responses.right, person.state)
            clean = event.taken is not None and event.optimal == event.meant_right
            route = np.vdot(person.likelihoods(event) if clean else responses.astray, person.state)
            yield (right if event.optimal else max(1 - right, route)), route


def fit(pilots: list[Pilot], start: Parameters, features: Sequence[str], widening: float = 1.0) -> Fit:
    """`features` are those whose emphasis is fitted. `widening` multiplies the prior's deviations."""
    space, size = _Space(start, features, widening), len(DOUBT) + len(features)
    first_person = np.cumsum([0, *(len(pilot.histories) for pilot in pilots)])
    calls = 0

    def losses(offsets: np.ndarray) -> np.ndarray:
        """Each person's."""
        nonlocal calls
        progress.report(min((calls := calls + 1) / (MOST_ROUNDS * (size + 1)), 1))
        totals = np.zeros(first_person[-1])
        for first, pilot in zip(first_person, pilots, strict=False):
            person, grade, route = predictions(pilot, space.parameters(offsets)).T
            each = -(1 - ROUTE_WEIGHT) * np.log(grade) - ROUTE_WEIGHT * np.log(route)
            np.add.at(totals, first + person.astype(np.intp), ANSWER_WEIGHT * each)
        return totals

    progress.expect_long()
    best, curvature = _descend(losses, size)
    half = INTERVAL * np.sqrt(np.diag(np.linalg.inv(curvature)))
    return Fit(*(space.parameters(offsets) for offsets in (best, best - half, best + half)))


def _descend(losses: Callable[[np.ndarray], np.ndarray], size: int) -> tuple[np.ndarray, np.ndarray]:
    """The least of the summed losses and a standard normal prior, and the curvature there.

    The curvature is taken from the people's own slopes (Berndt, Hall, Hall and Hausman).
    """
    slopes = np.zeros((0, size))

    def value_and_slope(offsets: np.ndarray) -> tuple[float, np.ndarray]:
        nonlocal slopes
        here = losses(offsets)
        slopes = np.column_stack([losses(offsets + step) - here for step in SLOPE_STEP * np.eye(size)])
        slopes /= SLOPE_STEP
        return here.sum() + offsets @ offsets / 2, slopes.sum(axis=0) + offsets

    options = {"maxfun": MOST_ROUNDS, "maxls": 4, "ftol": 1e-4}
    best = optimize.minimize(
        value_and_slope, np.zeros(size), jac=True, method="L-BFGS-B", bounds=[(-8, 8)] * size, options=options
    ).x
    return best, slopes.T @ slopes / ANSWER_WEIGHT + np.eye(size)
