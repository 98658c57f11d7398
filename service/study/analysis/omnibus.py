"""The overall tests that papers in this field report, beside the comparisons that decide."""

from collections.abc import Iterator

import numpy as np

from service.study.analysis import measures, statistics
from service.study.analysis.hypotheses import halves, papers_arms
from service.study.analysis.measures import OPTIMAL
from service.study.analysis.sample import Sample
from service.study.analysis.statistics import Omnibus

Row = tuple[str, str, str, Omnibus]
"""The hypothesis, the measure, the test and its result."""


def omnibus_tests(sample: Sample) -> Iterator[Row]:
    sized = {arm for arm in sample.arms if len(sample.in_arm(arm)) > 1}
    if sized:
        table = _anova(sample, [[arm] for arm in sample.arms if arm in sized])
        yield "H1", OPTIMAL, "Mixed ANOVA: tier (F)", table["within"]
        yield "H1", OPTIMAL, "Mixed ANOVA: tier by arm (F)", table["interaction"]
    for hypothesis, kind, rating in (
        ("H2", "counterfactual", "informativeness"),
        ("H3", "feature", "mental_effort"),
    ):
        sides = halves(sample, f"{kind}_scaffolding")
        if sides[0] and sized.issuperset(sides[0] + sides[1]):
            yield (
                hypothesis,
                OPTIMAL,
                f"Mixed ANOVA: {kind} scaffolding (F)",
                _anova(sample, list(sides))["between"],
            )
            if rating in sample.ratings:
                result = statistics.mann_whitney(*(_pooled(sample, side, rating) for side in sides))
                yield hypothesis, rating, f"Mann-Whitney: {kind} scaffolding (U)", result
    if len(arms := [arm for arm in papers_arms(sample).values() if arm in sized]) > 1:
        yield "H4", OPTIMAL, "Mixed ANOVA: arm (F)", _anova(sample, [[arm] for arm in arms])["between"]
        for rating in (name for name in ("informativeness", "mental_effort") if name in sample.ratings):
            result = statistics.kruskal_wallis([measures.in_arm(sample, arm, rating) for arm in arms])
            yield "H4", rating, "Kruskal-Wallis: arm (H)", result


def _anova(sample: Sample, groups: list[list[str]]) -> dict[str, Omnibus]:
    people = ([person for arm in arms for person in sample.in_arm(arm)] for arms in groups)
    return statistics.mixed_anova([measures.by_tier(some, OPTIMAL) for some in people])


def _pooled(sample: Sample, arms: list[str], rating: str) -> np.ndarray:
    return np.concatenate([measures.in_arm(sample, arm, rating) for arm in arms])
