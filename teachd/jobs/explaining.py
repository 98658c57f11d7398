"""From routes and verdicts to the sentences about them."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from teachd import tolerances
from teachd.mdp import routes
from teachd.mdp.domain import Domain
from teachd.mdp.graph import Graph
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.mdp.world import World
from teachd.teaching import grading
from teachd.words import grades
from teachd.words.comparison import Course
from teachd.words.explanations import Explainer, summary
from teachd.words.vocabulary import Vocabulary

_vocabularies: WeakKeyDictionary[Domain, Vocabulary] = WeakKeyDictionary()


class Told(NamedTuple):
    written: dict[str, Any]
    """The route as the API gives it, with its `summary`."""
    course: Course


def vocabulary(domain: Domain) -> Vocabulary:
    """Made once for a request, which may hold thousands of answers."""
    if domain not in _vocabularies:
        _vocabularies[domain] = Vocabulary(domain.spec, domain.cache.get(_has_chance, domain))
    return _vocabularies[domain]


def _has_chance(domain: Domain) -> bool:
    return Vocabulary(domain.spec).has_chance


def told(words: Vocabulary, world: World, route: Route, counts: np.ndarray) -> Told:
    graph, steps, written = (
        world.mdp.graph,
        world.mdp.features[route.pairs],
        routes.as_json(world, route, counts),
    )
    gap = np.abs(routes.discounted_sum(graph, steps) - counts)
    whole = bool((gap <= tolerances.COUNT_RESOLUTION * np.abs(steps).sum(axis=0)).all())
    course = Course(
        written["states"], written["actions"], steps, counts, whole, route.loop_start, _idles(graph, route)
    )
    return Told(written | {"summary": summary(words, course)}, course)


def _idles(graph: Graph, route: Route) -> bool:
    if graph.chances is None:
        return len(set(route.states)) < len(route.states)
    # Chance may bring a sensible route back to a state, so only an action that can only stay counts.
    taken, targets, _ = graph.outcomes(np.array(route.pairs, dtype=np.intp))
    return len(set(taken[targets != np.array(route.states)[taken]].tolist())) < len(route.pairs)


def verdict(explainer: Explainer, robot: Robot, judged: grading.Verdict, answer: Course) -> str:
    meant, moves, slips = judged.meant, len(judged.route.pairs), len(judged.slips)
    if judged.status == grading.UNFINISHED:
        return grades.unfinished(moves)
    if judged.status == grading.IMPOSSIBLE:
        return grades.impossible(moves, ended=bool(robot.world.mdp.terminal[judged.route.states[-1]]))
    if meant.status == grading.OPTIMAL:
        return grades.right(slips)
    if not robot.usable[meant.route.pairs].all():
        return grades.wrong(grades.RISKY, slips)
    if slips:
        answer = told(explainer.words, robot.world, meant.route, meant.counts).course
    return grades.wrong(
        explainer.mistake(answer), slips, robot.graph.chances is not None and not answer.whole
    )
