"""From the objects of the mathematics to plain JSON."""

from typing import Any

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.constraints import breaks, in_order, tidy, touches
from teachd.belief.exact_belief import ExactBelief
from teachd.belief.sentences import sentence
from teachd.mdp import routes
from teachd.mdp.domain import Domain
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route, plain_numbers
from teachd.mdp.world import Scenario
from teachd.showing.legible import legible_route
from teachd.teaching import gains, grading
from teachd.teaching.counterfactuals import counterfactuals
from teachd.teaching.models import EXACT, CounterfactualModel
from teachd.teaching.teacher import Step, Teacher
from teachd.teaching.unteachable import blind_directions, why_blind

Json = dict[str, Any]


def rows(constraints: np.ndarray) -> list[list[float]]:
    return [plain_numbers(row) for row in constraints]


def cone(constraints: np.ndarray) -> list[list[float]]:
    return rows(in_order(tidy(constraints)))


def belief(domain: Domain, belief: Belief, last_shown: Scenario | None = None) -> Json:
    centre = belief.centre()
    written = {
        "constraints": rows(belief.rows),
        "fraction": belief.fraction,
        "fraction_error": belief.error,
        "contains_true_weights": not breaks(belief.rows, domain.weights).any(),
        "centre": centre.tolist(),
        "sentences": [sentence(row, domain.features, centre) for row in belief.rows],
    }
    if isinstance(belief, ExactBelief) and len(centre) == 3:
        written["outline"] = belief.outline().tolist()
    return written | ({"last_shown": last_shown} if last_shown else {})


def unteachable(domain: Domain, cones: Cones) -> list[Json]:
    return [
        {"direction": plain_numbers(direction), "sentence": why_blind(direction, domain.features)}
        for direction in blind_directions(cones.rows)
    ]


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


def demonstration(domain: Domain, teacher: Teacher, step: Step, request: Json) -> Json:
    robot, route = teacher.robot, _route_shown(teacher, step, request["route"] == "legible")
    new, centre = step.after.rows[step.before.cuts(step.after.rows)], step.after.centre()
    expected = counterfactuals(teacher.model, robot, route, new, step.before, step.after)
    kept = step.before.shares(Cones.each(new))
    return {
        "scenario": teacher.scenario(step),
        **routes.as_json(robot.world, route, robot.counts.values[step.start]),
        "constraints": cone(step.rows),
        "counterfactuals": [
            {
                "constraint": plain_numbers(row),
                "sentence": sentence(row, domain.features, centre),
                "weights": np.asarray(other.weights).tolist(),
                "ruled_out": 1 - float(share),
                "tied": bool(touches(row, robot.weights)),
                **routes.as_json(robot.world, other.route, other.counts),
                **({} if other.route.loop_start is None else {"loop_start": other.route.loop_start}),
            }
            for row, other, share in zip(new, expected, kept, strict=True)
        ],
    }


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


def grade(robot: Robot, verdict: grading.Verdict) -> Json:
    nearest, counts = grading.nearest_optimal(robot, verdict)
    written = {
        "status": verdict.status,
        "optimal": verdict.status == grading.OPTIMAL,
        "detail": verdict.detail,
        "answer": routes.as_json(robot.world, verdict.route, verdict.counts),
        "nearest_optimal": routes.as_json(robot.world, nearest, counts),
        "alignment": [{"answer": a, "optimal": b} for a, b in grading.align(verdict.route, nearest)],
    }
    if verdict.finished:
        written |= {"regret": verdict.regret, "normalized_regret": verdict.normalized_regret}
    if verdict.regret > 0:
        written["missed_constraint"] = cone(verdict.missed[None])[0]
    if verdict.status == grading.IMPOSSIBLE:
        written["impossible_action"] = len(verdict.route.pairs)
    return written
