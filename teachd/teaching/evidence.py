"""What demonstrations, answers and stated constraints tell about a learner's weights."""

from typing import Any, NamedTuple

import numpy as np

from teachd import progress
from teachd.belief.belief import Belief
from teachd.belief.constraints import touches
from teachd.belief.revision import has_area
from teachd.cache import digest
from teachd.errors import InputError, within, within_each
from teachd.mdp import routes
from teachd.mdp.domain import Domain, Situation, by_robot
from teachd.teaching import grading
from teachd.teaching.knowledge import Evidence, Knowledge
from teachd.teaching.models import EXACT, ONE_STEP, CounterfactualModel

Observation = dict[str, Any]


class _Reading(NamedTuple):
    """Evidence whose rows are None where they are those of the robot's own demonstration."""

    rows: np.ndarray | None
    is_answer: bool
    slipped: bool


def starting_knowledge(domain: Domain, belief: Belief, rows: np.ndarray | None = None) -> Knowledge:
    """What a learner with this belief knows. `rows` are its constraints, if there are idle ones to keep."""
    prior = np.array(domain.spec["prior"], dtype=float).reshape(-1, len(domain.features))
    prior = prior[prior.any(axis=1)]
    return Knowledge.of(belief.rows if rows is None else rows, prior[~belief.cuts(prior)], domain.weights)


def conveyed(
    model: CounterfactualModel, situation: Situation, observation: Observation, belief: Belief | None
) -> Evidence:
    """What a demonstration or an answer stands for. Only a model that draws learners needs the belief."""
    robot, start = situation
    reading = _read(model, situation, observation, belief)
    rows = model.cones(robot, np.array([start]), belief).rows if reading.rows is None else reading.rows
    return Evidence(rows, reading.is_answer, reading.slipped)


def _read(
    model: CounterfactualModel, situation: Situation, observation: Observation, belief: Belief | None
) -> _Reading:
    robot, start = situation
    is_answer = observation["kind"] == "answer"
    if "actions" not in observation or _is_robots_run(model, situation, observation):
        return _Reading(None, is_answer, False)
    verdict = grading.judge(robot, start, observation)
    if verdict.status == grading.IMPOSSIBLE:
        raise InputError(verdict.detail, "actions", len(verdict.route.pairs))
    if verdict.status == grading.UNFINISHED:
        raise InputError(f"The route is unfinished. {verdict.detail}", "actions")
    meant, slipped = verdict.meant, bool(verdict.slips)
    if verdict.status == grading.SUBOPTIMAL and not is_answer:
        raise InputError(
            f"A demonstration must be optimal, and these actions are not. {verdict.detail}", "actions"
        )
    if meant.status == grading.SUBOPTIMAL:
        return _Reading(-meant.missed[None], is_answer, slipped)
    if not meant.route.pairs:
        return _Reading(meant.missed[None], is_answer, slipped)
    if not grading.is_finished(robot, meant.route):
        # Its slips used up some of its steps, so it shows only the choices that it came to.
        model = CounterfactualModel(ONE_STEP, seed=model.seed)
    if model.applying_to(robot, meant.route).name == EXACT and not meant.missed.any():
        # An exact cone follows from a route's counts alone.
        return _Reading(None, is_answer, slipped)
    rows = model.rows_of_route(robot, meant.route, belief)
    if (tied := touches(rows, robot.weights)).any() and not has_area(rows):
        # A route midway between two tied ones is best on the tie alone, which has no area.
        rows = rows[~tied]
    return _Reading(rows, is_answer, slipped)


def _is_robots_run(model: CounterfactualModel, situation: Situation, observation: Observation) -> bool:
    """So a demonstration can be sent back with its actions alone, also where chance decides."""
    robot, start = situation
    if "states" in observation or (observation["kind"] == "answer" and robot.graph.chances is not None):
        return False
    return routes.action_names(robot.world, robot.route(start, model.seed)) == observation["actions"]


def update(
    domain: Domain, model: CounterfactualModel, knowledge: Knowledge, observations: list[Observation]
) -> tuple[Knowledge, list[Evidence]]:
    """The knowledge after the observations, and what each of them stood for."""
    places = [index for index, observation in enumerate(observations) if "scenario" in observation]
    with within_each("observations", "scenario", indexes=places):
        situations = dict(
            zip(places, domain.situations([observations[at]["scenario"] for at in places]), strict=True)
        )
    found = {
        index: Evidence(np.array([observation["constraint"]], dtype=float))
        for index, observation in enumerate(observations)
        if index not in situations
    }
    if model.draws_learners:
        _gather_in_turn(domain, model, knowledge, observations, situations, found)
    else:
        _gather_together(model, observations, situations, found)
    evidence = [found[index] for index in range(len(observations))]
    return knowledge.learning(*evidence), evidence


def _gather_in_turn(
    domain: Domain,
    model: CounterfactualModel,
    knowledge: Knowledge,
    observations: list[Observation],
    situations: dict[int, Situation],
    found: dict[int, Evidence],
) -> None:
    """Fill in `found`, drawing each observation's learners from the belief that those before it leave."""
    learned = 0
    for index, situation in situations.items():
        progress.report(index / len(observations))
        with within("observations", index):
            observation = observations[index]
            if _is_wrong(situation, observation):
                found[index] = conveyed(model, situation, observation, None)
                continue
            knowledge, learned = knowledge.learning(*map(found.__getitem__, range(learned, index))), index
            found[index] = conveyed(model, situation, observation, knowledge.belief(model.seed, domain.cache))


def _is_wrong(situation: Situation, observation: Observation) -> bool:
    """Whether it is an answer whose evidence is its mistake, which is the same for any belief."""
    return (
        observation["kind"] == "answer"
        and grading.judge(*situation, observation).meant.status != grading.OPTIMAL
    )


def _gather_together(
    model: CounterfactualModel,
    observations: list[Observation],
    situations: dict[int, Situation],
    found: dict[int, Evidence],
) -> None:
    """Fill in `found`. Equal observations are read once, and the robot's own routes all in one go."""
    read: dict[str, _Reading] = {}
    plain: list[tuple[int, _Reading]] = []
    for index, situation in situations.items():
        progress.report(index / len(observations))
        if (key := digest(observations[index])) not in read:
            with within("observations", index):
                read[key] = _read(model, situation, observations[index], None)
        if (rows := read[key].rows) is None:
            plain.append((index, read[key]))
        else:
            found[index] = Evidence(rows, read[key].is_answer, read[key].slipped)
    for robot, starts, places in by_robot([situations[index] for index, _ in plain]):
        cones = model.cones(robot, starts, None)
        for place, cone in zip(places, cones.index, strict=True):
            index, reading = plain[place]
            found[index] = Evidence(cones.rows_of(cone), reading.is_answer, reading.slipped)
