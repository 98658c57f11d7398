"""The models by value iteration, recursion and plain probabilities, on rows as `shelf.table` takes them."""

import math
from collections import Counter


def action_values(rows, terminals, weights, discount):
    values = Counter()
    for _ in range(400):
        worth = {}
        for state, action, after, features, chance in rows:
            if state not in terminals:
                reward = sum(w * f for w, f in zip(weights, features, strict=True))
                options = worth.setdefault(state, {})
                options[action] = options.get(action, 0) + chance * (reward + discount * values[after])
        values = Counter({state: max(options.values()) for state, options in worth.items()})
    return worth


def normalised(masses):
    return {key: mass / sum(masses.values()) for key, mass in masses.items()}


def softmax(worth, temperature):
    return {
        state: normalised({action: math.exp(value / temperature) for action, value in options.items()})
        for state, options in worth.items()
    }


def all_routes(rows, terminals, state, length):
    """Each as a tuple of rows."""
    if state in terminals:
        yield ()
    elif length:
        for row in rows:
            if row[0] == state:
                yield from ((row, *rest) for rest in all_routes(rows, terminals, row[2], length - 1))


def luck(route):
    return math.prod(row[4] for row in route)


def probability(policy, route):
    return luck(route) * math.prod(policy[state][action] for state, action, *_ in route)


def posterior(likelihoods, priors):
    joint = [likelihood * prior for likelihood, prior in zip(likelihoods, priors, strict=True)]
    return [mass / sum(joint) for mass in joint] if any(joint) else None


def stepwise(showing, offered):
    votes = {state: dict.fromkeys(actions, 0) for state, actions in offered.items()}
    for route, mass in showing.items():
        visits = Counter(row[0] for row in route)
        for state, action, *_ in route:
            votes[state][action] += mass / visits[state]
    return {
        state: normalised(cast if any(cast.values()) else dict.fromkeys(cast, 1))
        for state, cast in votes.items()
    }
