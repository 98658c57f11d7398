"""The most legible of the robot's equal routes, against a brute force over all of them."""

import numpy as np
import pytest

from teachd.belief.revision import belief_of
from teachd.cache import Cache
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from teachd.showing import legible
from tests.calls import PRESETS, call
from tests.library.showing import oracle

# Every weight is a cost, so no loop pays.
COSTS = belief_of(-np.eye(3))


def situation(rows, **grid):
    legend = {"G": {"goal": True}, "m": {"enter": {"mud": 1}}, "s": {"enter": {"sand": 1}}}
    spec = {
        "features": ["mud", "sand", "action"],
        "weights": [-3, -0.5, -1],
        "grid": {"map": rows, "legend": legend, "agent": [0, 0], "step": {"action": 1}, **grid},
    }
    return Domain(DomainSchema().load(spec), Cache()).situation({})


def scattered(size, seed, share):
    cells = np.random.default_rng(seed).choice([".", "m", "s"], (size, size), p=[1 - 2 * share, share, share])
    cells[0, 0], cells[-1, -1] = ".", "G"
    return ["".join(row) for row in cells]


def counts(robot, route):
    return robot.features[route.pairs].sum(axis=0).tolist()


def rows_of(robot):
    """With each pair's number for its action."""
    steps = zip(
        robot.graph.source.tolist(), robot.graph.target.tolist(), robot.features.tolist(), strict=True
    )
    return [(state, pair, after, features, 1) for pair, (state, after, features) in enumerate(steps)]


def odds_against_truth(robot, start, monkeypatch):
    """For the pairs of each shortest route with the robot's counts."""
    monkeypatch.setattr(legible, "MOST_DRAWS", 8)
    plain, rows = robot.route(start), rows_of(robot)
    terminals = set(np.flatnonzero(robot.world.mdp.terminal).tolist())
    truth = robot.weights / np.linalg.norm(robot.weights)
    temperature = legible.TEMPERATURE * -(counts(robot, plain) @ truth) / len(plain.pairs)
    true_policy, *others = (
        oracle.softmax(oracle.action_values(rows, terminals, weights.tolist(), 1), temperature)
        for weights in (truth, *legible.draws_for(robot, start, COSTS, 0))
    )
    return {
        tuple(row[1] for row in route): sum(oracle.probability(other, route) for other in others)
        / oracle.probability(true_policy, route)
        for route in oracle.all_routes(rows, terminals, start, len(plain.pairs))
        if np.sum([row[3] for row in route], axis=0).tolist() == counts(robot, plain)
    }


@pytest.mark.parametrize("seed", [1, 2, 5, 6, 7])
def test_no_equal_route_reads_better(seed, monkeypatch):
    robot, start = situation(scattered(4, seed, 0.12), blocked_moves="unavailable")
    odds = odds_against_truth(robot, start, monkeypatch)
    route = legible.legible_route(robot, start, COSTS, 0)
    assert odds[tuple(route.pairs)] == pytest.approx(min(odds.values()))
    assert route.states == [start, *robot.graph.target[route.pairs]]


def test_astronomically_many_tied_routes():
    robot, start = situation(scattered(30, 0, 0.03))
    route, plain = legible.legible_route(robot, start, COSTS, 0), robot.route(start)
    assert route != plain
    assert counts(robot, route) == counts(robot, plain)
    assert robot.world.mdp.terminal[route.states[-1]]
    assert route == legible.legible_route(robot, start, COSTS, 0)


def test_under_chance_the_route_is_the_plain_one():
    robot, start = situation(scattered(4, 0, 0.1), slip=0.2)
    assert legible.legible_route(robot, start, COSTS, 3) == robot.route(start, 3)


def test_a_learner_for_whom_every_loop_pays_gets_the_plain_route():
    robot, start = situation(scattered(4, 0, 0.1))
    assert legible.legible_route(robot, start, belief_of(np.eye(3)), 0) == robot.route(start)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("counterfactuals", ["exact", "one_step"])
def test_a_legible_curriculum_teaches_the_same_by_optimal_routes(preset, counterfactuals):
    plain, shown = (
        call("curricula", preset, route=route, counterfactuals=counterfactuals)["steps"]
        for route in ("plain", "legible")
    )
    assert [step["belief"] for step in shown] == [step["belief"] for step in plain]
    answers = [{key: step["demonstration"][key] for key in ("scenario", "actions")} for step in shown]
    for graded, step in zip(call("tests/grade", preset, answers=answers)["answers"], plain, strict=True):
        assert graded["optimal"]
        assert graded["answer"]["feature_counts"] == step["demonstration"]["feature_counts"]
