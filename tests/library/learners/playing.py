"""Histories, and lessons played to their end."""

from tests.calls import call

MUDDY = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}
RECKLESS = {"preset": "delivery", "weights": [-0.1, 3.5, -1]}


def shown(scenario):
    return {"kind": "demonstration", "scenario": scenario}


def answered(scenario, domain):
    """The answer of someone who has this domain's weights."""
    graded = call("tests/grade", domain, answers=[{"scenario": scenario, "actions": []}])["answers"][0]
    route = graded["nearest_optimal"]
    return {"kind": "answer", "scenario": scenario, "actions": route["actions"], "states": route["states"]}


def like(domain):
    return lambda step: answered(step["test"], domain)


def always_wrong(step):
    route = {name: part for name, part in step["likeliest_wrong"].items() if name != "chance"}
    return {"kind": "answer", "scenario": step["test"], **route}


def play(domain, answer, **options):
    """Every step of a lesson, and its history. `answer(step)` gives the entry for a test."""
    steps, history = [], []
    while len(steps) < 200:
        steps.append(step := call("lessons/next", domain, history=history, **options))
        if step["step"] == "finished":
            return steps, history
        history.append(answer(step) if step["step"] == "ask" else shown(step["demonstration"]["scenario"]))
    raise AssertionError("the lesson does not end")


def forecast(domain, test, history=(), **options):
    return call("tests/difficulty", domain, tests=[test], history=list(history), **options)["tests"][0]
