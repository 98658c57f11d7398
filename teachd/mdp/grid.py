"""Grid instances as arrays, and their states as scenes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from teachd.cache import digest
from teachd.floor_plan import FloorPlan
from teachd.mdp.chains import accumulate
from teachd.mdp.graph import Mdp
from teachd.mdp.grid_layouts import ABSENT, CARRIED, FLOOR, Layouts, area_of, position, rows_of, tiles_of
from teachd.mdp.grid_rules import SIDEWAYS, Rules, States
from teachd.mdp.grid_scenarios import named_goal, stated_area
from teachd.mdp.reach import search
from teachd.mdp.world import Scenario, World


def _reachable_codes(rules: Rules) -> np.ndarray:
    instance, agent, *items = rules.layouts.roots.T
    roots = States(instance, agent, items)
    first = rules.encode(roots)[~rules.closed(roots, agent)]
    every = rules.decode(np.arange(rules.code_count))
    live = np.flatnonzero(~rules.ended(every) & ~rules.closed(every, every.agent))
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
    changes = target.reshape(len(acting), len(results)) != acting[:, None]
    row, action = np.nonzero(changes | [rules.always_offered(name) for name in rules.action_names])
    slip = np.where(action < len(rules.moves), rules.slip(states)[row], 0)
    mixing = _mixing(slip, row * len(results), action, len(target))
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
        sideways = np.array(SIDEWAYS)[np.where(slip > 0, action, 0)]
        turned = np.column_stack([action, sideways]) + first[:, None]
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
        self._spec, self._grid = spec, spec["grid"]
        self._codes = _reachable_codes(self._rules)
        self._instances: dict[tuple[Any, ...], list[int]] = {}
        for number, (tiles, area) in enumerate(zip(layouts.tiles, layouts.areas.tolist(), strict=True)):
            self._instances.setdefault((tiles.tobytes(), *area), []).append(number)
        self._painted = (layouts.tiles != list(self._grid["legend"]).index(FLOOR)).sum(axis=(1, 2))
        self.action_names = self._rules.action_names
        self.mdp = _mdp(self._rules, self._codes, spec["discount"])
        self.starts = np.ones(len(self._codes), dtype=bool)

    @property
    def cells(self) -> np.ndarray:
        """The agent's cell in each state, numbered row by row."""
        return self._codes % self._rules.cells

    def travelled(self, policy: np.ndarray) -> np.ndarray:
        """How far the policy goes from each state, in metres or else cells. Under chance, on average."""
        lengths = np.array([self._rules.length(name) for name in self.action_names])[self.mdp.action]
        totals, endless = accumulate(replace(self.mdp.graph, discount=1), policy, lengths[:, None])
        return np.where(endless, np.inf, totals[:, 0])

    def whole_map(self, instance: int) -> "GridWorld":
        """One instance, with nothing outside its area."""
        tiles, homes, _, roots = self._rules.layouts
        roots = roots[roots[:, 0] == instance]
        roots[:, 0] = 0
        area = np.array([[0, 0, self._rules.width - 1, self._rules.height - 1]])
        return GridWorld(self._spec, Layouts(tiles[[instance]], homes[[instance]], area, roots))

    def states_in(self, whole: "GridWorld") -> np.ndarray:
        """Each state's number in the `whole_map` of its instance. For other instances' it means nothing."""
        return whole._codes.searchsorted(self._codes % self._rules.instance_size)

    def spelling(self, action: str) -> str:
        return action.strip().lower()

    def find(self, scenario: Scenario) -> list[int]:
        tiles, rules = tiles_of(self._grid, scenario["map"]), self._rules
        if tiles.shape != (rules.height, rules.width):
            return []
        agent, *items = position(self._grid, scenario)
        fixed = [(n, cell) for n, cell in enumerate(items) if cell != ABSENT and not rules.items[n]["carry"]]
        found = []
        for instance in self._instances.get((tiles.tobytes(), *area_of(scenario)), []):
            code = rules.encode(States(instance, agent, items))  # type: ignore[arg-type]
            state = int(self._codes.searchsorted(code))
            if code in self._codes[state : state + 1] and all(
                rules.layouts.homes[instance, n] == c for n, c in fixed
            ):
                found.append(state)
        return found

    def _decoded(self, states: Sequence[int]) -> States:
        return self._rules.decode(self._codes[np.asarray(states, dtype=np.intp)])

    def _frames(self, states: Sequence[int]) -> list[dict[str, Any]]:
        decoded, width = self._decoded(states), self._rules.width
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
        layouts, instance = self._rules.layouts, self._codes[state] // self._rules.instance_size
        rows = rows_of(self._grid, layouts.tiles[instance])
        area = stated_area(rows, layouts.areas[instance].tolist())
        return {"map": rows, **self._frames([state])[0], **named_goal(self._grid, rows), **area}

    def state_names(self, states: Sequence[int]) -> list[str]:
        exited = np.broadcast_to(self._decoded(states).exited, len(states)).tolist()
        return [
            " ".join(
                [
                    "{},{}".format(*frame["agent"]),
                    *(f"{name}@{x},{y}" for name, (x, y) in frame["items"].items()),
                    *(f"{name}@agent" for name in frame["carrying"]),
                    *["exited"] * gave_up,
                ]
            )
            for frame, gave_up in zip(self._frames(states), exited, strict=True)
        ]

    def places(self, states: Sequence[int]) -> dict[str, Any]:
        frames, plan = self._frames(states), FloorPlan.of(self._grid)
        if plan is None or (plan.width, plan.height) != (self._rules.width, self._rules.height):
            return {"frames": frames}
        return {"frames": frames, "poses": [plan.pose(frame["agent"]) for frame in frames]}

    def clutter(self, states: np.ndarray) -> np.ndarray:
        decoded = self._rules.decode(self._codes[states])
        return self._painted[decoded.instance] + sum(cell != ABSENT for cell in decoded.items)

    def distance(self, states: np.ndarray, scenario: Scenario) -> np.ndarray:
        """Cells that differ, items that are elsewhere, and the agents' distance as a share of the map."""
        tiles, rules = tiles_of(self._grid, scenario["map"]), self._rules
        if tiles.shape != (rules.height, rules.width):
            # A map of another size differs in every cell. At 0 it would pass for each of the states.
            return np.full(len(states), float(rules.height * rules.width))
        decoded = rules.decode(self._codes[states])
        repainted = (rules.layouts.tiles != tiles).sum(axis=(1, 2))[decoded.instance]
        moved = sum(a != b for a, b in zip(decoded.items, position(self._grid, scenario)[1:], strict=True))
        y, x = np.divmod(decoded.agent, rules.width)
        steps = np.abs(x - scenario["agent"][0]) + np.abs(y - scenario["agent"][1])
        return repainted + moved + 2 * steps / (rules.width + rules.height)
