"""Choosing a route that shows, and reading routes as an observer would."""

from itertools import pairwise
from typing import Any

import numpy as np

from teachd import limits
from teachd.cache import Cache
from teachd.errors import InputError, within
from teachd.mdp import routes
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.showing import doing
from teachd.showing.demonstrator import Demonstrator, likelihoods, observing
from teachd.showing.log_space import shares
from teachd.showing.route_set import route_set
from teachd.showing.runs import Runs
from teachd.showing.valued_scenario import ValuedScenario, hypothetical_robot, playable, value_scenario

Json = dict[str, Any]


class _Observer:
    """A request's hypotheses and planner in its scenario, and the options that have taken effect."""

    def __init__(self, request: Json, cache: Cache) -> None:
        self.request = request
        self.domain = domain = Domain(request["domain"], cache)
        self.place = ("hypotheses",) if "hypotheses" in request else ("domain", "hypotheses")
        self.hypotheses = request.get("hypotheses") or request["domain"]["hypotheses"]
        self.names = [hypothesis["name"] for hypothesis in self.hypotheses]
        self.prior = shares(np.log([hypothesis.get("prior", 1) for hypothesis in self.hypotheses]), axis=0)
        with within("scenario"):
            scenario = cache.get(playable, domain, request["scenario"])
        with within(*self.place):
            self.valued = cache.get(value_scenario, domain, scenario, self.hypotheses)
        self.graph = self.valued.world.mdp.graph
        self.options: Json = {}
        self.policy = self._policy(self.valued.advantages, self.graph.source)

    def _policy(self, advantages: np.ndarray, source: np.ndarray) -> np.ndarray:
        if "epsilon" in self.request:
            return doing.epsilon_greedy(advantages, source, self.option("epsilon"))
        return doing.softmax(advantages, source, self.option("temperature"))

    def option(self, name: str, default: Any = None) -> Any:
        """An option's value, noted as having taken effect."""
        return self.options.setdefault(name, self.request.get(name, default))

    def demonstrator(self) -> Demonstrator:
        max_length = self.option("max_length", min(self.valued.longest_plan, limits.SHOWN_LENGTH))
        considered = route_set(self.valued, self.policy, max_length, self.option("min_probability"))
        return Demonstrator.of(self.graph, considered, self.prior, self.option("alpha"))

    def summary(self) -> Json:
        return {"scenario": self.valued.scenario, "hypotheses": self.names, "options": self.options}


def choose(request: Json, cache: Cache) -> Json:
    observer = _Observer(request, cache)
    valued, target = observer.valued, observer.names.index(request["target"])
    with within(*observer.place, target):
        robot = hypothetical_robot(observer.domain, valued.world, valued.start, observer.hypotheses[target])
    demonstrator = observer.demonstrator()
    showing = demonstrator.showing[:, target]
    best = np.argsort(-showing, kind="stable")[: observer.option("count")]
    if not len(best := best[np.isfinite(showing[best])]):
        raise InputError("The target takes none of the routes considered. Raise `max_length`.", "max_length")
    plain = robot.route(valued.start)
    listed = [plain, *(demonstrator.runs.route(index, valued.start) for index in best)]
    plain_showing = demonstrator.likelihoods(Runs.of([plain]))[-1, target]
    trajectories = _trajectories(observer, robot, target, listed, np.append(plain_showing, showing[best]))
    return observer.summary() | {
        "target": request["target"],
        "considered": len(showing),
        "trajectories": trajectories[1:],
        "plain": trajectories[0],
    }


def _trajectories(
    observer: _Observer, robot: Robot, target: int, listed: list[Route], showing: np.ndarray
) -> list[Json]:
    runs = _checked_runs(observer, listed, "count")
    done = likelihoods(observer.graph, observer.policy, runs)[runs.beginnings[1:] - 1]
    posteriors = np.exp(observing(done, observer.prior))
    return [
        _with_rewards(robot, route)
        | {
            "p_doing": float(np.exp(done[index, target])),
            "p_observing": posteriors.item(index, target),
            "p_showing": float(np.exp(showing[index])),
            "posterior": posteriors[index].tolist(),
        }
        for index, route in enumerate(listed)
    ]


def _with_rewards(robot: Robot, route: Route) -> Json:
    counts = routes.discounted_sum(robot.graph, robot.features[route.pairs])
    # A route cut off by the horizon is credited with the best that could follow.
    best, rest = robot.counts.values[[route.states[0], route.states[-1]]]
    lost = best - counts - robot.graph.discount ** len(route.pairs) * rest
    certainly_best = robot.graph.chances is None and robot.optimal[route.pairs].all()
    return {
        **routes.as_json(robot.world, route, counts),
        **({} if route.loop_start is None else {"loop_start": route.loop_start}),
        "reward": float(counts @ robot.weights),
        "reward_given_up": 0.0 if certainly_best else float(lost @ robot.weights),
    }


def observe(request: Json, cache: Cache) -> Json:
    observer, single = _Observer(request, cache), "actions" in request
    followed = []
    for index, given in enumerate([request] if single else request["routes"]):
        with within() if single else within("routes", index):
            followed.append(_follow(observer.valued, given))
    runs = _checked_runs(observer, followed, "actions" if single else "routes")
    columns = {"finished": [_is_finished(observer.valued, route) for route in followed]}
    columns |= _reading(
        observer, runs, likelihoods(observer.graph, observer.policy, runs), "posterior", "doing"
    )
    totals = {}
    if "alpha" in request:
        demonstrator = observer.demonstrator()
        columns |= _reading(observer, runs, demonstrator.likelihoods(runs), "aware_posterior", "showing")
        stepwise = likelihoods(observer.graph, demonstrator.policy(), runs)
        columns["log_p_showing_stepwise"] = _last_logs(stepwise, runs)
        totals["considered"] = len(demonstrator.showing)
    readings = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return (readings[0] if single else {"routes": readings}) | totals | observer.summary()


def _follow(valued: ValuedScenario, given: Json) -> Route:
    route = routes.follow(valued.world, valued.start, given["actions"], given.get("states"))
    if len(route.pairs) < len(given["actions"]):
        detail = routes.why_impossible(valued.world, route, given["actions"])
        raise InputError(detail, "actions", len(route.pairs))
    return route


def _is_finished(valued: ValuedScenario, route: Route) -> bool:
    return bool(valued.world.mdp.terminal[route.states[-1]]) or len(route.pairs) == valued.horizon


def _checked_runs(observer: _Observer, listed: list[Route], place: str) -> Runs:
    runs = Runs.of(listed)
    if (size := runs.beginnings[-1] * len(observer.names)) > limits.POSTERIORS:
        detail = f"Steps times hypotheses make {size:,}; the limit for one call is {limits.POSTERIORS:,}."
        raise InputError(detail, place)
    return runs


def _reading(
    observer: _Observer, runs: Runs, table: np.ndarray, posterior: str, manner: str
) -> dict[str, list]:
    """What an observer makes of each run, who gives its beginnings the log likelihoods in the table."""
    rows = np.exp(observing(table, observer.prior)).tolist()
    steps = [row if any(row) else None for row in rows]
    by_run = [steps[first:last] for first, last in pairwise(runs.beginnings.tolist())]
    return {
        posterior: [run[-1] for run in by_run],
        f"{posterior}_by_step": by_run,
        f"log_p_{manner}": _last_logs(table, runs),
    }


def _last_logs(table: np.ndarray, runs: Runs) -> list:
    """JSON has no minus infinity, so a probability of zero is null."""
    last = table[runs.beginnings[1:] - 1]
    return np.where(np.isneginf(last), np.array(None), last).tolist()
