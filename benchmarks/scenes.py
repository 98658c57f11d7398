"""Designed scenes against brute force and the family: python -m benchmarks.scenes [LEGENDS MARKS LEARNERS]

The seeds of the legends were not used in making the search. With 4 marks the brute force takes about a
minute for each. The learners are simulated, and say nothing about people.
"""

import sys
import time

import numpy as np

from benchmarks.timing import ms, row, table
from teachd import presets
from teachd.cache import Cache
from teachd.learners.simulated import KINDS, simulated
from teachd.local import run
from teachd.mdp.domain import Domain
from teachd.problems import Problem
from teachd.schemas.domains import DomainSchema
from teachd.teaching import grading
from tests.library.design.brute_force import plainest_scenes, plainness
from tests.library.design.legends import legend

FIRST_SEED = 1_000
TESTS_A_BAND = 4


def cold(operation, **request):
    """The result, or None if it is refused, and the processor time taken with nothing cached."""
    began = time.process_time()
    try:
        result = run(operation, request, Cache())
    except Problem:
        result = None
    return result, time.process_time() - began


def against_brute_force(legends, marks):
    title = f"Every constraint that a map of up to 4 x 4 with up to {marks} marks shows; {legends} legends"
    times = ("median ms", "90% ms", "longest ms")
    table(title, "features weighed", "constraints", "plainest", "less plain", "refused", *times)
    results = []
    for spec in map(legend, range(FIRST_SEED, FIRST_SEED + legends)):
        for constraint, best in plainest_scenes(spec, marks).items():
            reply, taken = cold("scenarios/design", domain=spec, constraint=list(constraint), size=[4, 4])
            shown = reply and reply["demonstration"]
            assert not shown or list(constraint) in shown["constraints"]
            outcome = 2 if not shown else plainness(shown["scenario"]) > plainness(best)
            results.append((np.count_nonzero(constraint), outcome, taken))
    weighed, outcomes, taken = np.transpose(results)
    for name, some in (("1 or 2", weighed < 3), ("3", weighed == 3)):
        counts = [some.sum(), *np.bincount(outcomes[some].astype(int), minlength=3)]
        row(name, *map(str, counts), *map(ms, np.percentile(taken[some], [50, 90, 100])))


def regret(domain, kind, learners, scenarios, tests):
    """The mean normalised regret of learners who have watched the scenarios, in % ± its standard error."""
    means = []
    for seed in range(learners):
        learner = simulated(kind, domain, seed)
        for scenario in scenarios:
            learner.watch(scenario)
        verdicts = [grading.judge(*domain.situation(test), learner.answer(test)) for test in tests]
        means.append(100 * np.mean([verdict.normalized_regret for verdict in verdicts]))
    return f"{np.mean(means):.1f} ± {np.std(means, ddof=1) / learners**0.5:.1f}"


def moves(demonstrations):
    return sum(len(one["actions"]) for one in demonstrations)


def arms(spec, tests):
    """Each arm's name, demonstrations and time. One repeats the designed ones within the family's moves."""
    found = []
    for scenes in ("family", "designed"):
        reply, taken = cold("curricula", domain=spec, scenes=scenes, exclude=tests)
        found.append((scenes, [step["demonstration"] for step in reply["steps"]], ms(taken)))
    (_, family, _), (_, designed, _) = found
    repeated = list(designed)
    while moves([*repeated, designed[len(repeated) % len(designed)]]) <= moves(family):
        repeated.append(designed[len(repeated) % len(designed)])
    return found + [("designed, repeated", repeated, "")] * (len(repeated) > len(designed))


def against_the_family(learners):
    title = (
        f"Curricula, and the regret in % that they leave on the preset's own maps; {learners} learners each"
    )
    table(title, "preset", "scenes", "demonstrations", "moves", "most new at once", "ms", *KINDS)
    for name in presets.names():
        spec, cache = {"preset": name}, Cache()
        domain = Domain(DomainSchema().load(spec), cache)
        chosen = run("tests/select", {"domain": spec, "count": TESTS_A_BAND}, cache)["tests"]
        tests = [test["scenario"] for test in chosen]
        # A preset of one map has too few starts to hold any out.
        for arm, shown, taken in arms(spec, tests if domain.spec["grid"]["optional"] else []):
            sizes = len(shown), moves(shown), max(len(one["counterfactuals"]) for one in shown)
            regrets = [
                regret(domain, kind, learners, [one["scenario"] for one in shown], tests) for kind in KINDS
            ]
            row(name, arm, *map(str, sizes), taken, *regrets)


def main(legends=3, marks=3, learners=3):
    cold("curricula", domain={"preset": "two_goals"}, scenes="designed")
    if legends:
        against_brute_force(legends, marks)
    if learners:
        against_the_family(learners)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
