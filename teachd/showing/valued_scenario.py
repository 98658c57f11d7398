"""A scenario, and what each action in it is worth under each hypothesis."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from teachd import limits, progress
from teachd.errors import DomainError, InputError, within
from teachd.mdp.domain import SLOW_TO_SOLVE_PAIRS, Domain, start_of
from teachd.mdp.robot import Robot, robot_of
from teachd.mdp.world import Scenario, World

Hypothesis = dict[str, Any]


@dataclass(frozen=True)
class ValuedScenario:
    """Every route in `world` ends at any of the domain's goals, whatever a hypothesis plans for."""

    scenario: Scenario
    world: World
    start: int
    horizon: int | None
    advantages: np.ndarray
    """(pairs, hypotheses) Q*(s, a) - V*(s), exactly 0 for the best actions."""
    longest_plan: int
    """The most actions that any hypothesis's own best route takes."""


def value_scenario(domain: Domain, scenario: Scenario, hypotheses: list[Hypothesis]) -> ValuedScenario:
    """Plan a scenario from `playable` under each hypothesis. A fault in one is placed by its index."""
    world, horizon = domain.world_of([scenario]), domain.spec.get("horizon")
    start = start_of(world, scenario)
    _check_size(len(world.mdp.action), len(hypotheses))
    settings = {None: (world, np.arange(len(world.mdp.action)))}
    columns, lengths = [], []
    for index, hypothesis in enumerate(hypotheses):
        goals: Any = frozenset(hypothesis["goals"]) if "goals" in hypothesis else None
        if goals not in settings:
            own = domain.kind.ending_at(goals).world_of([scenario])
            _check_size(len(own.mdp.action), len(hypotheses))
            settings[goals] = own, _same_pairs(world, own)
        own, pairs = settings[goals]
        own_start = start_of(own, scenario)
        with within(index):
            robot = hypothetical_robot(domain, own, own_start, hypothesis)
        columns.append(_advantages(robot, pairs))
        lengths.append(len(robot.route(own_start).pairs))
        progress.report((index + 1) / len(hypotheses))
    return ValuedScenario(scenario, world, start, horizon, np.column_stack(columns), max(lengths))


def playable(domain: Domain, scenario: Scenario) -> Scenario:
    """The complete scenario, whose episode has not ended."""
    world = domain.world_of([scenario := domain.check(scenario)])
    if world.mdp.terminal[start_of(world, scenario)]:
        raise InputError("The episode has already ended at this start.")
    return scenario


def _check_size(pairs: int, hypotheses: int) -> None:
    if pairs * hypotheses > limits.SHOWING_CELLS:
        raise InputError(
            f"{hypotheses} hypotheses times {pairs:,} state-action pairs pass the limit of "
            f"{limits.SHOWING_CELLS:,}. Give fewer `hypotheses` or a smaller scenario."
        )
    if pairs * hypotheses > SLOW_TO_SOLVE_PAIRS:
        progress.expect_long()


def hypothetical_robot(domain: Domain, world: World, start: int, hypothesis: Hypothesis) -> Robot:
    weights = np.array(hypothesis["weights"], dtype=float)
    try:
        robot = robot_of(world, weights, domain.spec.get("horizon"), domain.cache)
    except DomainError as error:
        # These weights are the hypothesis's, so the domain is not to blame for them.
        raise (InputError(error.detail, "weights") if "weights" in error.place else error) from None
    if robot.policy[start] < 0:
        raise InputError("No goal of this hypothesis is within reach from the start.")
    return robot


def _advantages(robot: Robot, pairs: np.ndarray) -> np.ndarray:
    gain = robot.counts_after(pairs).values - robot.counts.values[robot.graph.source[pairs]]
    return np.select([robot.optimal[pairs], robot.usable[pairs]], [0, gain @ robot.weights], -np.inf)


def _same_pairs(world: World, wider: World) -> np.ndarray:
    """Each pair's number in `wider`: the same scenario with fewer goals, and so with more states."""
    numbers = {name: state for state, name in enumerate(wider.state_names(range(len(wider.starts))))}
    states = np.array([numbers[name] for name in world.state_names(range(len(world.starts)))])
    source = world.mdp.graph.source
    return np.arange(len(source)) - world.mdp.first_pair[source] + wider.mdp.first_pair[states[source]]
