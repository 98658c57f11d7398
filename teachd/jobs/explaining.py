"""From routes and verdicts to the sentences about them."""

import numpy as np

from teachd import tolerances
from teachd.mdp import routes
from teachd.mdp.graph import Graph
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.mdp.world import World
from teachd.teaching import grading
from teachd.words import grades
from teachd.words.comparison import Course
from teachd.words.explanations import Explainer


def course(world: World, route: Route, counts: np.ndarray) -> Course:
    graph, steps = world.mdp.graph, world.mdp.features[route.pairs]
    gap = np.abs(routes.discounted_sum(graph, steps) - counts)
    whole = bool((gap <= tolerances.COUNT_RESOLUTION * np.abs(steps).sum(axis=0)).all())
    names, actions = world.state_names(route.states), routes.action_names(world, route)
    return Course(names, actions, steps, counts, whole, route.loop_start, _idles(graph, route))


def _idles(graph: Graph, route: Route) -> bool:
    if graph.chances is None:
        return len(set(route.states)) < len(route.states)
    # Chance may bring a sensible route back to a state, so only an action that can only stay counts.
    taken, targets, _ = graph.outcomes(np.array(route.pairs, dtype=np.intp))
    return len(set(taken[targets != np.array(route.states)[taken]].tolist())) < len(route.pairs)


def verdict(explainer: Explainer, robot: Robot, judged: grading.Verdict) -> str:
    meant, moves, slips = judged.meant, len(judged.route.pairs), len(judged.slips)
    if judged.status == grading.UNFINISHED:
        return grades.unfinished(moves)
    if judged.status == grading.IMPOSSIBLE:
        return grades.impossible(moves, ended=bool(robot.world.mdp.terminal[judged.route.states[-1]]))
    if meant.status == grading.OPTIMAL:
        return grades.right(slips)
    if not robot.usable[meant.route.pairs].all():
        return grades.wrong(grades.RISKY, slips)
    return grades.wrong(explainer.mistake(course(robot.world, meant.route, meant.counts)), slips)
