"""What a grid's tiles and items are worth under given weights, for pictures that are asked to say so."""

from typing import Any

from teachd.words import english


def _worth(spec: dict[str, Any], weights: list[float], *counts: dict[str, float]) -> float:
    weight = dict(zip(spec["features"], weights, strict=True))
    return sum(weight[feature] * amount for some in counts for feature, amount in some.items())


def of_tiles(spec: dict[str, Any], weights: list[float]) -> dict[str, float]:
    """For each tile that counts anything: what crossing it earns, beyond what crossing the floor does."""
    usual = spec["grid"]["step"]
    return {
        symbol: _worth(spec, weights, tile.get("enter", {}), tile.get("leave", {}))
        + (_worth(spec, weights, tile.get("step", usual)) - _worth(spec, weights, usual))
        for symbol, tile in spec["grid"]["legend"].items()
        if tile.keys() & {"enter", "leave", "step"}
    }


def of_items(spec: dict[str, Any], weights: list[float]) -> dict[str, float]:
    """What collecting each item earns."""
    return {
        name: _worth(spec, weights, item.get("enter", {}), item.get("leave", {}))
        for name, item in spec["grid"]["items"].items()
        if not item["carry"]
    }


def verdict(worth: float) -> str:
    return f"{'pays' if worth > 0 else 'costs'} {english.number(abs(worth))}" if worth else "free"


def signed(worth: float) -> str:
    return ("+" if worth > 0 else "\u2212") + english.number(abs(worth), 2)
