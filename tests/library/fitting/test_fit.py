"""weights/fit, on logs of simulated robots."""

from itertools import product

import numpy as np
import pytest
import scipy

from teachd.fitting.choices import Choices
from teachd.fitting.likelihood import negative_log_likelihood
from teachd.mdp.domain import kind_of
from teachd.mdp.observed import locate
from teachd.schemas.domains import DomainSchema
from tests import shelf
from tests.calls import call, refusal
from tests.library.fitting import robots
from tests.library.fitting.robots import logs, regrets, robot_in, terrain, unweighted

DELIVERY = {"preset": "delivery"}
WHOLE_MAP = {"map": ["#.m.", "#mmm", "G.m."]}


def fit(domain, **observed):
    return call("weights/fit", domain, **observed)


def ranges(result):
    return [(each.get("low", -np.inf), each.get("high", np.inf)) for each in result["trade_offs"]]


def detours(*lengths):
    """From each state a way through one mud, and a way round that is so many steps longer."""
    rows = [
        (f"s{n}", way, "end", counts)
        for n in lengths
        for way, counts in (("through", [1, 1]), ("round", [0, 1 + n]))
    ]
    return unweighted(shelf.table([-1, -1], rows)) | {"features": ["mud", "step"]}


def went(**ways):
    return [{"scenario": {"start": state}, "actions": [way]} for state, way in ways.items()]


def test_a_range_runs_from_the_longest_detour_taken_to_the_shortest_refused():
    result = fit(detours(1, 2, 5, 9), routes=went(s1="round", s2="round", s5="through", s9="through"))
    assert ranges(result) == [(-5, -2)]
    assert -5 < result["weights"][0] < -2
    assert (result["weights"][1], result["unit"], result["agreement"], result["open"]) == (-1, "step", 1, [])
    assert result["trade_offs"][0]["sentence"] == "Where step costs 1, mud costs between 2 and 5."


def test_a_trade_off_seen_from_one_side_is_left_open():
    domain = detours(1, 2) | {"prior": [[0, -1]]}
    result = fit(domain, routes=went(s1="round", s2="round"))
    assert (ranges(result), result["open"]) == ([(-np.inf, -2)], ["mud"])
    assert result["trade_offs"][0]["sentence"] == "Where step costs 1, mud costs at least 2."


def test_without_a_prior_or_a_loop_even_the_sign_of_a_step_may_be_open():
    assert fit(detours(1, 2), routes=went(s1="round", s2="round"))["open"] == ["mud", "step"]


def test_a_feature_that_never_mattered_is_left_open_at_zero():
    scenario = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}
    result = fit(DELIVERY, routes=[{"scenario": scenario, "actions": ["down", "down", "left", "dropoff"]}])
    assert (result["weights"][1], ranges(result)[1], result["open"]) == (0, (-np.inf, np.inf), ["battery"])


def test_one_odd_route_is_listed_and_does_not_make_a_tie():
    routes = 8 * went(s2="round", s5="through") + went(s2="through")
    result = fit(detours(2, 5), routes=routes)
    assert -5 < result["weights"][0] < -2
    assert [(each["route"], each["step"], each["state"]) for each in result["unexplained"]] == [(16, 0, "s2")]
    assert result["unexplained"][0]["loss"] == pytest.approx(
        (-result["weights"][0] - 2) / (1 - result["weights"][0])
    )


def test_a_robot_that_takes_either_way_has_a_tie():
    result = fit(
        detours(1, 3, 5), routes=5 * (went(s1="round", s3="round", s5="through") + went(s3="through"))
    )
    assert (result["weights"], result["agreement"], ranges(result)) == ([-3, -1], 1, [(-3, -3)])


