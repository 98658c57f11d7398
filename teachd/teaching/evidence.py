"""Updating a belief with demonstrations, answers and plain constraints. The newest evidence wins."""

from typing import Any, NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.constraints import tidy, touches
from teachd.belief.revision import belief_of, has_area, to_drop
from teachd.cache import Cache
from teachd.errors import InputError, within, within_each
from teachd.mdp import routes
from teachd.mdp.domain import Domain, Situation, by_robot
from teachd.teaching import grading
from teachd.teaching.gains import false_rows
from teachd.teaching.models import CounterfactualModel

Observation = dict[str, Any]


class Knowledge(NamedTuple):
    """Every constraint that stands, oldest first. An idle one counts again when a tighter one is dropped."""

    rows: np.ndarray
    dropped: np.ndarray

    def belief(self, seed: int, cache: Cache) -> Belief:
        belief = belief_of(self.rows, seed, cache)
        assert belief is not None
        return belief

    def learning(self, new: np.ndarray, weights: np.ndarray) -> "Knowledge":
        new = tidy(new)
        rows = _latest(np.vstack([self.rows, new]))
        if has_area(rows):
            return self._replace(rows=rows)
        old = rows[: len(rows) - len(_latest(new))]
        drop = to_drop(old, new, dear=~false_rows(old, weights))
        return Knowledge(np.vstack([old[~drop], _latest(new)]), np.vstack([self.dropped, old[drop]]))


def _latest(rows: np.ndarray) -> np.ndarray:
    """Each row once, where it stands last."""
    return np.array(list(dict.fromkeys(map(tuple, rows[::-1].tolist())))[::-1]).reshape(-1, rows.shape[1])


def knowledge_of(rows: np.ndarray) -> Knowledge:
    return Knowledge(_latest(tidy(rows)), rows[:0])


def locate(domain: Domain, observations: list[Observation]) -> dict[int, Situation]:
    """The situations of the observations that have one."""
    places = [index for index, observation in enumerate(observations) if "scenario" in observation]
    with within_each("observations", "scenario", indexes=places):
        situations = domain.situations([observations[index]["scenario"] for index in places])
    return dict(zip(places, situations, strict=True))


def conveyed(
    model: CounterfactualModel, situation: Situation, observation: Observation, belief: Belief | None
) -> np.ndarray:
    """The constraints that a demonstration or an answer stands for."""
    robot, start = situation
    if "actions" not in observation or _is_robots_run(model, situation, observation):
        return model.cones(robot, np.array([start]), belief).rows
    verdict = grading.judge(robot, start, observation)
    if verdict.status == grading.IMPOSSIBLE:
        raise InputError(verdict.detail, "actions", len(verdict.route.pairs))
    if verdict.status == grading.UNFINISHED:
        raise InputError(f"The route is unfinished. {verdict.detail}", "actions")
    if verdict.status == grading.SUBOPTIMAL:
        if observation["kind"] == "demonstration":
            raise InputError(
                f"A demonstration must be optimal, and these actions are not. {verdict.detail}", "actions"
            )
        return -verdict.missed[None]
    rows = model.rows_of_route(robot, verdict.route, belief)
    # A route midway between two tied ones is best on the tie alone, which has no area.
    return rows if has_area(rows) else rows[~touches(rows, robot.weights)]


def _is_robots_run(model: CounterfactualModel, situation: Situation, observation: Observation) -> bool:
    """So a demonstration can be sent back with its actions alone, also where chance decides."""
    robot, start = situation
    if observation["kind"] != "demonstration" or "states" in observation:
        return False
    return routes.action_names(robot.world, robot.route(start, model.seed)) == observation["actions"]


def update(
    domain: Domain, model: CounterfactualModel, knowledge: Knowledge, observations: list[Observation]
) -> Knowledge:
    situations = locate(domain, observations)
    known = {} if model.draws_learners else _plain_demonstrations(model, situations, observations)

    def rows_of(index: int, belief: Belief | None) -> np.ndarray:
        progress.report(index / len(observations))
        if "constraint" in observations[index]:
            return np.array([observations[index]["constraint"]])
        with within("observations", index):
            return (
                known[index]
                if index in known
                else conveyed(model, situations[index], observations[index], belief)
            )

    if not model.draws_learners:
        return _learn_in_order(
            knowledge, [rows_of(index, None) for index in range(len(observations))], domain.weights
        )
    for index in range(len(observations)):
        belief = knowledge.belief(model.seed, domain.cache) if index in situations else None
        knowledge = knowledge.learning(rows_of(index, belief), domain.weights)
    return knowledge


def _learn_in_order(knowledge: Knowledge, evidence: list[np.ndarray], weights: np.ndarray) -> Knowledge:
    """Evidence that fits is taken whole; halving finds the places where it does not."""
    if len(evidence) <= 1:
        return knowledge.learning(evidence[0], weights) if evidence else knowledge
    progress.report(0)
    rows = _latest(np.vstack([knowledge.rows, tidy(np.vstack(evidence))]))
    if has_area(rows):
        return knowledge._replace(rows=rows)
    half = len(evidence) // 2
    return _learn_in_order(_learn_in_order(knowledge, evidence[:half], weights), evidence[half:], weights)


def _plain_demonstrations(
    model: CounterfactualModel, situations: dict[int, Situation], observations: list[Observation]
) -> dict[int, np.ndarray]:
    """Their rows, computed together."""
    plain = [index for index in situations if "actions" not in observations[index]]
    known: dict[int, np.ndarray] = {}
    for robot, starts, places in by_robot([situations[index] for index in plain]):
        cones = model.cones(robot, starts, None)
        known |= {plain[place]: cones.rows_of(cone) for place, cone in zip(places, cones.index, strict=True)}
    return known
