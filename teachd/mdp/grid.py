"""Grid instances as arrays, and their states as scenes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from teachd.cache import digest
from teachd.mdp.graph import Mdp
from teachd.mdp.grid_layouts import ABSENT, CARRIED, FLOOR, Layouts, position, tiles_of
from teachd.mdp.grid_rules import MOVES, SIDEWAYS, Rules, States
from teachd.mdp.reach import search
from teachd.mdp.world import Scenario, World


def _reachable_codes(rules: Rules) -> np.ndarray:
    instance, agent, *items = rules.layouts.roots.T
    roots = States(instance, agent, items)
    first = rules.encode(roots)[~rules.has("wall")[rules.tile(roots, agent)]]
    live = np.flatnonzero(~rules.ended(rules.decode(np.arange(rules.code_count))))
    states = rules.decode(live)
    after = np.column_stack([rules.encode(rules.after(states, action)) for action in rules.action_names])
    return np.flatnonzero(
        search(np.repeat(live, after.shape[1]), after.ravel(), first, rules.code_count) >= 0
    )


def _mdp(rules: Rules, codes: np.ndarray, discount: float) -> Mdp:
    terminal = rules.ended(rules.decode(codes))
    acting = np.flatnonzero(~terminal)
    states = rules.decode(codes[acting])
    results = [rules.after(states, action) for action in rules.action_names]
    number = np.empty(rules.code_count, dtype=np.intp)
    number[codes] = np.arange(len(codes))
    target = np.column_stack([number[rules.encode(after)] for after in results]).ravel()
    counted = [rules.counted(states, *step) for step in zip(rules.action_names, results, strict=True)]
    features = np.stack(counted, axis=1).reshape(len(target), len(rules.features))
    offered = np.ones((len(acting), len(results)), dtype=bool)
    if rules.grid.get("blocked_moves") == "unavailable":
        offered[:, : len(MOVES)] = np.column_stack(
            [after.agent != states.agent for after in results[: len(MOVES)]]
        )
    row, action = np.nonzero(offered)
    mixing = _mixing(rules.slip(states)[row], row * len(results), action, len(target))
    chances = sparse.csr_array(
        (mixing.data, target[mixing.indices], mixing.indptr), shape=(len(row), len(codes))
    )
    state_bounds = np.searchsorted(codes, np.arange(0, rules.code_count + 1, rules.instance_size))
    return Mdp.of(state_bounds, terminal, acting[row], action, mixing @ features, chances, discount)


def _mixing(slip: np.ndarray, first: np.ndarray, action: np.ndarray, count: int) -> sparse.csr_array:
    """(pairs, count) the chance that each pair turns out as each action that does not slip."""
    if not slip.any():
        layout = (np.ones(len(action)), first + action, np.arange(len(action) + 1))
    else:
        slip = np.where(action < len(MOVES), slip, 0)
        turned = np.column_stack([action, np.array(SIDEWAYS)[action % len(MOVES)]]) + first[:, None]
        layout = (
            np.column_stack([1 - slip, slip / 2, slip / 2]).ravel(),
            turned.ravel(),
            np.arange(0, turned.size + 1, 3),
        )
    return sparse.csr_array(layout, shape=(len(action), count))


class GridWorld(World):
    def __init__(self, spec: dict[str, Any], layouts: Layouts) -> None:
        self.key = digest(spec, layouts)
        self._rules = Rules(spec, layouts)
        self._grid = spec["grid"]
        self._codes = _reachable_codes(self._rules)
        self._instances: dict[bytes, list[int]] = {}
        for number, tiles in enumerate(layouts.tiles):
            self._instances.setdefault(tiles.tobytes(), []).append(number)
        self._painted = (layouts.tiles != list(self._grid["legend"]).index(FLOOR)).sum(axis=(1, 2))
        self.action_names = self._rules.action_names
        self.mdp = _mdp(self._rules, self._codes, spec["discount"])
        self.starts = np.ones(len(self._codes), dtype=bool)

    def spelling(self, action: str) -> str:
        return action.strip().lower()

    def find(self, scenario: Scenario) -> list[int]:
        tiles, rules = tiles_of(self._grid, scenario["map"]), self._rules
        if tiles.shape != (rules.height, rules.width):
            return []
        agent, *items = position(self._grid, scenario)
        fixed = [(n, cell) for n, cell in enumerate(items) if cell != ABSENT and not rules.items[n]["carry"]]
        found = []
        for instance in self._instances.get(tiles.tobytes(), []):
            code = rules.encode(States(instance, agent, items))  # type: ignore[arg-type]
            state = int(self._codes.searchsorted(code))
            if code in self._codes[state : state + 1] and all(
                rules.layouts.homes[instance, n] == c for n, c in fixed
            ):
                found.append(state)
        return found

    def _frames(self, states: Sequence[int]) -> list[dict[str, Any]]:
        decoded, width = self._rules.decode(self._codes[np.asarray(states, dtype=np.intp)]), self._rules.width
        frames = []
        for agent, *cells in np.column_stack([decoded.agent, *decoded.items]).tolist():
            items = list(zip(self._grid["items"], cells, strict=True))
            frames.append(
                {
                    "agent": [agent % width, agent // width],
                    "items": {name: [cell % width, cell // width] for name, cell in items if cell >= 0},
                    "carrying": [name for name, cell in items if cell == CARRIED],
                }
            )
        return frames

    def scenario(self, state: int) -> Scenario:
        symbols = list(self._grid["legend"])
        tiles = self._rules.layouts.tiles[self._codes[state] // self._rules.instance_size]
        return {
            "map": ["".join([symbols[tile] for tile in row]) for row in tiles.tolist()],
            **self._frames([state])[0],
        }

    def state_names(self, states: Sequence[int]) -> list[str]:
        return [
            " ".join(
                [
                    "{},{}".format(*frame["agent"]),
                    *(f"{name}@{x},{y}" for name, (x, y) in frame["items"].items()),
                    *(f"{name}@agent" for name in frame["carrying"]),
                ]
            )
            for frame in self._frames(states)
        ]

    def places(self, states: Sequence[int]) -> dict[str, Any]:
        return {"frames": self._frames(states)}

    def clutter(self, states: np.ndarray) -> np.ndarray:
        decoded = self._rules.decode(self._codes[states])
        return self._painted[decoded.instance] + sum(cell != ABSENT for cell in decoded.items)

    def distance(self, states: np.ndarray, scenario: Scenario) -> np.ndarray:
        """Cells that differ, items that are elsewhere, and the agents' distance as a share of the map."""
        tiles, rules = tiles_of(self._grid, scenario["map"]), self._rules
        if tiles.shape != (rules.height, rules.width):
            return np.zeros(len(states))
        decoded = rules.decode(self._codes[states])
        repainted = (rules.layouts.tiles != tiles).sum(axis=(1, 2))[decoded.instance]
        moved = sum(a != b for a, b in zip(decoded.items, position(self._grid, scenario)[1:], strict=True))
        y, x = np.divmod(decoded.agent, rules.width)
        steps = np.abs(x - scenario["agent"][0]) + np.abs(y - scenario["agent"][1])
        return repainted + moved + 2 * steps / (rules.width + rules.height)
