"""`max_actions` caps the route in every call that chooses one."""

import numpy as np
import pytest

from teachd import presets
from teachd.cache import Cache
from teachd.mdp import routes
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from tests.calls import call

MOST = 4
TILES = presets.load("colored_tiles")
TILES = TILES | {"grid": TILES["grid"] | {"optional": [{"tile": "A", "together": True}]}}
# With a reward for standing still, discounted routes end in loops and not at the goal.
RESTING = {
    "features": ["rest", "mud", "step"],
    "weights": [2, -3, -1],
    "discount": 0.8,
    "grid": {
        "map": ["r.m....", "..m.m.G"],
        "legend": {"G": {"goal": True}, "r": {"step": {"rest": 1}}, "m": {"enter": {"mud": 1}}},
        "step": {"step": 1},
    },
}
DOMAINS = {
    "plain": TILES,
    "discount": TILES | {"discount": 0.9},
    "horizon": TILES | {"discount": 0.9, "horizon": 6},
    "chance": TILES | {"grid": TILES["grid"] | {"slip": 0.3}},
    "loops": RESTING,
}
CASES = [(name, "family") for name in DOMAINS] + [(name, "designed") for name in ("plain", "chance", "loops")]


@pytest.mark.parametrize("name", DOMAINS)
@pytest.mark.parametrize("seed", [0, 5])
def test_lengths_are_those_of_the_runs(name, seed):
    robot = Domain(DomainSchema().load(DOMAINS[name]), Cache()).family()
    taken = [len(robot.route(start, seed).pairs) for start in robot.candidates.tolist()]
    counted = routes.lengths(robot.graph, robot.policy, robot.candidates, robot.horizon, seed, MOST + 1)
    assert max(taken) > MOST
    assert counted.tolist() == np.minimum(taken, MOST + 1).tolist()


@pytest.mark.parametrize(("name", "scenes"), CASES)
@pytest.mark.parametrize(
    "options",
    [
        {"route": "legible", "seed": 3},
        {"search": "optimal"},
        {"counterfactual_scaffolding": False, "length": 6},
    ],
)
def test_curricula(name, scenes, options):
    steps = call("curricula", DOMAINS[name], scenes=scenes, max_actions=MOST, **options)["steps"]
    assert 0 < max(len(step["demonstration"]["actions"]) for step in steps) <= MOST


@pytest.mark.parametrize(("name", "scenes"), CASES)
def test_next_and_tests(name, scenes):
    body = {"scenes": scenes, "max_actions": MOST, "seed": 3}
    shown = call("demonstrations/next", DOMAINS[name], route="legible", **body)["demonstration"]
    key = call("tests/select", DOMAINS[name], count=5, **body)["answer_key"]
    assert key and max(len(route["actions"]) for route in [shown, *key]) <= MOST


@pytest.mark.parametrize(("name", "scenes"), CASES)
def test_lessons_with_their_feedback(name, scenes):
    domain, history, kinds = DOMAINS[name], [], set()
    body = {"scenes": scenes, "max_actions": MOST, "route": "legible"}
    while (
        len(history) < 10
        and (step := call("lessons/next", domain, history=history, **body))["step"] != "finished"
    ):
        kinds.add(step["step"])
        if step["step"] == "ask":
            wrong = step["likeliest_wrong"]
            history.append({"kind": "answer", "scenario": step["test"], "actions": wrong["actions"]})
            history[-1] |= {"states": wrong["states"]} if "states" in wrong else {}
            shown = None
        else:
            shown = step["demonstration"]
            history.append({"kind": "demonstration", "scenario": shown["scenario"]})
        robot, start = Domain(DomainSchema().load(domain), Cache()).situation(history[-1]["scenario"])
        assert len(shown["actions"] if shown else robot.route(start).pairs) <= MOST
    assert {"show", "ask"} <= kinds


def test_a_cap_that_leaves_no_real_choice_is_no_error():
    parcel_only = presets.load("delivery")
    parcel_only = parcel_only | {"grid": parcel_only["grid"] | {"idle_handling": "unavailable"}}
    steps = call("curricula", parcel_only, max_actions=1, scenes="designed")["steps"]
    assert {len(step["demonstration"]["actions"]) for step in steps} <= {1}
