"""Domains and requests for the benchmarks, drawn from a seed."""

from collections import defaultdict

import numpy as np

from teachd import presets
from teachd.local import run
from tests import shelf


def road_network(seed, states, features=3, instances=1):
    """A tabular domain: junctions joined to their nearest neighbours by roads with real-valued costs."""
    rng = np.random.default_rng(seed)

    def instance(name):
        places = rng.random((states, 2))
        gaps = np.linalg.norm(places[:, None] - places, axis=2)
        roads = [(a, b) for a, near in enumerate(np.argsort(gaps)[:, 1:5].tolist()) for b in near]
        rows = [
            {"state": str(a), "action": f"to {b}", "next_state": str(b), "features": [*counts, 1]}
            for a, b in sorted({*roads, *(road[::-1] for road in roads)})
            for counts in [(rng.random(features - 1) * (rng.random(features - 1) < 0.5)).round(2).tolist()]
        ]
        return {
            "name": name,
            "terminals": [str(np.argmin(np.linalg.norm(places - 0.5, axis=1)))],
            "transitions": rows,
        }

    return {
        "features": [f"f{number}" for number in range(features)],
        "weights": [*(-rng.uniform(0.5, 5, features - 1)).round(2).tolist(), -1],
        "tabular": {"instances": [instance(f"town {number}") for number in range(instances)]},
    }


def tangle(seed, states):
    """A table in which every action may lead to any three states, or to the end."""
    rng = np.random.default_rng(seed)
    rows = [
        (str(state), f"a{action}", str(after) if after < states else "end", [*counts, 1], chance)
        for state in range(states)
        for action, counts in enumerate(rng.random((3, 2)).round(2).tolist())
        for after, chance in zip(
            rng.integers(0, 1.02 * states, 3), rng.dirichlet([1] * 3).tolist(), strict=True
        )
    ]
    return shelf.table([*(-rng.uniform(0.5, 5, 2)).round(2).tolist(), -1], rows)


def random_answers(domain, count, rng):
    """Random walks to the end of a hundred tests."""
    tests = [
        test["scenario"] for test in run("tests/select", {"domain": domain, "count": 100})["tests"][:100]
    ]
    tables = [run("scenarios/transitions", {"domain": domain, "scenario": test}) for test in tests]
    onward = [defaultdict(list) for _ in tables]
    for moves, table in zip(onward, tables, strict=True):
        for move in table["transitions"]:
            moves[move["state"]].append(move)
    answers = []
    while len(answers) < count:
        test = rng.integers(len(tests))
        state, actions = tables[test]["start"], []
        while (moves := onward[test].get(state)) and len(actions) < 40:
            move = moves[rng.integers(len(moves))]
            state, actions = move["next_state"], [*actions, move["action"]]
        if not moves:
            answers.append({"kind": "answer", "scenario": tests[test], "actions": actions})
    return answers


def domains(seed):
    found = {name: {"preset": name} for name in ("delivery", "colored_tiles", "skateboard")}
    for side, features in ((20, 2), (20, 3), (63, 3), (20, 8), (20, 12), (63, 8)):
        found[f"grid {side}x{side}, {features} features"] = shelf.random_grid(seed, side, features)
    for states, features in ((100, 3), (1000, 3), (100, 6), (1000, 6)):
        found[f"table of {states}, {features} features"] = road_network(seed, states, features)
    return found


def weights_of(domain):
    return np.array(domain.get("weights") or presets.load(domain["preset"])["weights"], float)


def unseen(domain, rng):
    """The same problem under a key that no cache holds."""
    return domain | {"weights": (weights_of(domain) * rng.uniform(1, 2)).tolist()}


def trivial(rng):
    """A path and a body that go through the queue and ask for nothing."""
    return "tests/grade", {"domain": unseen(shelf.YARD, rng), "answers": []}


def new_belief(domain, rng, count=3):
    """That of a learner who knows the signs and a few true things more."""
    weights = weights_of(domain)
    rows = rng.normal(size=(count, len(weights)))
    return {
        "constraints": [
            *np.diag(np.sign(weights)).tolist(),
            *(rows * np.sign(rows @ weights)[:, None]).tolist(),
        ]
    }


class Requests:
    """A fresh request for each operation, with a new belief and new scenarios."""

    def __init__(self, domain, rng):
        self.domain, self.rng = domain, rng
        chosen = run("tests/select", {"domain": domain, "count": 30, "counterfactuals": "one_step"})
        pairs = zip(chosen["tests"], chosen["answer_key"], strict=True)
        self.answers = [{"scenario": test["scenario"], "actions": key["actions"]} for test, key in pairs]

    def fresh(self, path):
        answers = [self.answers[number] for number in self.rng.choice(len(self.answers), 6)]
        scenario, belief = answers[0]["scenario"], {"belief": new_belief(self.domain, self.rng)}
        seed = {"seed": int(self.rng.integers(2**31))}
        bodies = {
            "beliefs/update": belief | {"observations": [{"kind": "demonstration", "scenario": scenario}]},
            "tests/difficulty": belief | {"tests": [answer["scenario"] for answer in answers]},
            "tests/grade": {"answers": answers},
            "domains/describe": seed,
            "scenarios/transitions": {"scenario": scenario},
            "pictures/scenario": {"scenario": scenario, "routes": [{}], "note": str(seed)},
        }
        return {"domain": self.domain, **bodies.get(path, belief)}
