"""Tiny named domains, and random ones from a seed."""

import numpy as np


def table(weights, rows, starts=None, terminals=("end",), **domain):
    """Rows are (state, action, next state, features[, probability])."""
    keys = ("state", "action", "next_state", "features", "probability")
    instance = {
        "name": "only",
        "terminals": list(terminals),
        "transitions": [dict(zip(keys, row, strict=False)) for row in rows],
    }
    if starts:
        instance["starts"] = starts
    features = [f"f{n}" for n in range(len(weights))]
    return {"features": features, "weights": list(weights), "tabular": {"instances": [instance]}, **domain}


def choices(weights, *counts, **domain):
    """One state with one action for each list of counts."""
    return table(weights, [("s", f"a{n}", "end", list(one)) for n, one in enumerate(counts)], **domain)


def at(start):
    return {"instance": "only", "start": start}


YARD = choices([-3, -1], [1, 1], [0, 3]) | {"features": ["mud", "action"]}
THREE_WAY_TIE = choices([-1, -1], [2, 0], [1, 1], [0, 2], [3, 3])


def random_table(seed, features=3, states=6, chance=False, discount=1):
    """Small whole counts and round weights, so that ties, loops and dead ends are common."""
    rng = np.random.default_rng(seed)
    names = [*map(str, range(states)), "end"]
    rows = [("0", "leave", "end", [3] * features)]
    for state in names[:-1]:
        for action in range(rng.integers(1, 4)):
            split = [0.25, 0.75] if chance and rng.random() < 0.6 else [1]
            for probability in split:
                counts = [*rng.integers(0, 3, features - 1).tolist(), 1]
                rows.append((state, f"a{action}", str(rng.choice(names)), counts, probability))
    return table((-rng.integers(1, 4, features)).tolist(), rows, discount=discount)


def random_grid(seed, side, features=3, walls=0.1, **grid):
    rng = np.random.default_rng(seed)
    symbols = "abcdefghijklmno"[: features - 1]
    odds = [0.6 - walls, walls, *[0.4 / len(symbols)] * len(symbols)]
    cells = rng.choice(list(".#" + symbols), (side, side), p=odds)
    cells[-1, :], cells[:, -1], cells[-1, -1] = ".", ".", "G"
    legend = {symbol: {"enter": {symbol: 1}} for symbol in symbols} | {"G": {"goal": True}}
    return {
        "features": [*symbols, "step"],
        "weights": [*(-rng.uniform(0.5, 5, len(symbols))).round(2).tolist(), -1],
        "grid": {"map": ["".join(row) for row in cells], "legend": legend, "step": {"step": 1}, **grid},
    }


def one_hot_grid(seed, side=9, features=8):
    """Brown and Niekum's set-up: one random feature in each cell, discount 0.95, no terminals."""
    rng = np.random.default_rng(seed)
    symbols = list("abcdefghijklmnop"[:features])
    return {
        "features": symbols,
        "weights": rng.uniform(-1, 1, features).tolist(),
        "discount": 0.95,
        "grid": {
            "map": ["".join(row) for row in rng.choice(symbols, (side, side))],
            "legend": {symbol: {"step": {symbol: 1}} for symbol in symbols},
        },
    }