def test_the_gradient_is_that_of_the_likelihood():
    rng = np.random.default_rng(0)
    domain = terrain(rng, [-3, -2, -1], slip=0.1)
    routes = logs([robot_in(domain)], rng, 5)
    choices = Choices(locate(kind_of(DomainSchema().load(domain)), {"routes": routes}), np.zeros((0, 3)))
    point = np.array([-1.3, -0.4, -0.9, -2])
    slope = scipy.optimize.approx_fprime(point, lambda x: negative_log_likelihood(choices, x)[0])
    assert negative_log_likelihood(choices, point)[1] == pytest.approx(slope, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_ranges_are_those_that_planning_for_every_weight_finds(seed):
    rng = np.random.default_rng(seed)
    domain = terrain(rng, robots.random_weights(rng, 3), side=7) | {"prior": (-np.eye(3)).tolist()}
    true = robot_in(domain)
    starts = rng.choice(true.candidates, 12)
    result = fit(unweighted(domain), routes=[robots.logged_route(true, rng, start=int(s)) for s in starts])
    tried = np.array([[*pair, -1] for pair in product(-np.arange(0, 12.1, 0.5), repeat=2)])
    best = np.concatenate(
        [each.plan.values[:, 0] for each in true.plan_under(np.zeros(len(tried), int), tried)]
    )
    fitting = tried[
        (tried @ true.counts.values[starts].T >= best.reshape(len(tried), -1)[:, starts] - 1e-9).all(axis=1)
    ]
    found = np.clip(ranges(result), -12, 0)
    assert found[:, 0] == pytest.approx(fitting.min(axis=0)[:2], abs=0.49)
    assert found[:, 1] == pytest.approx(fitting.max(axis=0)[:2], abs=0.49)


def test_forty_routes_with_wrong_turns_give_optimal_routes_on_other_maps():
    right = []
    for seed in range(6):
        rng = np.random.default_rng(seed)
        weights = robots.random_weights(rng, 3)
        maps = [terrain(rng, weights) for _ in range(8)]
        routes = logs([robot_in(each) for each in maps[:4]], rng)
        result = fit(unweighted(maps[0]), routes=routes)
        assert result["explained"]
        assert all(low <= true <= high for (low, high), true in zip(ranges(result), weights, strict=False))
        grades = call("tests/grade", maps[0] | {"weights": result["weights"]}, answers=routes)["answers"]
        assert [each["route"] for each in result["unexplained"]] == [
            n for n in range(40) if not grades[n]["optimal"]
        ]
        assert result["agreement"] == np.mean([grade["optimal"] for grade in grades])
        right += [regrets(each, result["weights"]) < 1e-9 for each in maps[4:]]
    assert np.concatenate(right).mean() >= 0.95


def test_a_weight_that_pays_is_found():
    result = fit(DELIVERY, routes=logs([robot_in(DELIVERY)], np.random.default_rng(3)))
    assert result["weights"][0] < -2 < 2 < result["weights"][1] < 4


@pytest.mark.parametrize("seed", range(12))
def test_an_optimal_policy_is_explained_in_full(seed):
    domain = shelf.random_table(seed, 2 + seed % 4, 12, chance=seed % 2, discount=(1, 0.9, 0.999)[seed % 3])
    result = fit(unweighted(domain), policy=[{"actions": robots.policy_of(robot_in(domain))}])
    assert (result["agreement"], result["explained"]) == (1, True)


def test_the_units_of_a_feature_change_nothing():
    routes, domain = went(s2="round", s5="through"), detours(2, 5)
    plain = fit(domain, routes=routes)
    for row in domain["tabular"]["instances"][0]["transitions"]:
        row["features"] = [row["features"][0] * 1e6, row["features"][1]]
    scaled = fit(domain, routes=routes)
    assert (scaled["weights"][0], *ranges(scaled)[0]) == pytest.approx(
        (plain["weights"][0] / 1e6, -5e-6, -2e-6)
    )


def test_a_short_run_of_q_learning_gives_its_reward():
    table = robots.q_learning(DELIVERY, WHOLE_MAP, np.random.default_rng(0), episodes=300)
    result = fit(DELIVERY, policy=[{"values": table}])
    assert result["explained"]
    assert result["weights"][0] == pytest.approx(-3, abs=0.1)
    assert result["states_left_out"] > 100
    assert result["trade_offs"][0]["sentence"].endswith("by the Q-table's values.")
    assert "mud" not in result["open"]


def test_nothing_explains_a_random_walk_or_a_random_policy():
    rng = np.random.default_rng(0)
    robot = robot_in(domain := terrain(rng, [-3, -2, -1]))
    policy = {state: str(rng.choice(["up", "down", "left", "right"])) for state in robots.policy_of(robot)}
    for observed in ({"routes": logs([robot], rng, 10, lapse=1)}, {"policy": [{"actions": policy}]}):
        result = fit(domain, **observed)
        assert (result["explained"], result["trade_offs"]) == (False, [])
        assert "by chance" in result["summary"]


def test_nothing_explains_a_robot_that_takes_long_detours_and_refuses_short_ones():
    routes = went(**{f"s{n}": "through" if n < 5 else "round" for n in range(1, 10)})
    assert not fit(detours(*range(1, 10)) | {"prior": [[0, -1]]}, routes=3 * routes)["explained"]


def test_nothing_explains_the_logs_of_two_robots():
    domain = terrain(np.random.default_rng(0), [-1, -1, -1]) | {"prior": [[0, 0, -1]]}
    domain["grid"]["map"] = ["..mmm..", ".#####.", ".#####G", ".#####.", "..ccc.."]
    robots_logged = [robot_in(domain | {"weights": weights}) for weights in ([-9, -0.1, -1], [-0.1, -9, -1])]
    starts = [
        robots_logged[0].world.find(
            {"map": domain["grid"]["map"], "agent": [0, y], "items": {}, "carrying": []}
        )[0]
        for y in (0, 1, 3, 4)
    ]
    rng = np.random.default_rng(0)
    routes = [robots.logged_route(robot, rng, start=start) for robot in robots_logged for start in 3 * starts]
    assert not fit(domain, routes=routes)["explained"]


def test_nothing_explains_a_robot_that_shuns_what_no_feature_counts():
    domain = terrain(np.random.default_rng(0), [-1, -20, -1])
    domain["grid"]["map"] = [".......", "...c...", "...c..G", "...c..m"]
    routes = logs([robot_in(domain)], np.random.default_rng(0), 60, wrong_share=0)
    domain["grid"]["legend"]["c"] = {}
    result = fit(domain, routes=routes)
    assert not result["explained"]
    assert "same costly detours" in result["summary"]


@pytest.mark.parametrize(
    ("observed", "message"),
    [
        ({}, "/routes: Give at least one route"),
        ({"routes": [{"actions": ["round"]}]}, "/routes/0/scenario: Required"),
        (
            {"routes": went(s2="round", s7="round")},
            "/routes/1/scenario/start: The instance has no state 's7'",
        ),
        ({"routes": went(s2="over")}, "/routes/0/actions/0: Action 0 ('over') is not on offer"),
        ({"routes": [{"poses": [[0, 0], [1, 1]]}]}, "/routes/0/poses: Poses need a grid with a `resolution`"),
        ({"policy": [{"actions": {"S2": "round"}}]}, "/policy/0/actions: None of these is a state"),
        (
            {"policy": [{"values": {"s2": {"over": 1}}}]},
            "/policy/0/values/s2: The domain has no action 'over'",
        ),
        ({"policy": [{"values": {"s2": {"round": 0, "through": 0}}}]}, ": The robot never chose"),
    ],
)
def test_a_fault_in_the_logs_is_named(observed, message):
    assert refusal("weights/fit", detours(2, 5), **observed).startswith(message)


def test_a_prior_that_allows_only_paying_loops_is_refused():
    domain = terrain(np.random.default_rng(0), [-2, -1])
    routes = logs([robot_in(domain)], np.random.default_rng(0), 5)
    assert refusal("weights/fit", domain | {"prior": [[0, 1]]}, routes=routes).startswith(
        "/domain/prior: No weights"
    )
