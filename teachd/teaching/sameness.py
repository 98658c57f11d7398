"""When two scenes are the same scene: they differ only in what plays no part.

Something plays a part if it changes the robot's route, or if it would change the best score for a robot with
any one weight four times larger or smaller. So a tempting detour plays a part, and a path far away does not.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import numpy as np

from teachd.errors import InputError
from teachd.mdp import routes
from teachd.mdp.domain import Domain, Situation, by_robot
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario
from teachd.teaching.candidates import Candidates

FACTOR = 4
# Longer routes are compared by these first actions and by their totals.
COMPARED_ACTIONS = 256

Traits = Callable[[Robot, np.ndarray], np.ndarray]
"""(starts, any) numbers that are equal for scenes that are alike in one respect."""


class Repeats(NamedTuple):
    """Marks among a robot's candidates."""

    scene: np.ndarray
    """The same scene as one that was seen."""
    answer: np.ndarray
    """That, or the same actions from the same place. As a test it could be answered from memory."""


def without_repeats(candidates: Candidates, domain: Domain, seen: list[Scenario]) -> Candidates:
    """`seen` are complete scenarios, which need not be among the candidates."""
    if not seen:
        return candidates
    scene, answer = domain.cache.get(_repeats, domain, candidates.robot, seen)
    return replace(candidates, showable=candidates.showable & ~scene, askable=candidates.askable & ~answer)


def _repeats(domain: Domain, robot: Robot, seen: list[Scenario]) -> Repeats:
    found = [robot.world.find(scenario) for scenario in seen]
    known = [Situation(robot, state) for states in found for state in states if robot.policy[state] >= 0]
    itself = np.isin(robot.candidates, [start for _, start in known])
    known += _solvable(domain, [scenario for scenario, states in zip(seen, found, strict=True) if not states])
    # From the cheapest comparison to the dearest, each among the few that the last one left.
    scene, answer = itself.copy(), itself.copy()
    places = _alike(robot, np.flatnonzero(~itself), known, _length)
    places = _alike(robot, places, known, _length, _actions)
    answer[_alike(robot, places, known, _length, _actions, _place)] = True
    places = _alike(robot, places, known, _actions, _counts)
    scene[_alike(robot, places, known, _actions, _counts, _other_scores)] = True
    return Repeats(scene, scene | answer)


def _solvable(domain: Domain, scenarios: list[Scenario]) -> list[Situation]:
    """A scenario with no route repeats nothing, and is no fault here."""
    try:
        return domain.situations(scenarios)
    except InputError:
        half = len(scenarios) // 2
        return _solvable(domain, scenarios[:half]) + _solvable(domain, scenarios[half:]) if half else []


def _alike(robot: Robot, places: np.ndarray, known: list[Situation], *traits: Traits) -> np.ndarray:
    """Those of the candidates' places that agree in all these traits with one known situation."""
    if not (len(places) and known):
        return places[:0]

    def fingerprints(robot: Robot, starts: np.ndarray) -> np.ndarray:
        # Shorter mantissas forget how the sums were rounded, and adding 0 makes -0 equal to 0.
        mantissas, exponents = np.frexp(np.column_stack([trait(robot, starts) for trait in traits]))
        rows = np.ascontiguousarray(np.ldexp(mantissas.astype(np.float32).astype(float), exponents) + 0.0)
        return rows.view(f"V{rows.strides[0]}").ravel()

    wanted = np.concatenate([fingerprints(its_robot, starts) for its_robot, starts, _ in by_robot(known)])
    return places[np.isin(fingerprints(robot, robot.candidates[places]), wanted)]


def _length(robot: Robot, starts: np.ndarray) -> np.ndarray:
    return robot.lengths[starts]


def _actions(robot: Robot, starts: np.ndarray) -> np.ndarray:
    # Two numbers for each name, since one of single precision would not tell all routes apart.
    codes = np.array([divmod(crc32(name.encode()), 2**16) for name in robot.world.action_names])
    return _along_route(robot, starts, lambda pairs: codes[robot.world.mdp.action[pairs]])


def _counts(robot: Robot, starts: np.ndarray) -> np.ndarray:
    return np.hstack([robot.counts.values[starts], _along_route(robot, starts, robot.features.__getitem__)])


def _along_route(
    robot: Robot, starts: np.ndarray, of_pairs: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """A sum over each route, with another random factor at each step, so that the order matters."""
    sums = np.zeros(of_pairs(robot.policy[starts]).shape)
    factors = np.random.default_rng(0).random(COMPARED_ACTIONS)
    steps = routes.walk(robot.graph, robot.policy, starts, robot.horizon, 0)
    for factor, (running, states, _) in zip(factors, steps, strict=False):
        sums[running] += factor * of_pairs(robot.policy[states])
    return sums


def _place(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """Where the robot starts: its cell on a grid, and its instance and state in a table."""
    scenarios = map(robot.world.scenario, starts.tolist())
    return np.array([float(crc32(repr(one.get("agent", one)).encode())) for one in scenarios])


def _other_scores(robot: Robot, starts: np.ndarray) -> np.ndarray:
    """The best scores under weights of which one is larger or smaller."""
    one = np.eye(len(robot.weights))
    others = robot.weights * float(FACTOR) ** np.concatenate([one, -one])
    instances, which = np.unique(robot.graph.instance_of(starts), return_inverse=True)
    plans = robot.plan_under(np.repeat(instances, len(others)), np.tile(others, (len(instances), 1)))
    scores = np.concatenate([batch.plan.values[:, 0] for batch in plans])
    sizes = np.diff(robot.graph.state_bounds)[instances]
    first = (
        (np.cumsum(sizes) - sizes)[which] * len(others) + starts - robot.graph.state_bounds[instances[which]]
    )
    return scores[first[:, None] + sizes[which, None] * np.arange(len(others))]
