"""A scenario, and what each action in it is worth under each hypothesis."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from worker import cache, limits, progress
from worker.errors import InputError, under
from worker.mdp.domain import LONG_PAIRS, Domain, start_of
from worker.mdp.robot import Robot, robot_of
from worker.mdp.world import Scenario, World

Hypothesis = dict[str, Any]


@dataclass(frozen=True)
class Stage:
    """Every route in `world` ends at any of the domain's goals, whatever a hypothesis plans for."""

    scenario: Scenario
    world: World
    start: int
    horizon: int | None
    advantages: np.ndarray
    """(pairs, hypotheses) Q*(s, a) - V*(s), exactly 0 for the best actions."""
    longest_plan: int
    """The most actions that any hypothesis's own best route takes."""

    def robot(self, weights: list[float], pointer: str) -> Robot:
        return _robot(self.world, self.start, weights, self.horizon, pointer)


def stage_of(domain: Domain, scenario: Scenario, hypotheses: list[Hypothesis], pointer: str) -> Stage:
    """`pointer` is where the hypotheses stand in the request."""
    [scenario] = domain.checked([scenario], lambda _: "/scenario")
    key = cache.digest("stage", domain.key, scenario, hypotheses)
    return cache.remember(key, lambda: _build(domain, scenario, hypotheses, pointer))


def _build(domain: Domain, scenario: Scenario, hypotheses: list[Hypothesis], pointer: str) -> Stage:
    world, horizon = domain.world_of([scenario]), domain.spec.get("horizon")
    start = _first_state(world, scenario)
    _check_size(len(world.mdp.action), len(hypotheses), pointer)
    settings = {None: (world, np.arange(len(world.mdp.action)))}
    columns, lengths = [], []
    for index, hypothesis in enumerate(hypotheses):
        goals: Any = frozenset(hypothesis["goals"]) if "goals" in hypothesis else None
        if goals not in settings:
            own = Domain(_ending_at(domain.spec, goals)).world_of([scenario])
            _check_size(len(own.mdp.action), len(hypotheses), pointer)
            settings[goals] = own, _same_pairs(world, own)
        own, pairs = settings[goals]
        own_start = start_of(own, scenario)
        robot = _robot(own, own_start, hypothesis["weights"], horizon, f"{pointer}/{index}")
        columns.append(_advantages(robot, pairs))
        lengths.append(len(robot.route(own_start).pairs))
        progress.report((index + 1) / len(hypotheses))
    return Stage(scenario, world, start, horizon, np.column_stack(columns), max(lengths))


def _first_state(world: World, scenario: Scenario) -> int:
    with under("/scenario"):
        start = start_of(world, scenario)
    if world.mdp.terminal[start]:
        raise InputError("The episode has already ended at this start.", "/scenario")
    return start


def _check_size(pairs: int, hypotheses: int, pointer: str) -> None:
    if pairs * hypotheses > limits.SHOWING_CELLS:
        raise InputError(
            f"{hypotheses} hypotheses times {pairs:,} state-action pairs pass the limit of "
            f"{limits.SHOWING_CELLS:,}. Give fewer `hypotheses` or a smaller scenario.",
            pointer,
        )
    if pairs * hypotheses > LONG_PAIRS:
        progress.expect_long()


def _robot(world: World, start: int, weights: list[float], horizon: int | None, pointer: str) -> Robot:
    try:
        robot = robot_of("hypothesis", world, np.array(weights, dtype=float), horizon)
    except InputError as error:
        if error.pointer == "/domain/weights":
            error.pointer = f"{pointer}/weights"
        raise
    if robot.policy[start] < 0:
        raise InputError("No goal of this hypothesis is within reach from the start.", pointer)
    return robot


def _advantages(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    gain = robot.counts_after(pairs).values - robot.counts.values[robot.graph.source[pairs]]
    return np.select([robot.optimal[pairs], robot.usable[pairs]], [0, gain @ robot.weights], -np.inf)


def _ending_at(spec: dict[str, Any], goals: frozenset[str]) -> dict[str, Any]:
    """The domain in which the other goals are plain tiles or states."""
    if "grid" in spec:
        legend = {symbol: tile | {"goal": symbol in goals} for symbol, tile in spec["grid"]["legend"].items()}
        return spec | {"grid": spec["grid"] | {"legend": legend}}
    instances = [
        instance | {"terminals": [state for state in instance.get("terminals", []) if state in goals]}
        for instance in spec["tabular"]["instances"]
    ]
    return spec | {"tabular": {"instances": instances}}


def _same_pairs(world: World, wider: World) -> np.ndarray:
    """Each pair of the world, as it is numbered in one with fewer goals and so with more states."""
    numbers = {name: state for state, name in enumerate(wider.state_names(range(len(wider.starts))))}
    states = np.array([numbers[name] for name in world.state_names(range(len(world.starts)))])
    source = world.mdp.graph.source
    return np.arange(len(source)) - world.mdp.first_pair[source] + wider.mdp.first_pair[states[source]]
