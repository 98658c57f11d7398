"""What each action does on a grid, for many states at once.

A state's code is a number whose digits are the instance, whether the agent has given up, each item's
place and the agent's cell.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from teachd.floor_plan import MOVES, STRAIGHT_MOVES
from teachd.mdp.grid_layouts import ABSENT, CARRIED, Layouts, endings, placements

# For each of MOVES, the places in it of the two moves at right angles.
SIDEWAYS = [(2, 3), (2, 3), (0, 1), (0, 1), (5, 6), (4, 7), (4, 7), (5, 6)]
HANDLING = ["pickup", "dropoff"]
EXIT = "exit"


class States(NamedTuple):
    instance: np.ndarray
    agent: np.ndarray
    items: list[np.ndarray]
    """For each item its cell, ABSENT or CARRIED."""
    exited: np.ndarray | int = 0
    """1 where the agent has given up."""


class Rules:
    def __init__(self, spec: dict[str, Any], layouts: Layouts) -> None:
        self.grid, self.features = spec["grid"], spec["features"]
        self.layouts = layouts
        self.legend = list(self.grid["legend"].values())
        self.items = list(self.grid["items"].values())
        count, self.height, self.width = layouts.tiles.shape
        self.cells = self.height * self.width
        left, top, right, bottom = layouts.areas.T[..., None, None]
        y, x = np.ogrid[: self.height, : self.width]
        self._closed = self.has("wall")[layouts.tiles] | (x < left) | (x > right) | (y < top) | (y > bottom)
        self.radixes = placements(self.grid, self.cells)
        self.instance_size = endings(self.grid) * self.cells * math.prod(self.radixes)
        self.code_count = count * self.instance_size
        self.moves = list(MOVES if self.grid["diagonal"] else STRAIGHT_MOVES)
        self.action_names = [
            *self.moves,
            *(HANDLING if any(item["carry"] for item in self.items) else []),
            *([EXIT] if EXIT in self.grid else []),
        ]

    def encode(self, states: States) -> np.ndarray:
        code = states.instance * endings(self.grid) + states.exited
        for item, radix, cell in zip(self.items, self.radixes, states.items, strict=True):
            code = code * radix + (cell - ABSENT if item["carry"] else cell != ABSENT)
        return code * self.cells + states.agent

    def decode(self, codes: np.ndarray) -> States:
        instance = codes // self.instance_size
        rest, agent = np.divmod(codes, self.cells)
        items = []
        for number in reversed(range(len(self.items))):
            rest, digit = np.divmod(rest, self.radixes[number])
            if self.items[number]["carry"]:
                items.append(digit + ABSENT)
            else:
                items.append(np.where(digit, self.layouts.homes[instance, number], ABSENT))
        return States(instance, agent, items[::-1], rest % 2 if EXIT in self.grid else 0)

    def tile(self, states: States, cell: np.ndarray) -> np.ndarray:
        return self.layouts.tiles.reshape(-1)[states.instance * self.cells + cell]

    def closed(self, states: States, cell: np.ndarray) -> np.ndarray:
        """Whether the cell is a wall, or outside the instance's area."""
        return self._closed.reshape(-1)[states.instance * self.cells + cell]

    def has(self, flag: str) -> np.ndarray:
        """Marks the legend's tiles that have the flag."""
        return np.array([tile[flag] for tile in self.legend])

    def slip(self, states: States) -> np.ndarray:
        slips = np.array([tile.get("slip", self.grid["slip"]) for tile in self.legend])
        return slips[self.tile(states, states.agent)]

    def ended(self, states: States) -> np.ndarray:
        """The agent has given up, all parcels lie on goals or, with none, the agent stands on a goal."""
        any_parcel, delivered = (
            np.zeros(len(states.agent), dtype=bool),
            np.ones(len(states.agent), dtype=bool),
        )
        for item, cell in zip(self.items, states.items, strict=True):
            if item["deliver"]:
                any_parcel |= cell != ABSENT
                delivered &= (cell == ABSENT) | self._on_goal(states, cell)
        return np.where(any_parcel, delivered, self._on_goal(states, states.agent)) | (states.exited == 1)

    def _on_goal(self, states: States, cell: np.ndarray) -> np.ndarray:
        return (cell >= 0) & self.has("goal")[self.tile(states, np.maximum(cell, 0))]

    def length(self, action: str) -> float:
        """How far the action travels, in metres or else in cells."""
        return math.hypot(*MOVES.get(action, (0, 0))) * self.grid.get("resolution", 1)

    def always_offered(self, action: str) -> bool:
        """Whether the action is on offer even where it changes nothing."""
        return self.grid["blocked_moves" if action in MOVES else "idle_handling"] == "stay"

    def after(self, states: States, action: str) -> States:
        """The states after an action that does not slip."""
        if action in MOVES:
            return self._after_move(states, *MOVES[action])
        if action == EXIT:
            return states._replace(exited=1)
        before, now = (states.agent, CARRIED) if action == "pickup" else (CARRIED, states.agent)
        pairs = zip(self.items, states.items, strict=True)
        return states._replace(
            items=[np.where(at == before, now, at) if it["carry"] else at for it, at in pairs]
        )

    def _neighbours(self, dx: int, dy: int) -> np.ndarray:
        """The cell that a move aims at from each cell: the same one, if it would leave the map."""
        cells = np.arange(self.cells)
        y, x = np.divmod(cells, self.width)
        on_map = (x + dx >= 0) & (x + dx < self.width) & (y + dy >= 0) & (y + dy < self.height)
        return cells + on_map * (dy * self.width + dx)

    def _barred(self, states: States, cell: np.ndarray) -> np.ndarray:
        barred = self.closed(states, cell)
        for item, place in zip(self.items, states.items, strict=True):
            if "forbids" in item:
                forbidden = np.isin(list(self.grid["legend"]), item["forbids"])
                barred |= (place == CARRIED) & forbidden[self.tile(states, cell)]
        return barred

    def _after_move(self, states: States, dx: int, dy: int) -> States:
        aim = self._neighbours(dx, dy)[states.agent]
        blocked = self._barred(states, aim)
        if dx and dy:
            # A diagonal touches both cells beside it, and must not slip through a wall's corner.
            for side in ((dx, 0), (0, dy)):
                blocked |= self._barred(states, self._neighbours(*side)[states.agent])
        agent = np.where(blocked, states.agent, aim)
        items = []
        for item, cell in zip(self.items, states.items, strict=True):
            touched = agent if "enter" in item else states.agent
            items.append(
                cell if item["carry"] else np.where((agent != states.agent) & (cell == touched), ABSENT, cell)
            )
        return States(states.instance, agent, items)

    def _vector(self, counts: dict[str, float]) -> np.ndarray:
        return np.array([counts.get(feature, 0.0) for feature in self.features])

    def counted(self, states: States, action: str, after: States) -> np.ndarray:
        """(states, features) what the action counts."""
        if action in MOVES:
            return self._counted_by_move(states, action, after)
        given = self.grid[EXIT] if action == EXIT else self.grid.get("handling", self.grid["step"])
        counts = np.tile(self._vector(given), (len(states.agent), 1))
        for item, cell, cell_after in zip(self.items, states.items, after.items, strict=True):
            if "delivered" in item:
                # Taking it off a goal takes the count back, or doing so again and again would pay.
                arrived = self._on_goal(after, cell_after).astype(int) - self._on_goal(states, cell)
                counts += np.outer(arrived, self._vector(item["delivered"]))
        return counts

    def _counted_by_move(self, states: States, action: str, after: States) -> np.ndarray:
        here, there = self.tile(states, states.agent), self.tile(states, after.agent)
        steps = np.array([self._vector(tile.get("step", self.grid["step"])) for tile in self.legend])
        counts = (steps * self.length(action)).take(here, axis=0)
        for item, cell in zip(self.items, states.items, strict=True):
            if "step" in item:
                counts[cell == CARRIED] = self._vector(item["step"]) * self.length(action)
        for field, tile in (("leave", here), ("enter", there)):
            if any(field in entry for entry in self.legend):
                table = np.array(
                    [*(self._vector(entry.get(field, {})) for entry in self.legend), self._vector({})]
                )
                counts += table.take(np.where(after.agent == states.agent, -1, tile), axis=0)
        for item, cell, cell_after in zip(self.items, states.items, after.items, strict=True):
            if not item["carry"]:
                counts[cell != cell_after] += self._vector(item.get("enter") or item.get("leave", {}))
        return counts
