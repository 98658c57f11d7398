"""Words for the features that a domain gives none, chosen by what counts each of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from teachd.floor_plan import counted_in_metres
from teachd.words import english

Wording = dict[str, Any]


class Phrases(NamedTuple):
    """What it is to get more of a feature, and less. Each follows "chose to", and {} is the amount."""

    more: str
    less: str


AS_COST, AS_REWARD = Phrases("accept {}", "avoid {}"), Phrases("gain {}", "give up {}")
EFFORT = {"as_cost": Phrases("take {}", "save {}"), "is_effort": True}
ITEM = {"as_cost": Phrases("run into {}", "avoid {}"), "as_reward": Phrases("collect {}", "pass up {}")}
GROUND = {"as_cost": Phrases("cross {}", "stay out of {}"), "as_reward": Phrases("cross {}", "miss {}")}
TRAVEL = EFFORT | {"singular": "travel", "as_cost": Phrases("travel {} further", "save {}")}
_EFFORTS = ("step", "action", "move", "turn", "second", "minute", "hour")
BY_NAME: dict[str, Wording] = {name + ending: EFFORT for name in _EFFORTS for ending in ("", "s")}


def tile_name(symbol: str, tile: dict[str, Any]) -> str:
    return tile.get("name", "wall" if tile.get("wall") else "goal" if tile.get("goal") else symbol)


def on_a_grid(spec: dict[str, Any]) -> dict[str, Wording]:
    """A feature that is counted in ways that call for different words gets none of them."""
    found: dict[str, list[Wording]] = {}
    for feature, wording in _by_source(spec["grid"]):
        found.setdefault(feature, []).append(wording)
    agreed = {name: some[0] for name, some in found.items() if all(one == some[0] for one in some)}
    return agreed | {name: _in_metres(spec["grid"], name) for name in counted_in_metres(spec["grid"])}


def _movers(grid: dict[str, Any]) -> list[dict[str, Any]]:
    """The parts of a grid that may say what a move counts."""
    return [grid, *grid["legend"].values(), *grid["items"].values()]


def _by_source(grid: dict[str, Any]) -> Iterator[tuple[str, Wording]]:
    for part in _movers(grid):
        yield from ((feature, EFFORT) for feature in part.get("step", {}))
    for name, item in grid["items"].items():
        yield from ((feature, ITEM) for feature in item.get("enter", {}) | item.get("leave", {}))
        for feature, amount in item.get("delivered", {}).items():
            it = english.the(name)
            yield feature, _event(amount, f"delivery of {it}", f"deliver {it}", f"leave {it} undelivered")
    for feature, amount in grid.get("exit", {}).items():
        yield feature, _event(amount, "early stop", "give up", "finish the task")
    for symbol, tile in grid["legend"].items():
        for feature, amount in (tile.get("enter", {}) | tile.get("leave", {})).items():
            if tile["goal"]:
                it = english.the(tile_name(symbol, tile))
                yield feature, _event(amount, f"arrival at {it}", f"reach {it}", f"stay away from {it}")
            else:
                noun = feature if "tile" in feature else f"{feature} tile"
                yield feature, GROUND | {"singular": noun} if amount == 1 else {}


def _event(amount: float, noun: str, more: str, less: str) -> Wording:
    """Something that happens once at most, so that its phrases need no amount."""
    phrases = Phrases(more, less)
    return {"singular": noun, "as_cost": phrases, "as_reward": phrases} if amount == 1 else {}


def _in_metres(grid: dict[str, Any], feature: str) -> Wording:
    rates = {part.get("step", {}).get(feature, 0) for part in _movers(grid)} - {0}
    if len(rates) != 1 or (rate := rates.pop()) < 0:
        return {"unit": "units"}
    return (TRAVEL if list(grid["step"]) == [feature] else GROUND) | {"unit": "m", "per_count": 1 / rate}
