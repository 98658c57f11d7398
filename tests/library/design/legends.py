"""Seeded grid domains with legends of many kinds."""

import numpy as np

PARTS = ["enter", "leave", "pace", "item", "vehicle", "treat", "both"]


def legend(seed, parts=None, **grid):
    """A domain with a step and two or more other features, each counted by a tile or an item."""
    rng = np.random.default_rng(seed)
    parts = parts or rng.choice(PARTS, 2, replace=False).tolist()
    names = [f"{part} {number}" for number, part in enumerate(parts)]
    tiles, items, weights = {"G": {"goal": True}}, {}, []
    for symbol, part, name in zip("abcdefghijklmnopq", parts, names, strict=False):
        cost, share = -rng.uniform(0.6, 7), -rng.uniform(0.15, 0.85)
        if part in ("enter", "leave"):
            tiles[symbol] = {part: {name: 1}}
        elif part == "both":
            tiles[symbol] = {"enter": {name: 2, "step": 1}}
        elif part == "pace":
            tiles[symbol] = {"step": {name: 1}}
        elif part == "treat":
            tiles[symbol] = {"enter": {name: 1}}
        elif part == "item":
            items[name] = {"at": [len(items), 3], str(rng.choice(["enter", "leave"])): {name: 1}}
        else:
            items[name] = {"at": [len(items), 3], "carry": True, "step": {name: 1}}
        # A treat must be worth less than the cheapest move, or pacing over it would pay.
        treat = -share / (6 if {"vehicle", "pace"} & set(parts) else 1)
        weight = {"item": -cost, "pace": share, "vehicle": share, "treat": treat, "both": cost / 2}
        weights.append(round(weight.get(part, cost), 3))
    symbols = [".", ".", ".", *sorted(set(tiles) - {"G"})]
    rows = ["".join(rng.choice(symbols, 5)) for _ in range(3)]
    return {
        "features": [*names, "step"],
        "weights": [*weights, -1],
        "prior": [[0] * len(names) + [-1]],
        "grid": {
            "map": [*rows, "....G"],
            "legend": tiles,
            "items": items,
            "agent": [0, 0],
            "step": {"step": 1},
            **grid,
        },
    }
