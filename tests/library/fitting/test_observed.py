"""A robot that is not quite optimal is shown only where it does what its weights say."""

import numpy as np
import pytest

from teachd.cache import Cache
from teachd.local import run
from teachd.mdp.domain import Domain
from teachd.mdp.routes import as_json
from teachd.schemas.domains import DomainSchema
from tests import shelf
from tests.calls import call, refusal
from tests.library.fitting import robots

DELIVERY = {"preset": "delivery"}


def shown_and_asked(domain):
    """The routes of a curriculum, of the answers to its tests, and of a lesson's demonstrations."""
    routes = [step["demonstration"] for step in call("curricula", domain)["steps"]]
    asked = [test["scenario"] for test in call("tests/select", domain, count=3)["tests"]]
    history = []
    while (step := call("lessons/next", domain, history=history))["step"] != "finished":
        if step["step"] == "ask":
            asked.append(scenario := step["test"])
            history.append(
                {"kind": "answer", "scenario": scenario, "actions": own_route(domain, scenario)["actions"]}
            )
        else:
            routes.append(step["demonstration"])
            history.append({"kind": "demonstration", "scenario": step["demonstration"]["scenario"]})
    return routes + [own_route(domain, scenario) for scenario in asked]


def own_route(domain, scenario):
    """The robot's route in a world that is built for this scenario alone."""
    robot, start = Domain(DomainSchema().load(domain), Cache()).situation(scenario)
    return as_json(robot.world, robot.route(start), robot.counts.values[start])


def test_a_lesson_from_a_q_table_shows_only_its_greedy_routes():
    table = robots.q_learning(DELIVERY, {}, np.random.default_rng(0), episodes=600)
    observed = {"policy": [{"values": table}]}
    domain = DELIVERY | {"weights": run("weights/fit", {"domain": DELIVERY, **observed})["weights"]}

    def greedy(route):
        rows = [table.get(state, {None: 0}) for state in route["states"][:-1]]
        return route["actions"] == [max(row, key=row.get) for row in rows]

    routes = shown_and_asked(domain | {"observed": observed})
    assert routes
    assert all(map(greedy, routes))
    assert not all(greedy(step["demonstration"]) for step in call("curricula", domain)["steps"])


@pytest.mark.parametrize("grid", [{}, {"slip": 0.1}])
def test_no_route_passes_a_state_where_the_policy_errs(grid):
    rng = np.random.default_rng(1)
    domain = robots.terrain(rng, [-3.3, -1.7, -1], side=7, **grid)
    policy = robots.policy_of(robots.robot_in(domain))
    for step in call("curricula", domain)["steps"]:
        state, action = (step["demonstration"][part][0] for part in ("states", "actions"))
        policy[state] = "up" if action != "up" else "down"
    domain |= {"observed": {"policy": [{"actions": policy}]}}
    steps = call("curricula", domain)["steps"]
    assert steps
    for route in (step["demonstration"] for step in steps):
        assert route["actions"] == [policy[state] for state in route["states"][:-1]]


@pytest.mark.parametrize(
    "actions", [["right", "down", "down"], ["down", "right", "down"], ["down", "down", "right"]]
)
def test_of_equal_routes_the_logged_one_is_shown_and_is_the_robots_own(actions):
    domain = robots.terrain(np.random.default_rng(0), [-3, -1])
    domain["grid"]["map"] = ["..m", "..m", ".Gm"]
    domain["observed"] = {"routes": [{"scenario": {"agent": [0, 0]}, "actions": actions}]}
    shown = call("demonstrations/next", domain)["demonstration"]["actions"]
    assert shown == actions[-len(shown) :]
    assert own_route(domain, {"agent": [0, 0]})["actions"] == actions


def test_a_robot_that_circles_among_free_steps_is_not_shown_doing_so():
    rows = [(a, "over", b, [0, 0]) for a, b in ("ab", "ba")] + [(s, "out", "end", [0, 1]) for s in "abc"]
    domain = shelf.table([-3, -1], [*rows, ("c", "mud", "end", [1, 0])])
    domain["observed"] = {"policy": [{"actions": {"a": "over", "b": "over", "c": "out"}}]}
    assert [step["demonstration"]["states"] for step in call("curricula", domain)["steps"]] == [["c", "end"]]


def test_what_cannot_keep_to_the_robot_is_refused():
    observed = {"routes": robots.logs([robots.robot_in(DELIVERY)], np.random.default_rng(0), 5)}
    for option in ({"scenes": "designed"}, {"route": "legible"}):
        assert "only routes that the real robot" in refusal(
            "curricula", DELIVERY | {"observed": observed}, **option
        )
    wrong = shelf.YARD | {"observed": {"policy": [{"actions": {"s": "a0"}}]}}
    assert refusal("curricula", wrong).startswith("/domain/observed: From none of the domain's starts")
    unknown = shelf.YARD | {"observed": {"policy": [{"actions": {"s": "a7"}}]}}
    assert refusal("curricula", unknown).startswith(
        "/domain/observed/policy/0/actions/s: The domain has no action"
    )
