"""The demonstration that answers a mistake: a simpler scene in which the same mistake is on offer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import misalignment
from teachd.learners.choices import Scenes
from teachd.learners.events import Event
from teachd.learners.misconceptions import alike
from teachd.learners.runs import rejoining
from teachd.lessons.forks import forks_of
from teachd.mdp import routes
from teachd.mdp.domain import Situation
from teachd.mdp.robot import Robot
from teachd.mdp.routes import Route
from teachd.ragged import spans
from teachd.teaching.candidates import Candidates

# Rows nearer than this are the same mistake.
SAME = 1e-6


class Remedy(NamedTuple):
    start: int
    mistake: Route
    """The route of someone who makes the learner's mistake there."""


class _Offers(NamedTuple):
    """Wrong routes from some starts."""

    starts: np.ndarray
    rows: np.ndarray
    route: Callable[[int], Route]


def remedy(
    candidates: Candidates, shortlist: Scenes, answer: Event, test: Situation, fresh: np.ndarray
) -> Remedy | None:
    """None if no scene that may be shown offers a like mistake. `fresh` marks the candidates not yet met.

    Being simpler than the test comes first, then being the very same mistake, then being new.
    """
    robot, mistake = candidates.robot, answer.mistake
    assert mistake is not None and answer.choices is not None and answer.taken is not None
    actions = answer.choices.answers[answer.taken]["actions"]
    sources = [_at_forks(robot, mistake), _on_shortlist(shortlist), *_replayed(robot, actions, test)]
    starts, rows = (np.concatenate([source[part] for source in sources]) for part in range(2))
    source_of = np.repeat(np.arange(len(sources)), [len(source.starts) for source in sources])
    places = robot.candidates.searchsorted(starts).clip(max=len(robot.candidates) - 1)
    usable = np.flatnonzero(
        (robot.candidates[places] == starts) & candidates.showable[places] & alike(rows, mistake)
    )
    if not len(usable):
        return None
    gaps = misalignment(rows[usable], mistake)
    clutter = robot.world.clutter(starts[usable]) - test.robot.world.clutter(np.array([test.start]))
    longer = np.round(robot.lengths[starts[usable]] - test.robot.lengths[test.start], 6)
    simpler, harder = (clutter < 0) | (longer < 0), np.add(clutter > 0, longer > 0, dtype=int)
    unlike = (np.sign(rows[usable]) != np.sign(mistake)).any(axis=1)
    keys = [unlike, harder, ~simpler, gaps > SAME, ~fresh[places[usable]], gaps.round(1), clutter + longer]
    best = usable[np.lexsort(keys[::-1])[0]]
    return Remedy(
        int(starts[best]), sources[source_of[best]].route(best - source_of.searchsorted(source_of[best]))
    )


def _at_forks(robot: Robot, mistake: np.ndarray) -> _Offers:
    forks = forks_of(robot)
    fitting = alike(forks.rows, mistake)[forks.row_of_fork]
    pairs, starts = forks.pairs[fitting], robot.graph.source[forks.pairs[fitting]]

    def route(number: int) -> Route:
        return rejoining(robot, Route([int(starts[number])], []), int(pairs[number]))

    return _Offers(starts, forks.rows[forks.row_of_fork[fitting]], route)


def _on_shortlist(scenes: Scenes) -> _Offers:
    wrong = [
        (start, choices.missed[number], choices.answers[number])
        for start, choices in zip(scenes.starts.tolist(), scenes.choices, strict=True)
        for number in np.flatnonzero(~choices.right)
    ]

    def route(number: int) -> Route:
        start, _, answer = wrong[number]
        return routes.follow(scenes.robot.world, start, answer["actions"], answer.get("states"))

    rows = np.array([row for _, row, _ in wrong]).reshape(-1, len(scenes.robot.weights))
    return _Offers(np.array([start for start, _, _ in wrong], dtype=np.intp), rows, route)


def _replayed(robot: Robot, actions: list[str], test: Situation) -> Iterator[_Offers]:
    """The learner's own moves, from where they first went wrong, made in every candidate that they finish."""
    if robot.graph.chances is not None:
        return
    pairs = routes.follow(test.robot.world, test.start, actions).pairs
    moves = actions[int(test.robot.optimal[pairs].argmin()) :]
    world, graph, mdp = robot.world, robot.graph, robot.world.mdp
    starts = states = robot.candidates
    counts = np.zeros((len(starts), len(robot.weights)))
    for time, move in enumerate(moves):
        number = world.action_names.index(move) if move in world.action_names else -1
        pair = _pair_for(mdp.first_pair, mdp.action, states, number)
        going = (pair >= 0) & (graph.target[pair] != states)
        starts, states = starts[going], graph.target[pair[going]]
        counts = counts[going] + graph.discount**time * robot.features[pair[going]]
    rows = robot.counts.values[starts] - counts
    rows[np.isclose(robot.counts.values[starts], counts, atol=0)] = 0
    wrong = mdp.terminal[states] & (rows @ robot.weights > SAME * (np.abs(rows) @ np.abs(robot.weights)))
    yield _Offers(
        starts[wrong], rows[wrong], lambda number: routes.follow(world, starts[wrong][number], moves)
    )


def _pair_for(first_pair: np.ndarray, action: np.ndarray, states: np.ndarray, number: int) -> np.ndarray:
    """Each state's pair for the action, or -1."""
    which, pairs = spans(first_pair, states)
    found, fitting = np.full(len(states), -1), action[pairs] == number
    found[which[fitting]] = pairs[fitting]
    return found
