"""A user's simulator, explored state by state and written down as a table."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from teachd import limits, tolerances
from teachd.importers.state_names import name_of, named
from teachd.problems import Problem

Json = dict[str, Any]

DEFAULT_MAX_STATES = 100_000
PROBABILITY_RULE = "must be 0 or more and sum to 1."
STEP_FORMS = "(next_state, {feature: amount}), or a list of (probability, next_state, {feature: amount})"


class Move(NamedTuple):
    """One outcome of one action."""

    state: Any
    action: Any
    probability: float
    next_state: Any
    counts: Mapping[str, float]


class Table(NamedTuple):
    instance: Json
    """Its `starts`, `terminals` and `transitions`."""
    states: dict[str, Any]
    """The simulator's own states, by their names in the table."""
    actions: dict[str, Any]


@dataclass(frozen=True)
class Simulator:
    """An episode ends in a state that offers no actions."""

    actions: Callable[[Any], Iterable[Any]]
    step: Callable[[Any, Any], Any]

    def table(
        self, starts: Iterable[Any], features: list[str], name: Callable[[Any], str], max_states: int
    ) -> Table:
        if isinstance(starts, str) or hasattr(starts, "_fields") or not isinstance(starts, Iterable):
            raise Problem.at("/starts", f"Give a list of states, even of one: [{starts!r}].")
        if not callable(self.actions):
            raise Problem.at("/actions", "Give a function that lists a state's actions, and none at the end.")
        starts = list(_in_order(starts))
        moves = self.explore(starts, max_states)
        if not moves:
            raise Problem.at("/starts", "No start offers an action.")
        states = named(states_of(moves), name, "name")
        actions = named(dict.fromkeys(move.action for move in moves), name_of, "actions")
        state_names, action_names = (
            {value: text for text, value in one.items()} for one in (states, actions)
        )
        live = {move.state for move in moves}
        instance = {"starts": [state_names[start] for start in dict.fromkeys(starts) if start in live]}
        return Table(instance | table_of(moves, features, state_names, action_names), states, actions)

    def explore(self, starts: Sequence[Any], max_states: int) -> list[Move]:
        """Every move that can follow from the starts, the nearest first."""
        seen = {_hashable(start, "starts") for start in starts}
        waiting, moves = deque(dict.fromkeys(starts)), []
        while waiting:
            for move in self._moves_from(waiting.popleft()):
                moves.append(move)
                if move.next_state not in seen:
                    seen.add(move.next_state)
                    waiting.append(move.next_state)
                if len(seen) > max_states:
                    raise _too_large(f"{max_states:,} states (`max_states`)", move)
                if len(moves) > limits.TRANSITIONS:
                    raise _too_large(f"{limits.TRANSITIONS:,} transitions", move)
        return moves

    def _moves_from(self, state: Any) -> Iterator[Move]:
        with _naming_the_call("actions", state):
            offered = self.actions(state)
        tried = set()
        if not isinstance(offered, Iterable) or isinstance(offered, str):
            raise Problem.at("/actions", f"For {state!r} it gave {offered!r}. Give a list, empty at the end.")
        for action in _in_order(offered):
            if _hashable(action, "actions") not in tried:
                tried.add(action)
                yield from self._outcomes(state, action)

    def _outcomes(self, state: Any, action: Any) -> list[Move]:
        with _naming_the_call("step", state, action):
            result = self.step(state, action)
            result = list(result) if isinstance(result, Iterator) else result
        outcomes = _with_chances(result)
        if outcomes is None:
            raise _step_fault(state, action, f"It gave {result!r}. Give {STEP_FORMS}.")
        chances = [chance for chance, *_ in outcomes]
        if not are_probabilities(chances):
            raise _step_fault(state, action, f"The probabilities {chances} {PROBABILITY_RULE}")
        return [
            Move(state, action, float(chance), _hashable(after, "step"), dict(counts))
            for chance, after, counts in outcomes
            if chance > 0
        ]


@contextmanager
def _naming_the_call(name: str, *arguments: Any) -> Iterator[None]:
    """An error in the user's function then says what the function was called with."""
    try:
        yield
    except Exception as error:
        error.add_note(f"teachd called {name}({', '.join(map(repr, arguments))}).")
        raise


def _in_order(values: Iterable[Any]) -> Iterable[Any]:
    """The order of a set changes from run to run, and order breaks ties."""
    return sorted(values, key=name_of) if isinstance(values, set | frozenset) else values


def are_probabilities(chances: Sequence[float]) -> bool:
    return abs(sum(chances) - 1) <= tolerances.PROBABILITY_SUM and min(chances) >= 0


def _with_chances(result: Any) -> Sequence[Any] | None:
    match result:
        case (after, Mapping() as counts):
            return [(1, after, counts)]
        case [_, *_] if all(map(_is_outcome, result)):
            return result
    return None


def _is_outcome(outcome: Any) -> bool:
    match outcome:
        case (Real(), _, Mapping()):
            return True
    return False


def _hashable(value: Any, source: str) -> Hashable:
    try:
        hash(value)
    except TypeError as error:
        detail = f"{value!r} is not hashable. Use tuples, frozensets, text, numbers or frozen dataclasses."
        raise Problem.at(f"/{source}", detail) from error
    return value


def _step_fault(state: Any, action: Any, detail: str) -> Problem:
    return Problem.at("/step", f"In step({state!r}, {action!r}): {detail}")


def _too_large(limit: str, last: Move) -> Problem:
    return Problem.at(
        "/max_states",
        f"Exploring stopped past the limit of {limit}, at the state {last.next_state!r}. "
        "If a part of the state grows without end, such as a clock, cap it or leave it out.",
    )


def states_of(moves: Iterable[Move]) -> list[Any]:
    return list(dict.fromkeys(state for move in moves for state in (move.state, move.next_state)))


def table_of(
    moves: Sequence[Move], features: Sequence[str], states: Mapping[Any, str], actions: Mapping[Any, str]
) -> Json:
    """An instance's `terminals` and `transitions`. `states` and `actions` give each one's name."""
    live = {move.state for move in moves}
    ends = dict.fromkeys(states[move.next_state] for move in moves if move.next_state not in live)
    transitions = [
        {
            "state": states[move.state],
            "action": actions[move.action],
            "next_state": states[move.next_state],
            "features": _counts(move, features),
        }
        | ({} if move.probability == 1 else {"probability": move.probability})
        for move in moves
    ]
    return {"terminals": list(ends), "transitions": transitions}


def _counts(move: Move, features: Sequence[str]) -> list[float]:
    counts = dict.fromkeys(features, 0.0)
    for feature, amount in move.counts.items():
        if feature not in counts:
            detail = f"{feature!r} is not one of the features ({', '.join(features)})."
            raise _step_fault(move.state, move.action, detail)
        if not (isinstance(amount, Real | np.bool_) and math.isfinite(amount)):
            raise _step_fault(
                move.state, move.action, f"The amount of {feature!r} is {amount!r}, not a number."
            )
        counts[feature] = float(amount)
    return [
        int(amount) if abs(amount) < 2**53 and amount.is_integer() else amount for amount in counts.values()
    ]
