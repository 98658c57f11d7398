"""What each action does on a grid, for many states at once.

A state's code is a number whose digits are the instance, each item's place and the agent's cell.
"""

from typing import Any, NamedTuple

import numpy as np

from teachd.mdp.grid_layouts import ABSENT, CARRIED, Layouts, placements

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SIDEWAYS = [(2, 3), (2, 3), (0, 1), (0, 1)]
HANDLING = ["pickup", "dropoff"]


class States(NamedTuple):
    instance: np.ndarray
    agent: np.ndarray
    items: list[np.ndarray]
    """For each item its cell, ABSENT or CARRIED."""


class Rules:
    def __init__(self, spec: dict[str, Any], layouts: Layouts) -> None:
        self.grid, self.features = spec["grid"], spec["features"]
        self.layouts = layouts
        self.legend = list(self.grid["legend"].values())
        self.items = list(self.grid["items"].values())
        count, self.height, self.width = layouts.tiles.shape
        self.cells = self.height * self.width
        self.radixes = placements(self.grid, self.cells)
        self.instance_size = self.cells * int(np.prod(self.radixes))
        self.code_count = count * self.instance_size
        self.action_names = [*MOVES, *(HANDLING if any(item["carry"] for item in self.items) else [])]

    def encode(self, states: States) -> np.ndarray:
        code = states.instance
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
        return States(instance, agent, items[::-1])

    def tile(self, states: States, cell: np.ndarray) -> np.ndarray:
        return self.layouts.tiles.reshape(-1)[states.instance * self.cells + cell]

    def has(self, flag: str) -> np.ndarray:
        """Marks the legend's tiles that have the flag."""
        return np.array([tile.get(flag, False) for tile in self.legend])

    def slip(self, states: States) -> np.ndarray:
        slips = np.array([tile.get("slip", self.grid.get("slip", 0.0)) for tile in self.legend])
        return slips[self.tile(states, states.agent)]

    def ended(self, states: States) -> np.ndarray:
        """Everything to deliver lies on a goal or, with nothing to deliver, the agent stands on one."""
        goal = self.has("goal")
        any_parcel, delivered = (
            np.zeros(len(states.agent), dtype=bool),
            np.ones(len(states.agent), dtype=bool),
        )
        for item, cell in zip(self.items, states.items, strict=True):
            if item.get("deliver"):
                any_parcel |= cell != ABSENT
                delivered &= (cell == ABSENT) | (cell >= 0) & goal[self.tile(states, np.maximum(cell, 0))]
        return np.where(any_parcel, delivered, goal[self.tile(states, states.agent)])

    def after(self, states: States, action: str) -> States:
        """The states after an action that does not slip."""
        if action in MOVES:
            return self._after_move(states, *MOVES[action])
        before, now = (states.agent, CARRIED) if action == "pickup" else (CARRIED, states.agent)
        pairs = zip(self.items, states.items, strict=True)
        return states._replace(
            items=[np.where(at == before, now, at) if it["carry"] else at for it, at in pairs]
        )

    def _after_move(self, states: States, dx: int, dy: int) -> States:
        y, x = np.divmod(np.arange(self.cells), self.width)
        neighbour = np.clip(y + dy, 0, self.height - 1) * self.width + np.clip(x + dx, 0, self.width - 1)
        aim = neighbour[states.agent]
        tile = self.tile(states, aim)
        blocked = self.has("wall")[tile]
        for item, cell in zip(self.items, states.items, strict=True):
            if "forbids" in item:
                blocked |= (cell == CARRIED) & np.isin(list(self.grid["legend"]), item["forbids"])[tile]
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
        step = self.grid.get("step", {})
        if action in HANDLING:
            return np.tile(self._vector(self.grid.get("handling", step)), (len(states.agent), 1))
        here, there = self.tile(states, states.agent), self.tile(states, after.agent)
        counts = np.array([self._vector(tile.get("step", step)) for tile in self.legend]).take(here, axis=0)
        for item, cell in zip(self.items, states.items, strict=True):
            if "step" in item:
                counts[cell == CARRIED] = self._vector(item["step"])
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
