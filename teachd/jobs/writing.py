"""From the objects of the mathematics to plain JSON."""

from functools import cache
from typing import Any

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, in_order, tidy
from teachd.jobs import explaining
from teachd.jobs.explaining import Told, told, vocabulary
from teachd.mdp.chains import Counts, difference
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route, plain_numbers
from teachd.mdp.world import Scenario
from teachd.showing.legible import legible_route
from teachd.teaching import gains, grading
from teachd.teaching.alignment import align, nearest_optimal
from teachd.teaching.counterfactuals import Counterfactual, counterfactuals
from teachd.teaching.models import EXACT, CounterfactualModel
from teachd.teaching.teacher import Step, Teacher
from teachd.teaching.unteachable import blind_directions
from teachd.words import constraints as trade_offs
from teachd.words.constraints import sentence, why_blind
from teachd.words.explanations import Explainer, action_summary

Json = dict[str, Any]


def rows(constraints: np.ndarray) -> list[list[float]]:
    return [plain_numbers(row) for row in constraints]


def cone(constraints: np.ndarray) -> list[list[float]]:
    return rows(in_order(tidy(constraints)))


def belief(domain: Domain, belief: Belief, last_shown: Scenario | None = None) -> Json:
    centre, names = belief.centre(), vocabulary(domain).by_name
    written = {
        "constraints": rows(belief.rows),
        "fraction": belief.fraction,
        "fraction_error": belief.error,
        "contains_true_weights": not breaks(belief.rows, domain.weights).any(),
        "centre": centre.tolist(),
        "sentences": [sentence(names, row, centre, domain.weights) for row in belief.rows],
    }
    if len(centre) == 3:
        written["outline"] = belief.outline().tolist()
    return written | ({"last_shown": last_shown} if last_shown else {})


def unteachable(domain: Domain, taught: np.ndarray) -> list[Json]:
    return [
        {"direction": plain_numbers(direction), "sentence": why_blind(direction, domain.features)}
        for direction in blind_directions(taught)
    ]


def with_summaries(domain: Domain, transitions: list[Json]) -> list[Json]:
    """Where people choose from a menu, each row says in words what its action counts."""
    words = vocabulary(domain)
    if not words.kind.has_a_menu:
        return transitions
    said = cache(lambda counts, chancy: action_summary(words, np.array(counts), chancy))
    return [row | {"summary": said(tuple(row["features"]), row["probability"] < 1)} for row in transitions]


def model_options(model: CounterfactualModel) -> Json:
    return {"counterfactuals": model.name, "seed": model.seed} | (
        {"samples": model.samples} if model.draws_learners else {}
    )


def teaching_options(teacher: Teacher, request: Json) -> Json:
    own = {
        "feature_scaffolding": teacher.feature_scaffolding,
        "pace": teacher.pace,
        "route": request["route"],
    }
    chosen = {name: request[name] for name in ("scenes", "max_actions") if name in request}
    return model_options(teacher.model) | own | chosen


def _route_shown(teacher: Teacher, step: Step, legible: bool) -> Route:
    robot, model = teacher.robot, teacher.model
    if legible:
        route = legible_route(robot, step.start, step.before, model.seed)
        # Under the other models a route's constraints depend on the states it passes, and must not change.
        if model.name == EXACT or cone(model.rows_of_route(robot, route, step.before)) == cone(step.rows):
            return route
    return robot.route(step.start, model.seed)


def _counterfactual(
    explainer: Explainer, robot: Robot, before: Belief, row: np.ndarray, other: Counterfactual
) -> Told:
    words, weights = explainer.words, robot.weights
    written, course = told(words, robot.world, other.route, other.counts)
    about = {
        "constraint": plain_numbers(row),
        "sentence": sentence(words.by_name, row, weights, weights),
        "point": trade_offs.point(words, row, weights),
        "explanation": explainer.expectation(course),
        "plausible": explainer.is_plausible(course),
        "weights": np.asarray(other.weights).tolist(),
        "ruled_out": 1 - float(before.shares(Cones.each(row[None]))[0]),
        "tied": explainer.is_tied(course),
    }
    return Told(about | written | ({"loop_start": course.loop_start} if course.endless else {}), course)


