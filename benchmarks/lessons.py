"""The time that the model of a person takes over HTTP: python -m benchmarks.lessons

Warm means that the worker knows the domain and the scenes. No request is sent twice.
"""

from statistics import median

from benchmarks.learners import PRESETS, domain_of, lesson
from benchmarks.timing import ms, row, serving, table
from teachd.learners.simulated import simulated

PEOPLE, TIMED, ENTRIES = 100, 12, 20


def history_of(preset, seed):
    """A lesson of a simulated learner. The noisy one's are long, and unlike each other."""
    return lesson(preset, simulated("noisy", domain_of(preset), seed))[0]


def main():
    table(
        "Milliseconds",
        "preset",
        f"difficulty, history of {ENTRIES}",
        "lesson step",
        "slowest step",
        f"fit, {PEOPLE} people",
    )
    with serving() as (_, timed):
        for preset in PRESETS:
            domain, histories = {"preset": preset}, [history_of(preset, seed) for seed in range(TIMED)]
            beginnings = {str(one[:end]): one[:end] for one in histories for end in range(len(one) + 1)}
            steps = [timed("lessons/next", {"domain": domain, "history": one}) for one in beginnings.values()]
            entries = [entry for history in histories for entry in history]
            tests = [entry["scenario"] for entry in entries[:6]]
            difficulties = [
                timed(
                    "tests/difficulty", {"domain": domain, "tests": tests, "history": entries[at:][:ENTRIES]}
                )
                for at in range(TIMED)
            ]
            pilot = [histories[number % TIMED][number // TIMED :] for number in range(PEOPLE)]
            fit = timed("learners/fit", {"domain": domain, "histories": pilot})
            row(preset, ms(median(difficulties)), ms(median(steps[1:])), ms(max(steps[1:])), ms(fit))


if __name__ == "__main__":
    main()
