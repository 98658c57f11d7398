"""An instance's transitions, as pictures need them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph


class Edge(NamedTuple):
    state: str
    action: str
    next_state: str


class Outcome(NamedTuple):
    chance: float
    counts: np.ndarray
    varies: bool
    """Several rows share the edge and differ in their counts, so `counts` is their mean."""


class Outcomes(Mapping[Edge, Outcome]):
    """Each edge's outcome, worked out only when asked for, since a list shows few of a large table's."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self._rows: dict[Edge, list[Any]] = {}
        for row in rows:
            self._rows.setdefault(Edge(row["state"], row["action"], row["next_state"]), []).append(row)

    def __getitem__(self, edge: Edge) -> Outcome:
        return _outcome(self._rows[edge])

    def __iter__(self) -> Iterator[Edge]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


def _outcome(rows: list[dict[str, Any]]) -> Outcome:
    chances, counts = [row.get("probability", 1) for row in rows], [row["features"] for row in rows]
    if all(one == counts[0] for one in counts):
        return Outcome(sum(chances), np.array(counts[0], dtype=float), False)
    return Outcome(sum(chances), np.average(counts, axis=0, weights=chances if any(chances) else None), True)


def moves_from(start: str, edges: list[Edge]) -> dict[str, float]:
    """For each state, the fewest moves that lead to it from the start, or infinity."""
    states = list(dict.fromkeys([start, *(state for edge in edges for state in edge[::2])]))
    number = {state: index for index, state in enumerate(states)}
    ends = np.array([(number[edge.state], number[edge.next_state]) for edge in edges], dtype=np.int32)
    links = sparse.csr_array((np.ones(len(edges)), tuple(ends.reshape(-1, 2).T)), shape=(len(states),) * 2)
    return dict(zip(states, csgraph.dijkstra(links, indices=0, unweighted=True).tolist(), strict=True))
