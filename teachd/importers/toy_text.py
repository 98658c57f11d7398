"""Gymnasium's toy-text environments, which list their whole dynamics in a table `P`."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium

from teachd.problems import Problem

Json = dict[str, Any]

# A state's row and column, by the environment's class.
CELLS: dict[str, Callable[[Any, int], Any]] = {
    "FrozenLakeEnv": lambda env, state: divmod(state, env.ncol),
    "CliffWalkingEnv": lambda env, state: divmod(state, env.shape[1]),
    "TaxiEnv": lambda env, state: list(env.decode(state))[:2],
}


class _Move(NamedTuple):
    state: int
    action: int
    probability: float
    after: int
    reward: float
    ends: bool


def domain_of(name: str, arguments: Json, discount: float, start_anywhere: bool) -> Json:
    """States and actions keep Gymnasium's numbers. Each distinct reward is a feature and its weight."""
    env = _environment(name, arguments)
    starts = [state for state, chance in enumerate(env.initial_state_distrib) if chance > 0]
    moves = _reachable_moves(env.P, starts)
    rewards = sorted({move.reward for move in moves})
    if len(rewards) < 2:
        raise Problem(422, f"Every step of {name} pays {rewards[0]:g}, so there is no trade-off to teach.")
    instance = {"name": name} | ({} if start_anywhere else {"starts": list(map(str, starts))})
    return {
        "description": f"Gymnasium's {name}" + (f" with {arguments}" if arguments else ""),
        "features": [f"reward {reward:.15g}" for reward in rewards],
        "weights": rewards,
        "discount": discount,
        "tabular": {"instances": [instance | _tables(env, moves, rewards)]},
    }


def _environment(name: str, arguments: Json) -> Any:
    try:
        # Gymnasium warns when a name without a version gets the newest, which is what is wanted.
        with warnings.catch_warnings(action="ignore"):
            env: Any = gymnasium.make(name, **arguments).unwrapped
    except (gymnasium.error.Error, ImportError, AssertionError, KeyError, TypeError, ValueError) as error:
        raise Problem(422, f"Gymnasium cannot make {name}: {type(error).__name__}: {error}") from error
    if not (hasattr(env, "P") and hasattr(env, "initial_state_distrib")):
        raise Problem(422, f"{name} has no table of transitions, as Taxi, CliffWalking and FrozenLake have.")
    if getattr(env, "fickle_passenger", False):
        raise Problem(422, "A fickle passenger's change of mind is not in Taxi's table of transitions.")
    return env


def _reachable_moves(table: dict[int, Any], starts: list[int]) -> list[_Move]:
    moves, waiting, seen = [], list(starts), set(starts)
    while waiting:
        state = waiting.pop()
        own = [
            _Move(state, int(action), float(chance), int(after), float(reward), bool(ends))
            for action, outcomes in table[state].items()
            for chance, after, reward, ends in outcomes
            if chance > 0
        ]
        moves.extend(own)
        waiting.extend(new := {move.after for move in own if not move.ends} - seen)
        seen |= new
    return sorted(moves, key=lambda move: (move.state, move.action))


def _tables(env: Any, moves: list[_Move], rewards: list[float]) -> Json:
    live = {move.state for move in moves}
    # In Gymnasium a move ends the episode, and here a state does, so one that can do both becomes two.
    arrivals = [
        f"{move.after} end" if move.ends and move.after in live else str(move.after) for move in moves
    ]
    numbers = {str(state): state for state in sorted(live)}
    ends = {name: move.after for name, move in zip(arrivals, moves, strict=True) if move.ends}
    tables: Json = {"terminals": list(ends)}
    if cell_of := CELLS.get(type(env).__name__):
        cells = {name: cell_of(env, state) for name, state in (numbers | ends).items()}
        tables["coordinates"] = {name: [int(column), -int(row)] for name, (row, column) in cells.items()}
    tables["transitions"] = [
        {
            "state": str(move.state),
            "action": str(move.action),
            "next_state": arrival,
            "features": [int(move.reward == reward) for reward in rewards],
        }
        | ({} if move.probability == 1 else {"probability": move.probability})
        for move, arrival in zip(moves, arrivals, strict=True)
    ]
    return tables