def demonstration(
    domain: Domain,
    teacher: Teacher,
    step: Step,
    request: Json,
    point: np.ndarray | None = None,
    mistake: Counterfactual | None = None,
) -> Json:
    """The counterfactuals are in this order: the `mistake`, the one for `point`, then the most plausible."""
    robot, route = teacher.robot, _route_shown(teacher, step, request["route"] == "legible")
    words = vocabulary(domain)
    written, best = told(words, robot.world, route, robot.counts.values[step.start])
    explainer = Explainer(words, robot.weights, best)
    new = step.after.rows[step.before.cuts(step.after.rows)]
    expected = counterfactuals(teacher.model, robot, route, new, step.before, step.after, step.drawn_from)
    others = [_counterfactual(explainer, robot, step.before, *one) for one in zip(new, expected, strict=True)]
    wanted = [] if point is None else cone(np.asarray(point, dtype=float)[None])
    others.sort(key=lambda one: (one.written["constraint"] not in wanted, *_surprise(explainer, one)))
    if mistake:
        made = _mistake(explainer, robot, step, mistake)
        others = [made, *(one for one in others if one.written["constraint"] != made.written["constraint"])]
    return {
        "scenario": teacher.scenario(step),
        **written,
        "explanation": explainer.choice(others[0].course) if others else explainer.alone(),
        **({"point": others[0].written["point"]} if others else {}),
        "constraints": cone(step.rows),
        "counterfactuals": [other.written for other in others],
    }


def _surprise(explainer: Explainer, other: Told) -> tuple[Any, ...]:
    """Of two routes that are as plausible, the one that more learners would take comes first."""
    return *explainer.implausibility(other.course), -other.written["ruled_out"]


def _mistake(explainer: Explainer, robot: Robot, step: Step, mistake: Counterfactual) -> Told:
    theirs = Counts(mistake.counts[None], np.abs(mistake.counts)[None])
    (row,) = tidy(difference(robot.counts.at(np.array([step.start])), theirs))
    written, course = _counterfactual(explainer, robot, step.before, row, mistake)
    return Told(written | {"explanation": explainer.repeated_mistake(course)}, course)


def step(domain: Domain, teacher: Teacher, step: Step, request: Json) -> Json:
    shown = demonstration(domain, teacher, step, request)
    return {
        "done": False,
        "demonstration": shown,
        "information_gain": gains.gain(step.before, step.after) if shown["counterfactuals"] else 0.0,
        "belief": belief(domain, step.after, shown["scenario"]),
        "masked_features": [domain.features[feature] for feature in step.masked],
        "dropped": rows(step.dropped),
    }


def grade(robot: Robot, verdict: grading.Verdict, domain: Domain) -> Json:
    nearest, counts = nearest_optimal(robot, verdict)
    words = vocabulary(domain)
    answer, given = told(words, robot.world, verdict.route, verdict.counts)
    optimal, best = told(words, robot.world, nearest, counts)
    written = {
        "status": verdict.status,
        "optimal": verdict.status == grading.OPTIMAL,
        "slips": list(verdict.slips),
        "optimal_apart_from_slips": verdict.meant.status == grading.OPTIMAL,
        "detail": verdict.detail,
        "explanation": explaining.verdict(Explainer(words, robot.weights, best), robot, verdict, given),
        "answer": answer,
        "nearest_optimal": optimal,
        "alignment": [{"answer": a, "optimal": b} for a, b in align(verdict.route, nearest)],
    }
    if verdict.finished:
        written |= {"regret": verdict.regret, "normalized_regret": verdict.normalized_regret}
    if verdict.regret > 0:
        written["missed_constraint"] = cone(verdict.missed[None])[0]
    if verdict.status == grading.IMPOSSIBLE:
        written["impossible_action"] = len(verdict.route.pairs)
    return written
