"""Random tabular domains, with loops, chance, priors and goals of a hypothesis's own."""

import math
import random

import pytest

from tests.calls import call
from tests.library.showing import oracle
from tests.shelf import table

STATES, TERMINALS = ["a", "b", "c", "d"], ["end", "exit"]
OPTIONS = {"temperature": 0.7, "alpha": 2.5, "max_length": 4, "min_probability": 0.004}


class Case:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.discount = (0.8, 1)[seed % 2]
        self.rows = [
            row for state in [*STATES, "exit"] for row in self._rows(rng, state, chance=seed % 4 > 1)
        ]
        self.hypotheses = [
            {
                "name": name,
                "weights": [-rng.uniform(0.2, 2), -rng.uniform(0.2, 2)],
                "prior": rng.uniform(1, 4),
            }
            for name in "pqr"
        ]
        self.hypotheses[2]["goals"] = ["end"]
        self.priors = [hypothesis["prior"] for hypothesis in self.hypotheses]
        listed = [(*row[:3], list(row[3]), row[4]) for row in self.rows]
        self.domain = table([-1, -1], listed, terminals=TERMINALS, discount=self.discount)
        self.request = {"scenario": {"start": "a"}, "hypotheses": self.hypotheses, **OPTIONS}
        self.policies = [oracle.softmax(self.worth(each), OPTIONS["temperature"]) for each in self.hypotheses]
        self.every = list(oracle.all_routes(self.rows, TERMINALS, "a", OPTIONS["max_length"] + 1))
        self.routes = [
            route
            for route in self.every
            if len(route) <= OPTIONS["max_length"] and max(self.doing(route)) > OPTIONS["min_probability"]
        ]
        self.showing = [self._showing(target) for target in range(3)]

    def _rows(self, rng, state, chance):
        yield state, "quit", "end", (2, 2), 1
        for action in ("left", "right"):
            shares = (0.75, 0.25) if chance else (1,)
            for after, share in zip(rng.sample([*STATES, "exit"], 2), shares, strict=False):
                yield state, action, after, (rng.randint(0, 2), 1), share

    def worth(self, hypothesis):
        goals = hypothesis.get("goals", TERMINALS)
        return oracle.action_values(self.rows, goals, hypothesis["weights"], self.discount)

    def doing(self, route):
        return [oracle.probability(policy, route) for policy in self.policies]

    def observing(self, route):
        return oracle.posterior(self.doing(route), self.priors)

    def _showing(self, target):
        merits = {j: oracle.luck(j) * self.observing(j)[target] ** OPTIONS["alpha"] for j in self.routes}
        return oracle.normalised(merits)

    def begins(self, route):
        return [sum(p for j, p in shown.items() if j[: len(route)] == route) for shown in self.showing]


@pytest.fixture(params=range(8))
def case(request):
    return Case(request.param)


def as_request(route):
    return {"actions": [row[1] for row in route], "states": ["a", *(row[2] for row in route)]}


def assert_close(found, expected):
    assert found == (None if expected is None else pytest.approx(expected, rel=1e-8))


def assert_logs(found, probabilities):
    assert_close([0 if log is None else math.exp(log) for log in found], probabilities)


def test_choose(case):
    result = call("showing/choose", case.domain, target="q", count=1_000, **case.request)
    found = {(*route["actions"], *route["states"]): route for route in result["trajectories"]}
    assert result["considered"] == len(found) == len(case.routes)
    best = max(case.worth(case.hypotheses[1])["a"].values())
    for route in case.routes:
        given = found[(*as_request(route)["actions"], *as_request(route)["states"])]
        expected = [case.doing(route)[1], case.observing(route)[1], case.showing[1][route]]
        assert_close([given["p_doing"], given["p_observing"], given["p_showing"]], expected)
        assert given["reward"] + given["reward_given_up"] == pytest.approx(best)
    showing = [route["p_showing"] for route in result["trajectories"]]
    assert showing == sorted(showing, reverse=True)


def test_observe(case):
    rng = random.Random(0)
    seen = [*rng.choices(case.routes, k=8), *(j[: rng.randint(0, 5)] for j in rng.choices(case.every, k=16))]
    result = call(
        "showing/observe", case.domain, routes=[as_request(route) for route in seen], **case.request
    )
    stepwise = [oracle.stepwise(shown, case.policies[0]) for shown in case.showing]
    for route, reading in zip(seen, result["routes"], strict=True):
        assert reading["finished"] == (route in case.every)
        assert_logs(reading["log_p_doing"], case.doing(route))
        assert_logs(reading["log_p_showing"], case.begins(route))
        assert_logs(reading["log_p_showing_stepwise"], [oracle.probability(each, route) for each in stepwise])
        for step in range(len(route) + 1):
            assert_close(reading["posterior_by_step"][step], case.observing(route[:step]))
            aware = oracle.posterior(case.begins(route[:step]), case.priors)
            assert_close(reading["aware_posterior_by_step"][step], aware)
        assert reading["posterior"] == reading["posterior_by_step"][-1]
