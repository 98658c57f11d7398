"""Simulated robots, and the logs that they leave."""

from collections import defaultdict

import numpy as np

from teachd.cache import Cache
from teachd.local import run
from teachd.mdp import routes
from teachd.mdp.chains import accumulate
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema

TERRAIN = {"m": "mud", "c": "crowd", "r": "ramp", "d": "door"}


def robot_in(domain):
    return Domain(DomainSchema().load(domain), Cache()).family()


def random_weights(rng, count):
    return [*(-rng.uniform(0.5, 8, count - 1)).round(2).tolist(), -1]


def terrain(rng, weights, side=10, **grid):
    """A random map with a goal, some walls, and one kind of ground for each weight but the last."""
    kinds = dict(list(TERRAIN.items())[: len(weights) - 1])
    shares = [0.45, 0.1, *[0.45 / len(kinds)] * len(kinds)]
    cells = rng.choice([".", "#", *kinds], (side, side), p=shares)
    x, y = rng.integers(1, side - 1, 2)
    cells[y - 1 : y + 2, x - 1 : x + 2] = "."
    cells[y, x] = "G"
    legend = {"G": {"goal": True}} | {symbol: {"enter": {name: 1}} for symbol, name in kinds.items()}
    grid = {"map": ["".join(row) for row in cells], "legend": legend, "step": {"step": 1}, **grid}
    return {"features": [*kinds.values(), "step"], "weights": list(weights), "grid": grid}


def unweighted(domain):
    return {name: value for name, value in domain.items() if name != "weights"}


def logged_route(robot, rng, wrong_turn=False, lapse=0.0, start=None):
    """A run from a random start. After a wrong turn or a random action, the robot plans anew."""
    world, graph = robot.world, robot.graph
    state = int(rng.choice(robot.candidates)) if start is None else start
    route = routes.Route([state], [])
    turn = rng.integers(len(robot.route(state).pairs)) if wrong_turn else -1
    while robot.policy[state] >= 0 and len(route.pairs) < 200:
        options = [pair for pair in routes.on_offer(world, state).values() if robot.usable[pair]]
        wrong = [pair for pair in options if not robot.optimal[pair]]
        pair = rng.choice(options) if rng.random() < lapse else robot.policy[state]
        pair = rng.choice(wrong) if len(route.pairs) == turn and wrong else pair
        _, targets, chances = graph.outcomes(np.array([pair]))
        route.pairs.append(int(pair))
        route.states.append(state := int(rng.choice(targets, p=chances)))
    scenario, states = world.scenario(route.states[0]), world.state_names(route.states)
    return {"scenario": scenario, "actions": routes.action_names(world, route), "states": states}


def logs(robots, rng, count=40, wrong_share=0.2, **options):
    """Routes of the robots in turn. The first ones have a wrong turn each."""
    return [
        logged_route(robots[index % len(robots)], rng, index < wrong_share * count, **options)
        for index in range(count)
    ]


def policy_of(robot):
    states = np.flatnonzero(robot.policy >= 0)
    actions = routes.action_names(robot.world, routes.Route([], robot.policy[states].tolist()))
    return dict(zip(robot.world.state_names(states.tolist()), actions, strict=True))


def regrets(domain, weights):
    """For each start, the true reward that is lost by planning with these weights."""
    true, fitted = robot_in(domain), robot_in(domain | {"weights": list(weights)})
    earned = accumulate(true.graph, fitted.policy, true.features)[0]
    return ((true.counts.values - earned) @ true.weights)[true.candidates]


def q_learning(domain, scenario, rng, episodes=300, rate=0.5, exploring=0.2):
    """A Q-table, from the moves that `scenarios/transitions` lists. The domain must have no chance."""
    table = run("scenarios/transitions", {"domain": domain, "scenario": scenario})
    weights, moves = DomainSchema().load(domain)["weights"], defaultdict(dict)
    for row in table["transitions"]:
        moves[row["state"]][row["action"]] = row["next_state"], float(np.dot(row["features"], weights))
    values = {state: dict.fromkeys(offered, 0.0) for state, offered in moves.items()}
    for _ in range(episodes):
        state = table["start"]
        for _ in range(100):
            row = values[state]
            action = str(rng.choice(list(row))) if rng.random() < exploring else max(row, key=row.get)
            state, reward = moves[state][action]
            row[action] += rate * (reward + max(values.get(state, {0: 0.0}).values()) - row[action])
            if state not in values:
                break
    return values
