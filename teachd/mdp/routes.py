"""Routes: runs of a policy, and the actions that a caller lists."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csgraph

from teachd import limits
from teachd.errors import InputError
from teachd.mdp.chains import chain
from teachd.mdp.graph import Graph
from teachd.mdp.world import World

LONGEST_DEFAULT_HORIZON = 1_000


class Route(NamedTuple):
    states: list[int]
    pairs: list[int]
    loop_start: int | None = None
    """Set when the route stops because it has come back to this place in `states`."""

    def first(self, steps: int | None) -> "Route":
        """The route cut to so many steps, or with None all of it."""
        pairs = self.pairs[:steps]
        return self._replace(states=self.states[: len(pairs) + 1], pairs=pairs)


def _default_horizon(graph: Graph) -> int:
    """Under chance a discounted run may never end. It stops when 95% of the discounted sum is behind it."""
    if graph.discount == 1 or graph.chances is None:
        return limits.ROUTE_LENGTH
    return min(math.ceil(3 / (1 - graph.discount)), LONGEST_DEFAULT_HORIZON)


def walk(
    graph: Graph, policy: np.ndarray, starts: np.ndarray, horizon: int | None, seed: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Run from all starts in step, yielding the places in `starts` still running, their states and the next.

    All runs share each step's random number, so a run does not depend on which others there are.
    """
    rng = np.random.default_rng(seed)
    running, states = np.arange(len(starts)), starts
    if graph.chances is not None:
        bounds, passed = graph.chances.indptr, np.append(0, np.cumsum(graph.chances.data))
    for _ in range(horizon or _default_horizon(graph)):
        going = policy[states] >= 0
        running, states = running[going], states[going]
        if not len(running):
            return
        outcome = pairs = policy[states]
        if graph.chances is not None:
            drawn = passed.searchsorted(passed[bounds[pairs]] + rng.random(), side="right") - 1
            outcome = np.minimum(drawn, bounds[pairs + 1] - 1)
        yield running, states, (states := graph.target[outcome])


def run(graph: Graph, policy: np.ndarray, start: int, horizon: int | None = None, seed: int = 0) -> Route:
    """One run. With neither chance nor a horizon it stops at a terminal or on closing a loop."""
    if graph.chances is not None:
        states = [
            start,
            *(int(after[0]) for _, _, after in walk(graph, policy, np.array([start]), horizon, seed)),
        ]
        return Route(states, policy[states[:-1]].tolist())
    place: dict[int, int] = {}
    pairs: list[int] = []
    state = start
    while state not in place and len(pairs) != horizon and (pair := policy.item(state)) >= 0:
        place[state] = len(pairs)
        pairs.append(pair)
        state = graph.target.item(pair)
    if not horizon or state not in place:
        return Route([*place, state], pairs, place.get(state))
    pairs += islice(cycle(pairs[place[state] :]), horizon - len(pairs))
    return Route([start, *graph.target[pairs].tolist()], pairs)


def lengths(
    graph: Graph, policy: np.ndarray, starts: np.ndarray, horizon: int | None, seed: int, most: int
) -> np.ndarray:
    """How many actions `run` takes from each start, counted up to `most`."""
    if graph.chances is None and not horizon:
        return np.minimum(_steps_to_an_end_or_repeat(graph, policy)[starts], most)
    taken = np.zeros(len(starts), dtype=np.intp)
    for running, _, _ in islice(walk(graph, policy, starts, horizon, seed), most):
        taken[running] += 1
    return taken


def _steps_to_an_end_or_repeat(graph: Graph, policy: np.ndarray) -> np.ndarray:
    """For each state, the steps to a terminal or into a loop, plus one round of that loop."""
    steps, states = chain(graph, policy), np.arange(len(policy))
    group = csgraph.connected_components(steps, connection="strong")[1]
    ahead = np.where(policy < 0, states, graph.target[policy])
    last = group[ahead] == group
    distance, _, end = csgraph.dijkstra(
        steps.T, indices=np.flatnonzero(last), unweighted=True, min_only=True, return_predecessors=True
    )
    return distance.astype(np.intp) + np.bincount(group, policy >= 0).astype(np.intp)[group[end]]


def follow(world: World, start: int, actions: list[str], visited: list[str] | None = None) -> Route:
    """The route of the listed actions, up to the first that is not on offer."""
    if visited is not None and len(visited) != len(actions) + 1:
        raise InputError(
            f"{len(actions)} actions pass {len(actions) + 1} states, not {len(visited)}.", "states"
        )
    if visited and visited[0] != (name := world.state_names([start])[0]):
        raise InputError(f"The scenario starts in {name!r}.", "states", 0)
    route = Route([start], [])
    for index, action in enumerate(actions):
        pair = on_offer(world, route.states[-1]).get(world.spelling(action))
        if pair is None:
            break
        route.pairs.append(pair)
        route.states.append(_outcome(world, pair, visited[index + 1] if visited else None, index))
    return route


def on_offer(world: World, state: int) -> dict[str, int]:
    pairs = range(*world.mdp.first_pair[state : state + 2])
    return {world.action_names[world.mdp.action.item(pair)]: pair for pair in pairs}


def _outcome(world: World, pair: int, name: str | None, index: int) -> int:
    graph = world.mdp.graph
    first, last = (pair, pair + 1) if graph.chances is None else graph.chances.indptr[pair : pair + 2]
    outcomes = graph.target[first:last].tolist()
    if name is None:
        if len(outcomes) > 1:
            raise InputError(
                f"Chance decides where action {index} leads, so list the `states` passed.", "states"
            )
        return outcomes[0]
    names = world.state_names(outcomes)
    if name not in names:
        raise InputError(f"Action {index} leads to one of {names[:9]}, not to {name!r}.", "states", index + 1)
    return outcomes[names.index(name)]


def why_impossible(world: World, route: Route, actions: list[str]) -> str:
    """Why the route is shorter than its list of actions."""
    index, state = len(route.pairs), route.states[-1]
    if world.mdp.terminal[state]:
        return f"Action {index} ({actions[index]!r}) comes after the episode has ended."
    offered = ", ".join(list(on_offer(world, state))[:20]) or "nothing"
    (name,) = world.state_names([state])
    return f"Action {index} ({actions[index]!r}) is not on offer in {name!r}, which offers {offered}."


def discounted_sum(graph: Graph, steps: np.ndarray) -> np.ndarray:
    return graph.discount ** np.arange(len(steps)) @ steps


def action_names(world: World, route: Route) -> list[str]:
    return [world.action_names[action] for action in world.mdp.action[route.pairs].tolist()]


def as_json(world: World, route: Route, counts: np.ndarray) -> dict[str, Any]:
    return {
        "states": world.state_names(route.states),
        "actions": action_names(world, route),
        "feature_counts": plain_numbers(counts),
        **world.places(route.states),
    }


def plain_numbers(vector: np.ndarray) -> list[float]:
    """Whole numbers without a decimal point."""
    return [
        int(number) if number.is_integer() and abs(number) < 2**53 else number for number in vector.tolist()
    ]
