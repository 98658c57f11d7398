"""Instances given as lists of transitions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from teachd import tolerances
from teachd.cache import digest
from teachd.errors import DomainError
from teachd.mdp.graph import Mdp
from teachd.mdp.world import Scenario, World
from teachd.ragged import bounds_of, distinct


class TabularWorld(World):
    def __init__(self, spec: dict[str, Any], chosen: Sequence[int]) -> None:
        """The instances at these places in the spec."""
        instances = [spec["tabular"]["instances"][number] for number in chosen]
        self._chosen = list(chosen)
        self.key = digest(spec, self._chosen)
        self._instance_names = [instance["name"] for instance in instances]
        self._instance_numbers = {name: number for number, name in enumerate(self._instance_names)}
        self._coordinates = [instance.get("coordinates") for instance in instances]
        self._names: list[str] = []
        self._numbers: list[dict[str, int]] = []
        actions: dict[str, int] = {}
        tables = [self._number_states(instance, actions) for instance in instances]
        self.action_names = list(actions)
        terminal = self._marks([instance.get("terminals", []) for instance in instances])
        self.starts = self._marks(
            [one.get("starts", all_) for one, all_ in zip(instances, self._numbers, strict=True)]
        )
        rows = [row for instance in instances for row in instance["transitions"]]
        self.mdp = self._merge_outcomes(np.concatenate(tables), rows, terminal, spec["discount"])

    def _number_states(self, instance: dict[str, Any], actions: dict[str, int]) -> np.ndarray:
        """(rows, 3) each transition's state, next state and action as numbers."""
        rows = instance["transitions"]
        ends = [row[end] for row in rows for end in ("state", "next_state")]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(ends), len(self._names))}
        self._names.extend(numbers)
        self._numbers.append(numbers)
        action = [actions.setdefault(row["action"], len(actions)) for row in rows]
        return np.column_stack([np.reshape([numbers[name] for name in ends], (-1, 2)), action])

    def _marks(self, names: list[Any]) -> np.ndarray:
        marks = np.zeros(len(self._names), dtype=bool)
        marks[
            [numbers[name] for some, numbers in zip(names, self._numbers, strict=True) for name in some]
        ] = True
        return marks

    def _merge_outcomes(
        self, table: np.ndarray, rows: list[Any], terminal: np.ndarray, discount: float
    ) -> Mdp:
        live = np.flatnonzero(~terminal[table[:, 0]])
        if not len(live):
            raise DomainError("Every transition starts in a terminal state.", "tabular")
        source, target, action = table[live].T
        first, pair = distinct(source * len(self.action_names) + action)
        # A state's actions keep the order in which its own instance lists them.
        order = np.lexsort((first, source[first]))
        first, pair = first[order], np.argsort(order)[pair]
        probability = np.array([row.get("probability", 1) for row in rows], dtype=float)[live]
        sums = np.bincount(pair, probability)
        state_bounds = bounds_of(np.array([len(numbers) for numbers in self._numbers]))
        for wrong in np.flatnonzero(np.abs(sums - 1) > tolerances.PROBABILITY_SUM)[:1]:
            row = rows[live[first[wrong]]]
            instance = self._chosen[np.searchsorted(state_bounds, source[first[wrong]], side="right") - 1]
            raise DomainError(
                f"The probabilities of {row['action']!r} in {row['state']!r} sum to {sums[wrong]:.9g}, "
                "not 1. A transition without `probability` has 1.",
                "tabular",
                "instances",
                instance,
                "transitions",
            )
        probability /= sums[pair]
        mixing = sparse.csr_array((probability, (pair, live)), shape=(len(first), len(rows)))
        features = mixing @ np.array([row["features"] for row in rows], dtype=float)
        chances = sparse.csr_array((probability, (pair, target)), shape=(len(first), len(terminal)))
        return Mdp.of(state_bounds, terminal, source[first], action[first], features, chances, discount)

    def find(self, scenario: Scenario) -> list[int]:
        instance = self._instance_numbers.get(scenario["instance"])
        numbers = {} if instance is None else self._numbers[instance]
        return [numbers[scenario["start"]]] if scenario["start"] in numbers else []

    def _instance(self, state: int) -> int:
        return int(self.mdp.graph.instance_of(np.asarray(state)))

    def scenario(self, state: int) -> Scenario:
        return {"instance": self._instance_names[self._instance(state)], "start": self._names[state]}

    def state_names(self, states: Sequence[int]) -> list[str]:
        return [self._names[state] for state in states]

    def places(self, states: Sequence[int]) -> dict[str, Any]:
        coordinates = self._coordinates[self._instance(states[0])]
        return (
            {"coordinates": [coordinates[name] for name in self.state_names(states)]} if coordinates else {}
        )

    def clutter(self, states: np.ndarray) -> np.ndarray:
        graph = self.mdp.graph
        return np.diff(graph.pair_bounds)[graph.instance_of(states)]

    def distance(self, states: np.ndarray, scenario: Scenario) -> np.ndarray:
        elsewhere = self.mdp.graph.instance_of(states) != self._instance_numbers.get(scenario["instance"], -1)
        return elsewhere + np.isin(states, self.find(scenario), invert=True).astype(int)
