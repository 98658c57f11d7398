"""Slow and obvious answers for one tabular instance, written from the spec alone."""

from collections import defaultdict

import numpy as np
from scipy.optimize import linprog


def moves(instance):
    """{state: {action: [(probability, next state, features)]}}"""
    table = defaultdict(lambda: defaultdict(list))
    for row in instance["transitions"]:
        if row["state"] not in instance["terminals"]:
            table[row["state"]][row["action"]].append(
                (row.get("probability", 1), row["next_state"], np.array(row["features"]))
            )
    return table


def routes_and_loops(instance, start):
    """The counts of every simple route to a terminal, and of every simple loop on the way to one."""
    table, alive = moves(instance), set(instance["terminals"])
    for _ in table:
        alive |= {state for state in table if any(step[0][1] in alive for step in table[state].values())}
    routes, loops = set(), set()

    def walk(state, counts, seen):
        if state in seen:
            loops.add(tuple(counts - seen[state]))
        elif state in instance["terminals"]:
            routes.add(tuple(counts))
        elif state in alive:
            for ((_, after, features),) in table[state].values():
                walk(after, counts + features, seen | {state: counts})

    walk(start, 0 * np.array(instance["transitions"][0]["features"]), {})
    return np.array(sorted(routes)), np.array(sorted(loops))


def values(instance, weights, discount):
    """Optimal values by a linear program: the least that no action improves on. None if unbounded."""
    table = moves(instance)
    number = {state: n for n, state in enumerate(table)}
    left, right = [], []
    for state, actions in table.items():
        for outcomes in actions.values():
            row = np.zeros(len(number))
            row[number[state]] = -1
            for probability, after, _ in outcomes:
                if after in number:
                    row[number[after]] += discount * probability
            left.append(row)
            right.append(-sum(probability * features @ weights for probability, _, features in outcomes))
    solved = linprog(np.ones(len(number)), A_ub=left, b_ub=right, bounds=(None, None))
    return dict(zip(number, solved.x, strict=True)) if solved.status == 0 else None


def as_instance(table):
    """The result of /v1/scenarios/transitions as a tabular instance."""
    return {
        "transitions": table["transitions"],
        "terminals": [s["name"] for s in table["states"] if s["terminal"]],
    }


def play(table, actions):
    """The states and counts of some actions, by looking them up."""
    rows = {(row["state"], row["action"]): row for row in table["transitions"]}
    states, counts = [table["start"]], 0
    for action in actions:
        row = rows[states[-1], action]
        states.append(row["next_state"])
        counts = counts + np.array(row["features"])
    return states, counts
