"""Lessons against fixed curricula and the authors' loop: python -m benchmarks.learners [LEARNERS]

The learners are simulated, and share no code with the model of a person. Nothing here is about people.
An interaction is a demonstration or a test with its correction. Each learner's twin in every other arm
gets as many as the lesson took: the authors' loop is padded with reviews, and never cut short.
"""

import sys
from functools import cache, partial
from itertools import cycle, islice

import numpy as np

from benchmarks.filter_loop import FilterLoop
from benchmarks.timing import row, table
from teachd.cache import Cache
from teachd.learners.simulated import KINDS, simulated
from teachd.local import run
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from teachd.teaching import grading

PRESETS = ["delivery", "colored_tiles", "skateboard"]
FIXED_ARMS = {
    "baseline": {"counterfactual_scaffolding": False},
    "features": {"counterfactual_scaffolding": False, "feature_scaffolding": True},
    "counterfactuals": {},
    "both": {"feature_scaffolding": True},
}
ARMS = [*FIXED_ARMS, "particle filter", "lesson"]
# A learner has mastered a domain if it answers this share of some tests rightly: of the held-out ones,
# or of those together with the closest calls, which nobody passes without the lesson's trade-offs.
MASTERY = 0.9
SITTINGS = 2
CACHE = Cache()


def call(preset, operation, **request):
    return run(operation, {"domain": {"preset": preset}, **request}, CACHE)


@cache
def domain_of(preset):
    return Domain(DomainSchema().load({"preset": preset}), CACHE)


@cache
def held_out(preset):
    """Three tests from each band for a learner who knows only the signs, as in the authors' study."""
    signs = np.diag(np.sign(domain_of(preset).weights)).tolist()
    chosen = call(preset, "tests/select", belief={"constraints": signs}, count=3)
    return [test["scenario"] for test in chosen["tests"]]


@cache
def closest_calls(preset):
    rows = [one["constraint"] for one in call(preset, "lessons/next")["mastery"]]
    return [
        test["scenario"] for one in rows for test in call(preset, "tests/select", constraint=one)["tests"]
    ]


@cache
def curriculum(preset, arm, length):
    steps = call(preset, "curricula", length=length, exclude=held_out(preset), **FIXED_ARMS[arm])["steps"]
    return [step["demonstration"]["scenario"] for step in steps]


@cache
def filter_loop(preset):
    return FilterLoop(domain_of(preset), partial(call, preset), held_out(preset))


def lesson(preset, learner):
    """Returns the history, and whether the lesson called it mastered."""
    history = []
    while (step := call(preset, "lessons/next", history=history, exclude=held_out(preset)))[
        "step"
    ] != "finished":
        if step["step"] == "ask":
            history.append({"kind": "answer", "scenario": step["test"], **learner.answer(step["test"])})
            continue
        if step["step"] == "feedback":
            learner.watch(history[-1]["scenario"])
        history.append({"kind": "demonstration", "scenario": step["demonstration"]["scenario"]})
        learner.watch(history[-1]["scenario"])
    return history, step["mastered"]


def examined(preset, learner, tests):
    """The mean normalised regret, and the share of right answers."""
    tests, domain = tests * SITTINGS, domain_of(preset)
    verdicts = [grading.judge(*domain.situation(test), learner.answer(test)) for test in tests]
    return np.mean([(one.normalized_regret, one.status == grading.OPTIMAL) for one in verdicts], axis=0)


def other_arm(preset, kind, seed, arm, length):
    """The regret that it leaves, and its number of interactions."""
    learner, taken = simulated(kind, domain_of(preset), seed), 0
    if arm in FIXED_ARMS:
        shown = curriculum(preset, arm, length)
    else:
        taken = filter_loop(preset).teach(learner, seed)
        shown = list(islice(cycle(filter_loop(preset).demonstrations), max(length - taken, 0)))
    for scenario in shown:
        learner.watch(scenario)
    return examined(preset, learner, held_out(preset))[0], taken + len(shown)


def trial(preset, kind, seed):
    """Each arm's regret and interactions; what the lesson said of mastery, and the two truths."""
    learner = simulated(kind, domain_of(preset), seed)
    history, mastered = lesson(preset, learner)
    length = len(history)
    regret, right = examined(preset, learner, held_out(preset))
    _, strictly = examined(preset, learner, held_out(preset) + closest_calls(preset))
    others = [other_arm(preset, kind, seed, arm, length) for arm in ARMS[:-1]]
    return [*others, (regret, length)], (mastered, right >= MASTERY, strictly >= MASTERY)


def report(kind, trials):
    arms, verdicts = (np.array(part) for part in zip(*trials, strict=True))
    regrets, (said, *truths) = 100 * arms[:, :, 0], verdicts.T
    errors = regrets.std(axis=0, ddof=1) / len(trials) ** 0.5
    cells = [f"{mean:.2f} ± {error:.2f}" for mean, error in zip(regrets.mean(axis=0), errors, strict=True)]
    counts = "{:.1f} / {:.1f}".format(*arms[:, [-1, -2], 1].mean(axis=0))
    judged = [f"{np.mean(said == true):.0%} ({np.mean(said & ~true):.0%})" for true in truths]
    row(kind, *cells, counts, *judged)


def main(learners=3):
    table(
        f"Normalised regret on held-out tests, in % ± standard error; {learners} learners a kind and preset",
        "simulated learner",
        *ARMS,
        "interactions: lesson / filter",
        "`mastered` right (wrongly true)",
        "the same, with the closest calls",
    )
    trials = {}
    for kind in KINDS:
        trials[kind] = [trial(preset, kind, seed) for preset in PRESETS for seed in range(learners)]
        report(kind, trials[kind])
    report("all", [one for kind in KINDS for one in trials[kind]])
    report("all but the imitator", [one for kind in KINDS if kind != "imitator" for one in trials[kind]])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
