"""Scenes of many sizes as one world, so that one robot plans them all."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from teachd.cache import digest
from teachd.design.kit import Kit
from teachd.design.shapes import size_of
from teachd.errors import DomainError
from teachd.mdp import grid_layouts
from teachd.mdp.graph import Graph, Mdp
from teachd.mdp.grid import GridWorld
from teachd.mdp.grid_layouts import CARRIED, FLOOR
from teachd.mdp.planning import optimise_in_turn, rewards_of
from teachd.mdp.reach import usable_pairs
from teachd.mdp.robot import Robot
from teachd.mdp.world import Scenario, World
from teachd.ragged import bounds_of


class _Room(GridWorld):
    """Scenes of one size with the same items. Absent items would only multiply the states."""

    def __init__(self, kit: Kit, scenes: list[Scenario]) -> None:
        items = kit.grid["items"]
        present = {*scenes[0]["items"], *scenes[0]["carrying"]}
        if not any(items[name]["carry"] for name in present):
            # One item to carry stays, since it puts pickup and dropoff on offer in every scene.
            present |= set([name for name, item in items.items() if item["carry"]][:1])
        self.items = {name: item for name, item in items.items() if name in present}
        self.size, self._parcel = size_of(scenes[0]), kit.parcel
        grid = kit.grid | {"items": self.items}
        super().__init__(kit.domain.spec | {"grid": grid}, grid_layouts.of_scenarios(grid, scenes))

    def holds(self, scenario: Scenario) -> bool:
        return size_of(scenario) == self.size and {*scenario["items"], *scenario["carrying"]} <= set(
            self.items
        )

    def looks(self) -> np.ndarray:
        """(states, 4) marks, cells, marks that the agent hides, and whether it stands on a goal."""
        every, states = np.arange(len(self._codes)), self._rules.decode(self._codes)
        beneath = self._rules.tile(states, states.agent)
        # A start on a goal looks like the end, and counts as one more mark.
        on_goal = self._rules.has("goal")[beneath]
        marks = self.clutter(every) + on_goal
        hidden = (beneath != list(self._grid["legend"]).index(FLOOR)).astype(int)
        for name, cell in zip(self.items, states.items, strict=True):
            if name == self._parcel:
                marks -= cell == CARRIED
            else:
                hidden += (cell == CARRIED) | (cell == states.agent)
        return np.column_stack([marks, np.full(len(every), self._rules.cells), hidden, on_goal])


class Gallery(World):
    """Every state is a start, until `open_only` says otherwise."""

    def __init__(self, kit: Kit, scenes: list[Scenario]) -> None:
        groups: dict[Any, list[Scenario]] = {}
        for scene in scenes:
            items = frozenset([*scene["items"], *scene["carrying"]])
            groups.setdefault((size_of(scene), items), []).append(scene)
        self._rooms = [_Room(kit, group) for group in groups.values()]
        self._bounds = bounds_of(np.array([len(room.starts) for room in self._rooms]))
        self.key = digest(self._rooms)
        self.mdp = _side_by_side([room.mdp for room in self._rooms])
        self.action_names = self._rooms[0].action_names
        self.looks = np.vstack([room.looks() for room in self._rooms])
        """(states, 4) as in a room. The fewer of each in turn, the plainer the scene."""
        self.starts = np.ones(len(self.looks), dtype=bool)

    def on_goal(self, states: np.ndarray) -> np.ndarray:
        return self.looks[states, -1] > 0

    def open_only(self, scenes: list[Scenario]) -> np.ndarray:
        """Make these scenes the only starts, and return their states."""
        states = np.array([self.find(scene)[0] for scene in scenes], dtype=np.intp)
        self.starts = np.isin(np.arange(len(self.starts)), states)
        self.key = digest(self.key, states)
        return states

    def _room(self, states: Sequence[int]) -> tuple[_Room, list[int]]:
        """The room of some states of one scene, and their numbers there."""
        number = int(self._bounds.searchsorted(states[0], side="right")) - 1 if len(states) else 0
        return self._rooms[number], (np.asarray(states, dtype=np.intp) - self._bounds[number]).tolist()

    def find(self, scenario: Scenario) -> list[int]:
        rooms = zip(self._rooms, self._bounds.tolist(), strict=False)
        return [
            first + state for room, first in rooms if room.holds(scenario) for state in room.find(scenario)
        ]

    def scenario(self, state: int) -> Scenario:
        room, (own,) = self._room([state])
        return room.scenario(own)

    def state_names(self, states: Sequence[int]) -> list[str]:
        room, own = self._room(states)
        return room.state_names(own)

    def places(self, states: Sequence[int]) -> dict[str, Any]:
        room, own = self._room(states)
        return room.places(own)

    def spelling(self, action: str) -> str:
        return self._rooms[0].spelling(action)

    def clutter(self, states: np.ndarray) -> np.ndarray:
        return self.looks[states, 0]

    def distance(self, states: np.ndarray, scenario: Scenario) -> np.ndarray:
        """As on any grid. A map of another shape differs in every cell that the two do not share."""
        gaps, (width, height) = np.zeros(len(states)), size_of(scenario)
        for room, first, here in self._by_room(states):
            shared = min(room.size[0], width) * min(room.size[1], height)
            gaps[here] = room.distance(states[here] - first, scenario)
            gaps[here] += room.size[0] * room.size[1] + width * height - 2 * shared
            gaps[here] += not room.holds(scenario)
        return gaps

    def _by_room(self, states: np.ndarray) -> Iterator[tuple[_Room, int, np.ndarray]]:
        numbers = self._bounds.searchsorted(states, side="right") - 1
        for number in np.unique(numbers).tolist():
            yield self._rooms[number], self._bounds[number], numbers == number


def _side_by_side(parts: list[Mdp]) -> Mdp:
    def joined(arrays: list[np.ndarray], shifts: np.ndarray) -> np.ndarray:
        return np.concatenate([array + shift for array, shift in zip(arrays, shifts, strict=False)])

    def joined_bounds(arrays: list[np.ndarray]) -> np.ndarray:
        return bounds_of(np.concatenate([np.diff(array) for array in arrays]))

    graphs, chances = [part.graph for part in parts], None
    first_state = bounds_of(np.array([graph.state_count for graph in graphs]))
    target = joined([graph.target for graph in graphs], first_state)
    if any(graph.chances is not None for graph in graphs):
        outcomes = [graph.outcomes(np.arange(len(graph.source))) for graph in graphs]
        counts = np.concatenate([np.bincount(which) for which, _, _ in outcomes])
        layout = (np.concatenate([odds for _, _, odds in outcomes]), target, bounds_of(counts))
        chances = sparse.csr_array(layout, shape=(len(counts), first_state[-1]))
    graph = Graph(
        joined_bounds([graph.state_bounds for graph in graphs]),
        joined_bounds([graph.pair_bounds for graph in graphs]),
        joined([graph.source for graph in graphs], first_state),
        target,
        chances,
        graphs[0].discount,
    )
    action, features, terminal = (
        np.concatenate([getattr(part, name) for part in parts]) for name in ("action", "features", "terminal")
    )
    return Mdp(graph, joined_bounds([part.first_pair for part in parts]), action, features, terminal)


def states_in(kit: Kit, scene: Scenario) -> int:
    """About how many states the scene adds to a gallery."""
    present = {name: kit.grid["items"][name] for name in (*scene["items"], *scene["carrying"])}
    return grid_layouts.states_per_instance(kit.grid | {"items": present}, scene["map"])


def robot_among(kit: Kit, scenes: list[Scenario]) -> Robot | None:
    """The robot in a gallery of the scenes, less those in which a loop pays. None if no scene is left."""
    if not scenes:
        return None
    gallery = Gallery(kit, scenes)
    try:
        return kit.domain.robot_in(gallery)
    except DomainError:
        endless = _endless(gallery, kit.domain.weights)
        solvable = [scene for scene in scenes if not endless[gallery.find(scene)].any()]
        return robot_among(kit, solvable) if len(solvable) < len(scenes) else None


def _endless(gallery: Gallery, weights: np.ndarray) -> np.ndarray:
    """Marks the states of scenes with a loop that the weights, or else the tie rule, would stay in."""
    graph, features = gallery.mdp.graph, gallery.mdp.features
    priorities = (rewards_of(features, order) for order in (weights, *-np.eye(len(weights))))
    plan, _ = optimise_in_turn(graph, priorities, *usable_pairs(graph, gallery.mdp.terminal))
    instance = graph.instance_of(np.arange(graph.state_count))
    return np.isin(instance, instance[plan.looping])
