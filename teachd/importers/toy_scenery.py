"""How FrozenLake, CliffWalking and Taxi look, and what their actions and rewards are called."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]
# The kind of event that a step is, from the state that it enters and its reward.
EventOf = Callable[[int, float], str]

EVENTS = {
    "step": {"singular": "step", "more": "take {}", "less": "save {}"},
    "goal": {"singular": "arrival at the goal", "more": "reach the goal", "less": "miss the goal"},
    "hole": {"singular": "fall into a hole", "more": "fall into a hole", "less": "stay out of the holes"},
    "cliff": {"singular": "fall off the cliff", "plural": "falls off the cliff"},
    "delivery": {"singular": "delivery", "more": "deliver the passenger", "less": "miss the delivery"},
    "mistake": {"singular": "wrong pickup or dropoff", "plural": "wrong pickups or dropoffs"},
}
WHEN = {
    "step": "for every move that counts as nothing else",
    "goal": "when the robot reaches the goal",
    "hole": "when the robot enters a hole",
    "cliff": "when the robot steps off the cliff",
    "delivery": "when the robot drops the passenger off at the destination",
    "mistake": "for picking up or dropping off nobody, and for dropping off away from the four stands",
}
GOAL = {"name": "goal", "look": "goal"}
STANDS = {"R": "#f2b8b5", "G": "#b7e1bd", "Y": "#f7e9a0", "B": "#b5cff2"}
TAXIS = {
    "t": {"name": "taxi", "look": "vehicle", "color": "#f2c230"},
    "T": {"name": "taxi with the passenger", "look": "vehicle", "color": "#3c9c7e"},
    "p": {"name": "taxi beside the passenger", "look": "vehicle", "color": "#e08a3c"},
    "d": {"name": "empty taxi at the destination", "look": "vehicle", "color": "#b08ad6"},
}
IN_THE_TAXI = 4


class Scenery(NamedTuple):
    aim: str
    actions: list[str]
    backdrop: list[str]
    legend: Json
    cell: Callable[[int], tuple[int, int]]
    """A state's row and column."""
    event: EventOf
    picture: Callable[[int], list[str]] | None = None


def _lake(env: Any) -> Scenery:
    letters = b"".join(env.desc.ravel()).decode()
    symbols = "".join(letter if letter in "HG" else "F" for letter in letters)
    return Scenery(
        "Cross the frozen lake to the goal. A hole ends the walk.",
        ["left", "down", "right", "up"],
        [symbols[at : at + env.ncol] for at in range(0, len(symbols), env.ncol)],
        {"F": {"name": "ice", "color": "#e3f3fb"}, "H": {"name": "hole", "look": "hazard"}, "G": GOAL},
        lambda state: divmod(state, env.ncol),
        lambda state, reward: {"H": "hole", "G": "goal", "F": "step"}[symbols[state]],
    )


def _cliff(env: Any) -> Scenery:
    height, width = env.shape
    return Scenery(
        "Walk to the goal. A step off the cliff leads back to its left end.",
        ["up", "right", "down", "left"],
        ["." * width] * (height - 1) + ["." + "C" * (width - 2) + "G"],
        {"C": {"name": "cliff", "look": "hazard"}, "G": GOAL},
        lambda state: divmod(state, width),
        lambda state, reward: "step" if reward == -1 else "cliff",
    )


def _taxi(env: Any) -> Scenery:
    # In Gymnasium's own map, cells and the gaps between them alternate, inside a frame.
    lines = [b"".join(row[:-1]).decode() + ":" for row in env.desc[1:-1]]
    cells = [[(line[at], line[at + 1] == "|") for at in range(1, len(line), 2)] for line in lines]
    legend: Json = {"|": {"walls": ["right"]}}
    for letter, walled in (cell for row in cells for cell in row if cell[0] in STANDS):
        legend[letter] = {"color": STANDS[letter]} | ({"walls": ["right"]} if walled else {})
    legend |= {"P": {"name": "passenger", "look": "item"}, "D": {"name": "destination", "look": "goal"}}
    return Scenery(
        "Pick the passenger up, drive to the destination, and drop them off there.",
        ["down", "up", "right", "left", "pick up", "drop off"],
        ["".join(letter.strip() or ".|"[walled] for letter, walled in row) for row in cells],
        legend | TAXIS,
        lambda state: tuple(env.decode(state))[:2],
        lambda state, reward: {-1.0: "step", -10.0: "mistake"}.get(reward, "delivery"),
        lambda state: _taxi_picture(env, state),
    )


def _taxi_picture(env: Any, state: int) -> list[str]:
    row, column, passenger, destination = env.decode(state)
    marks = {env.locs[destination]: "D"} | ({} if passenger == IN_THE_TAXI else {env.locs[passenger]: "P"})
    covered = marks.get((row, column), "t").lower()
    marks[row, column] = "T" if passenger == IN_THE_TAXI else covered
    return ["".join(marks.get((y, x), ".") for x in range(5)) for y in range(5)]


SCENERIES = {"FrozenLakeEnv": _lake, "CliffWalkingEnv": _cliff, "TaxiEnv": _taxi}


def dressed(domain: Json, env: Any, numbers: dict[str, Any]) -> Json:
    """The domain with its environment's words and pictures, if it is one of the three.

    `numbers` gives each state's number in Gymnasium, by its name.
    """
    if type(env).__name__ not in SCENERIES:
        return domain
    scenery = SCENERIES[type(env).__name__](env)
    [instance] = domain["tabular"]["instances"]
    cells = {name: scenery.cell(state) for name, state in numbers.items()}
    scene: Json = {
        "name": instance["name"],
        "backdrop": scenery.backdrop,
        "coordinates": {name: [int(column), -int(row)] for name, (row, column) in cells.items()},
    }
    if scenery.picture:
        scene["pictures"] = {name: scenery.picture(state) for name, state in numbers.items()}
    tabular = {
        "action_names": {str(number): name for number, name in enumerate(scenery.actions)},
        "legend": scenery.legend,
        "instances": [scene | instance],
    }
    words = {"aim": scenery.aim, "wording": _wording(domain, scenery.event, numbers)}
    return (
        {field: value for field, value in domain.items() if field != "tabular"} | words | {"tabular": tabular}
    )


def _wording(domain: Json, event_of: EventOf, numbers: dict[str, Any]) -> Json:
    """A feature is a reward, which several kinds of event may share, as ice and holes do by default."""
    events = defaultdict(set)
    for row in domain["tabular"]["instances"][0]["transitions"]:
        feature = row["features"].index(1)
        events[feature].add(event_of(numbers[row["next_state"]], domain["weights"][feature]))
    return {name: _words_for(events[feature]) for feature, name in enumerate(domain["features"])}


def _words_for(events: set[str]) -> Json:
    if len(events) == 1 or "step" in events:
        event = "step" if "step" in events else min(events)
        return EVENTS[event] | {"when": WHEN[event]}
    return {"singular": "end of the walk", "plural": "ends of the walk", "when": "in a hole or at the goal"}
