"""How well and how fast weights/fit recovers simulated robots: python -m benchmarks.fitting [PYTHON]

PYTHON is the interpreter of an environment with `imitation`, to compare with its MCE IRL (some minutes).
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.timing import row, table
from teachd.cache import Cache
from teachd.local import run
from teachd.mdp.routes import follow
from tests.library.fitting.robots import logs, random_weights, regrets, robot_in, terrain, unweighted

OTHER_MAPS = 8
METHOD = f"a fifth with a wrong turn, judged on {OTHER_MAPS} other maps"
EXACT = 1e-9


def fit(domain, routes):
    began = time.process_time()
    result = run("weights/fit", {"domain": unweighted(domain), "routes": routes}, Cache())
    return result, time.process_time() - began


def holds_truth(result, features, weights):
    true = dict(zip(features, weights, strict=True))
    return [
        each.get("low", -np.inf) <= true[each["feature"]] <= each.get("high", np.inf)
        for each in result["trade_offs"]
    ]


def recovery(seeds=range(1000, 1020)):
    title = f"{len(seeds)} robots with routes on 8 maps of 10 x 10, {METHOD}"
    table(
        title,
        "Features",
        "Routes",
        "Starts with an optimal route",
        "Worst robot",
        "Ranges that hold the truth",
        "CPU s",
    )
    for features, count in ((3, 40), (5, 40), (5, 160)):
        shares, held, times = [], [], []
        for rng in map(np.random.default_rng, seeds):
            weights = random_weights(rng, features)
            maps = [terrain(rng, weights) for _ in range(8 + OTHER_MAPS)]
            result, seconds = fit(maps[0], logs([robot_in(each) for each in maps[:8]], rng, count))
            shares.append(
                np.mean(np.concatenate([regrets(each, result["weights"]) for each in maps[8:]]) < EXACT)
            )
            held += holds_truth(result, maps[0]["features"], weights)
            times.append(seconds)
        row(
            str(features),
            str(count),
            f"{np.mean(shares):.1%}",
            f"{min(shares):.1%}",
            f"{sum(held)} of {len(held)}",
            f"{np.median(times):.2f}",
        )


def by_state(domain):
    """MCE IRL rewards states, so ground counts for each step that is taken from it."""
    legend = domain["grid"]["legend"]
    steps = {
        symbol: {"step": tile["enter"] | {"step": 1}} for symbol, tile in legend.items() if "enter" in tile
    }
    return domain | {"grid": domain["grid"] | {"legend": legend | steps}}


def save_table(path, robot, routes):
    """The same moves as arrays. The goal keeps the robot, and counts nothing."""
    world, graph = robot.world, robot.graph
    count, actions = graph.state_count, world.mdp.action
    transitions = np.tile(np.eye(count)[:, None], (1, actions.max() + 1, 1))
    transitions[graph.source, actions] = 0
    which, target, chance = graph.outcomes(np.arange(len(actions)))
    transitions[graph.source[which], actions[which], target] = chance
    features = np.zeros((count, len(robot.weights)), dtype=np.float32)
    features[graph.source] = robot.features
    runs = [
        follow(world, world.find(each["scenario"])[0], each["actions"], each["states"]).states
        for each in routes
    ]
    horizon = max(map(len, runs)) + 5
    padded = np.array([states + states[-1:] * (horizon + 1 - len(states)) for states in runs])
    starts, visits = (
        np.bincount(part.ravel(), minlength=count) / len(runs) for part in (padded[:, 0], padded)
    )
    np.savez(path, transitions=transitions, features=features, horizon=horizon, starts=starts, visits=visits)


def beside_imitation(imitation, seeds=range(2000, 2006)):
    title = f"{len(seeds)} robots with 40 routes on one map of 10 x 10, {METHOD}"
    table(title, "Table", "Method", "Mean regret, in steps", "Starts with an optimal route", "CPU s")
    for name, features, grid in (
        ("3 features", 3, {}),
        ("5 features", 5, {}),
        ("3 features, slip 0.1", 3, {"slip": 0.1}),
    ):
        outcomes = {}
        for rng in map(np.random.default_rng, seeds):
            weights = random_weights(rng, features)
            domain, *others = (by_state(terrain(rng, weights, **grid)) for _ in range(1 + OTHER_MAPS))
            routes = logs([robot := robot_in(domain)], rng)
            result, seconds = fit(domain, routes)
            fits = {"teachd": {"weights": result["weights"], "seconds": seconds}}
            with TemporaryDirectory() as folder:
                save_table(path := Path(folder, "table.npz"), robot, routes)
                for rate in (0.01, 0.3):
                    print(json.dumps([str(path), rate]), file=imitation.stdin, flush=True)
                    fits[f"MCE IRL, learning rate {rate}"] = json.loads(imitation.stdout.readline())
            for method, found in fits.items():
                lost = np.concatenate([regrets(each, ending(found["weights"])) for each in others])
                outcomes.setdefault(method, []).append((lost.mean(), np.mean(lost < EXACT), found["seconds"]))
        for method, measured in outcomes.items():
            regret, share, seconds = np.mean(measured, axis=0)
            row(name, method, f"{regret:.3f}", f"{share:.1%}", f"{seconds:.2f}")


def ending(weights):
    """MCE IRL has a horizon, and may make some ground pay. Without one, such ground is made nearly free."""
    *ground, step = weights
    step = min(step, -1e-3)
    return [*(min(each, -0.99 * step) for each in ground), step]


if __name__ == "__main__":
    if sys.argv[1:]:
        command = [sys.argv[1], Path(__file__).with_name("mce_irl.py")]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            beside_imitation(process)
    else:
        recovery()
