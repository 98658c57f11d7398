"""From routes and verdicts to the sentences about them."""

import numpy as np

from teachd import tolerances
from teachd.mdp import routes
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.teaching import grading
from teachd.words import grades
from teachd.words.comparison import Course
from teachd.words.explanations import Explainer


def course(robot: Robot, route: Route, counts: np.ndarray) -> Course:
    steps = robot.features[route.pairs]
    gap = np.abs(routes.discounted_sum(robot.graph, steps) - counts)
    whole = bool((gap <= tolerances.COUNT_RESOLUTION * np.abs(steps).sum(axis=0)).all())
    names, actions = robot.world.state_names(route.states), routes.action_names(robot.world, route)
    return Course(names, actions, steps, counts, whole, route.loop_start, _idles(robot, route))


def _idles(robot: Robot, route: Route) -> bool:
    if robot.graph.chances is None:
        return len(set(route.states)) < len(route.states)
    # Chance may bring a sensible route back to a state, so only an action that can only stay counts.
    taken, targets, _ = robot.graph.outcomes(np.array(route.pairs, dtype=np.intp))
    return len(set(taken[targets != np.array(route.states)[taken]].tolist())) < len(route.pairs)


def verdict(explainer: Explainer, robot: Robot, judged: grading.Verdict, answer: Course) -> str:
    if judged.status == grading.OPTIMAL:
        return grades.RIGHT
    if judged.status == grading.UNFINISHED:
        return grades.unfinished(answer)
    if judged.status == grading.IMPOSSIBLE:
        return grades.impossible(len(answer.actions), ended=bool(robot.policy[judged.route.states[-1]] < 0))
    if not robot.usable[judged.route.pairs].all():
        return grades.RISKY
    return grades.mistake(explainer, answer, 0)
