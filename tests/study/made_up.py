"""Answers drawn from a logistic model, with effects planted at will. They say nothing about people."""

import numpy as np

from service.study.analysis.sample import Person, Sample
from service.study.study_file import PAPERS_ARMS
from service.study.tables import csv_text

# The two tests of a tier overlap alike, but for the last digits of a sum.
OVERLAPS = [
    ("low", 0.125),
    ("medium", 0.0625),
    ("high", 1 / 48),
    ("low", 0.12499999999999999),
    ("medium", 0.06250000000000001),
    ("high", 0.020833333333333346),
]
FIXED = {"teaching": "curriculum", "scenes": "family"}
ARMS = {name: FIXED | options for name, options in PAPERS_ARMS.items()}
ARMS["closed_loop"] = ARMS["both"] | {"teaching": "lesson"}


def made_up(seed, per_arm=20, spread=0.4, difficulty=0, counterfactual=0, feature=0, loop=0, crossed=0):
    """Each effect shifts the log odds of a best route, and the rating that goes with it.

    `spread` is that of abilities. With `crossed`, each kind of scaffolding also helps the other's rating.
    """
    rng, people = np.random.default_rng(seed), []

    def rating(shift):
        return min(5, max(1, round(3 + shift + rng.normal())))

    for number, arm in enumerate(list(ARMS) * per_arm):
        ability, leniency = rng.normal(0, spread, 2)
        informed = counterfactual * (ARMS[arm]["counterfactual_scaffolding"] - 0.5)
        eased = feature * (ARMS[arm]["feature_scaffolding"] - 0.5)
        skill, answers = ability + informed + eased + loop * (arm == "closed_loop"), []
        for domain in ("café", "b", "c"):
            rated = {
                "informativeness": rating(leniency + informed + crossed * eased),
                "mental_effort": rating(leniency - eased - crossed * informed),
            }
            for test, (tier, overlap) in enumerate(OVERLAPS):
                ease = difficulty * (1 - test % 3)
                chance = 1 / (1 + np.exp(-skill - ease))
                answer = {
                    "domain": domain,
                    "test": test + 1,
                    "tier": tier,
                    "overlap": overlap,
                    "p_person": float(chance),
                }
                answers.append(
                    answer
                    | {
                        "optimal": int(rng.random() < chance),
                        "ratings": rated | {"confidence": rating(leniency + ease)},
                    }
                )
        people.append(Person(f"p{number:03}", arm, answers))
    return Sample("made-up", True, ARMS, people, [], [])


def write_files(sample, folder):
    """One file for each participant, as version 1 had them."""
    folder.mkdir()
    for person in sample.people:
        known = {"version": 1, "study": sample.study, "participant": person.participant, "arm": person.arm}
        rows = [
            known | ARMS[person.arm] | answer | answer["ratings"] | {"comment": "Très “bien”; so,\nso"}
            for answer in person.answers
        ]
        columns = [name for name in rows[0] if name != "ratings"]
        (folder / f"{person.participant}.csv").write_text(
            csv_text(columns, rows).removeprefix("\ufeff"), "utf-8", newline=""
        )
    return sorted(folder.iterdir())
