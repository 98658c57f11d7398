"""Gymnasium's toy-text environments, which list their whole dynamics in a table `P`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from teachd import limits
from teachd.importers import toy_scenery
from teachd.importers.environments import make_environment
from teachd.importers.simulator import (
    PROBABILITY_RULE,
    Move,
    Simulator,
    are_probabilities,
    states_of,
    table_of,
)
from teachd.problems import Problem

Json = dict[str, Any]

TABLE_FORM = "P[state][action] must be a list of (probability, next_state, reward, terminated)."


class _State(NamedTuple):
    """In Gymnasium a move ends the episode, and here a state does, so one that can do both becomes two."""

    number: Any
    ended: bool


def domain_of(name: str, arguments: Json, discount: float, start_anywhere: bool) -> Json:
    """States and actions keep Gymnasium's numbers. Each distinct reward is a feature and its weight."""
    env = make_environment(name, arguments)
    table, starts = _Table(name, env), _starts(name, env)
    moves = table.reachable_moves(starts)
    rewards = dict(sorted(table.rewards.items(), key=lambda entry: entry[1]))
    _check_rewards(name, list(rewards.values()))
    names = _state_names(moves)
    instance: Json = {"name": name} | ({} if start_anywhere else {"starts": [names[one] for one in starts]})
    instance |= table_of(moves, list(rewards), names, {move.action: str(move.action) for move in moves})
    domain = {
        "description": f"Gymnasium's {name}" + (f" with {arguments}" if arguments else ""),
        "features": list(rewards),
        "weights": list(rewards.values()),
        "discount": discount,
        "tabular": {"instances": [instance]},
    }
    return toy_scenery.dressed(domain, env, {name: state.number for state, name in names.items()})


def _entries(table: Any) -> list[tuple[Any, Any]]:
    """Environments keep their tables in dictionaries, lists or arrays."""
    return list(table.items() if isinstance(table, Mapping) else enumerate(table))


class _Table:
    def __init__(self, name: str, env: Any) -> None:
        if not hasattr(env, "P"):
            detail = f"{name} has no table of transitions, as Taxi, CliffWalking and FrozenLake have."
            raise Problem(422, f"{detail} In Python, Domain.from_simulator explores a step function.")
        if getattr(env, "fickle_passenger", False):
            raise Problem(422, "A fickle passenger's change of mind is not in Taxi's table of transitions.")
        self.name, self.table = name, env.P
        self.rewards: dict[str, float] = {}
        """By feature, the rewards that have been met."""

    def reachable_moves(self, starts: list[_State]) -> list[Move]:
        """In the order of the table."""
        try:
            moves = Simulator(self._actions, self._step).explore(starts, limits.STATES)
            order = {state: place for place, (state, _) in enumerate(_entries(self.table))}
            return sorted(moves, key=lambda move: order[move.state.number])
        except (TypeError, ValueError, LookupError) as error:
            raise Problem(422, f"{self.name} has a table of another form ({error}). {TABLE_FORM}") from error

    def _actions(self, state: _State) -> list[Any]:
        if state.ended:
            return []
        try:
            actions = [action for action, outcomes in _entries(self.table[state.number]) if len(outcomes)]
        except LookupError:
            actions = []
        if not actions:
            detail = f"The table of {self.name} has no actions for state {state.number}"
            raise Problem(422, f"{detail}, which can be reached before the episode ends.")
        return sorted(actions) if all(isinstance(action, int) for action in actions) else actions

    def _step(self, state: _State, action: Any) -> list[tuple[float, _State, Json]]:
        outcomes = []
        for chance, after, reward, ends in self.table[state.number][action]:
            if chance != 0:
                self.rewards[feature := f"reward {float(reward) + 0:.15g}"] = float(reward) + 0
                outcomes.append((float(chance), _State(after, bool(ends)), {feature: 1}))
        chances = [chance for chance, *_ in outcomes]
        if not are_probabilities(chances):
            where = f"for state {state.number} and action {action}"
            raise Problem(422, f"The probabilities of {self.name} {where}, {chances}, {PROBABILITY_RULE}")
        return outcomes


def _starts(name: str, env: Any) -> list[_State]:
    # The old Gym's DiscreteEnv, which many environments copy, calls it `isd`.
    chances = getattr(env, "initial_state_distrib", getattr(env, "isd", None))
    if not hasattr(chances, "__len__"):
        raise Problem(
            422, f"{name} has neither an `initial_state_distrib` nor an `isd` to say where it starts."
        )
    if starts := [_State(state, False) for state, chance in _entries(chances) if chance > 0]:
        return starts
    raise Problem(422, f"{name} has no start state. A lake marks its start with a capital S.")


def _check_rewards(name: str, rewards: list[float]) -> None:
    if len(rewards) < 2:
        raise Problem(422, f"Every step of {name} pays {rewards[0]:g}, so there is no trade-off to teach.")
    if len(rewards) > limits.FEATURES:
        detail = f"{name} pays {len(rewards)} different rewards, and the limit is {limits.FEATURES} features."
        raise Problem(422, f"{detail} In Python, Domain.from_simulator lets you name the features.")


def _state_names(moves: list[Move]) -> dict[_State, str]:
    live = {move.state.number for move in moves}
    return {
        state: f"{state.number} end" if state.ended and state.number in live else str(state.number)
        for state in states_of(moves)
    }
