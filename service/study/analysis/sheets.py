"""The report's tables, as text. The terminal, the page and the CSV files all show these."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from service.study.analysis import measures
from service.study.analysis.forecasts import scores_of
from service.study.analysis.hypotheses import CLAIMS, Finding, verdict
from service.study.analysis.measures import OPTIMAL
from service.study.analysis.omnibus import omnibus_tests
from service.study.analysis.sample import Person, Sample
from service.study.analysis.statistics import Interval
from teachd.schemas.tests import BANDS


class Sheet(NamedTuple):
    title: str
    note: str
    heads: list[str]
    rows: list[list[str]]


def figure(value: float, digits: int = 2) -> str:
    # The first rounding keeps the last bits of a sum from deciding a tie in the second.
    return f"{round(round(value, 9), digits) + 0.0:.{digits}f}" if np.isfinite(value) else ""


def spanned(interval: Interval) -> str:
    span = f" [{figure(interval.low)}, {figure(interval.high)}]" if np.isfinite(interval[1:]).all() else ""
    return figure(interval.value) + span


def chance(p: float) -> str:
    return "<0.001" if p < 0.001 else figure(p, 3)


def verdicts(findings: list[Finding]) -> Sheet:
    families = {name: [one for one in findings if one.hypothesis == name] for name in CLAIMS}
    rows = [
        [name, CLAIMS[name], verdict(some)] for name, some in families.items() if some or name.startswith("H")
    ]
    note = "A hypothesis is supported if all its comparisons are. Not supported does not mean refuted."
    return Sheet("Hypotheses", note, ["Hypothesis", "Claim", "Verdict"], rows)


def comparisons(findings: list[Finding]) -> Sheet:
    heads = [
        "Hypothesis",
        "Measure",
        "Comparison",
        "Difference",
        "Hedges's g",
        "t",
        "df",
        "p",
        "Holm p",
        "Reading",
    ]
    rows = [
        [
            *(
                one.hypothesis,
                one.measure,
                one.comparison,
                spanned(one.result.difference),
                spanned(one.result.g),
            ),
            *(
                figure(one.result.t),
                figure(one.result.df, 1),
                chance(one.result.p),
                chance(one.p_holm),
                one.reading,
            ),
        ]
        for one in findings
    ]
    note = (
        "Each participant counts once: H1 by paired t tests, the rest by Welch's. Tests are two-sided, and "
        "Holm's correction is within each hypothesis. Brackets hold 95% intervals, uncorrected. `optimal` is "
        "the share of best routes. The findings hold for these domains and tests."
    )
    return Sheet("Comparisons", note, heads, rows)


def arms(sample: Sample) -> Sheet:
    left_out, shown = Counter(one.arm for one in sample.excluded), [OPTIMAL, *sample.ratings]
    rows = [
        [
            *(arm, str(len(sample.in_arm(arm))), str(left_out[arm])),
            *(spanned(measures.arm_mean(sample, arm, measure)) for measure in shown),
            *(_median(sample.in_arm(arm), column) for column in ("teaching_steps", "teaching_seconds")),
        ]
        for arm in dict.fromkeys([*sample.arms, *left_out])
    ]
    heads = ["Arm", "Analysed", "Excluded", *shown, "Teaching steps", "Teaching seconds"]
    return Sheet("Arms", "Means with 95% intervals. Teaching is the median for one domain.", heads, rows)


def _median(people: list[Person], column: str) -> str:
    values = [answer[column] for person in people for answer in person.answers if answer[column] is not None]
    return figure(float(np.median(values)), 0) if values else ""


def tiers(sample: Sample) -> Sheet:
    rows = [
        [arm, *(spanned(measures.arm_mean(sample, arm, OPTIMAL, tier)) for tier in BANDS)]
        for arm in sample.arms
    ]
    return Sheet("Tiers", "The share of best routes, by the difficulty of the test.", ["Arm", *BANDS], rows)


def lessons(sample: Sample) -> Sheet:
    taught = [answer for answer in sample.answers if answer["lesson_end"]]
    rows = []
    for key in sorted({(answer["arm"], answer["lesson_end"]) for answer in taught}):
        answers = [answer for answer in taught if (answer["arm"], answer["lesson_end"]) == key]
        count = len({(answer["participant"], answer["domain"]) for answer in answers})
        rows.append([*key, str(count), figure(sum(answer[OPTIMAL] for answer in answers) / len(answers))])
    note = "How the closed loop's lessons ended, and the share of best routes in the tests that followed."
    return Sheet("Lessons", note, ["Arm", "End", "Lessons", OPTIMAL], rows)


def omnibus(sample: Sample) -> Sheet:
    rows = [
        [
            *names,
            figure(test.statistic),
            ", ".join(figure(df, 1) for df in test.df),
            chance(test.p),
            figure(test.size),
        ]
        for *names, test in omnibus_tests(sample)
        if np.isfinite(test.p)
    ]
    note = (
        "For comparison with other papers; the verdicts do not use these. Effects of tier have Greenhouse "
        "and Geisser's correction. Sizes are partial eta squared (F), rank-biserial r (U) and epsilon "
        "squared (H)."
    )
    return Sheet(
        "Overall tests", note, ["Hypothesis", "Measure", "Test", "Statistic", "df", "p", "Size"], rows
    )


def forecasts(sample: Sample) -> Sheet:
    scores = scores_of(sample)
    rows = [[one.forecast, spanned(one.log_loss), figure(one.brier, 3), spanned(one.gain)] for one in scores]
    note = (
        "Lower losses are better, and chances are kept between 0.01 and 0.99. `p_person` comes from the "
        "teaching that each participant had. `p_correct` is for an ideal learner who knows only the signs "
        "of the weights."
    )
    if not any(score.forecast == "p_person" for score in scores):
        note += " Not all these files have `p_person`. For version 1 files, give the study's folder too."
    return Sheet("Forecasts", note, ["Forecast", "Log loss", "Brier score", "Gain over the constant"], rows)


def exclusions(sample: Sample) -> Sheet:
    note = "Whoever failed the attention checks, or lacks a test or a rating. Scores play no part in this."
    return Sheet("Excluded", note, ["Participant", "Arm", "Reason"], [list(one) for one in sample.excluded])
