"""H1 to H4 of Lee et al., and the comparisons of the closed loop and of any further arm."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from service.study.analysis import measures
from service.study.analysis.measures import OPTIMAL
from service.study.analysis.sample import Sample
from service.study.analysis.statistics import ALPHA, Contrast, contrast, holm
from service.study.study_file import PAPERS_ARMS

CLAIMS = {
    "H1": "Less overlap with the belief makes a test harder, and answers less confident.",
    "H2": "Counterfactual scaffolding improves answers, and is rated more informative.",
    "H3": "Feature scaffolding improves answers, and is rated less effort.",
    "H4": "Both kinds together give the best answers, the most information and the least effort.",
    "Closed loop": "Teaching that follows the learner's answers does better than each fixed curriculum.",
    "Other arms": "Each further arm does better than the arm with both kinds of scaffolding.",
}
# 1 where more of the measure is better, -1 where less is.
BETTER = {OPTIMAL: 1, "informativeness": 1, "mental_effort": -1, "confidence": 1}


class Finding(NamedTuple):
    hypothesis: str
    measure: str
    comparison: str
    result: Contrast
    p_holm: float = np.nan
    """Corrected for the other comparisons of its hypothesis."""

    @property
    def as_predicted(self) -> bool:
        return BETTER[self.measure] * self.result.difference.value > 0

    @property
    def supports(self) -> bool:
        return self.as_predicted and self.p_holm < ALPHA

    @property
    def reading(self) -> str:
        if self.result.obstacle:
            return self.result.obstacle
        return "as predicted" if self.supports else "the opposite" if self.p_holm < ALPHA else "unclear"


def papers_arms(sample: Sample) -> dict[str, str]:
    """Which arm of the study stands for each of the paper's: its namesake, or else the first of its kind."""
    found = {}
    for name, options in PAPERS_ARMS.items():
        kind = options | {"teaching": "curriculum", "scenes": "family"}
        if alike := [arm for arm, its_kind in sample.arms.items() if its_kind == kind]:
            found[name] = name if name in alike else alike[0]
    return found


def halves(sample: Sample, factor: str) -> tuple[list[str], list[str]]:
    """The arms with a kind of scaffolding, and those that differ from them only in lacking it."""
    arms = papers_arms(sample)
    pairs = [
        (arms[having], arms[lacking])
        for having in arms
        for lacking in arms
        if having != lacking and PAPERS_ARMS[having] == PAPERS_ARMS[lacking] | {factor: True}
    ]
    return [having for having, _ in pairs], [lacking for _, lacking in pairs]


def findings_of(sample: Sample) -> list[Finding]:
    families = [
        _difficulty(sample),
        _scaffolding(sample, "H2", "counterfactual_scaffolding", "informativeness"),
        _scaffolding(sample, "H3", "feature_scaffolding", "mental_effort"),
        _both(sample),
        _closed_loop(sample),
        _other_arms(sample),
    ]
    findings = []
    for family in map(list, families):
        corrected = holm([finding.result.p for finding in family])
        findings += [finding._replace(p_holm=p) for finding, p in zip(family, corrected, strict=True)]
    return findings


def verdict(findings: list[Finding]) -> str:
    """On one hypothesis, from its findings."""
    if all(finding.result.obstacle for finding in findings):
        return "not tested" + "".join(f": {finding.result.obstacle}" for finding in findings[:1])
    held = sum(finding.supports for finding in findings)
    if held == len(findings):
        return "supported"
    return f"partly supported ({held} of {len(findings)})" if held else "not supported"


def _difficulty(sample: Sample) -> Iterator[Finding]:
    low, medium, high = measures.by_tier(sample.people, OPTIMAL).T
    for name, drop in {
        "low - high": low - high,
        "low - medium": low - medium,
        "medium - high": medium - high,
    }.items():
        yield Finding("H1", OPTIMAL, f"{name} tier", contrast([drop], [1]))
    if "confidence" in sample.ratings:
        correlations = np.array([measures.confidence_with_overlap(person) for person in sample.people])
        yield Finding("H1", "confidence", "correlation with overlap", contrast([correlations], [1]))


def _between(sample: Sample, measure: str, these: list[str], those: list[str]) -> Contrast:
    groups = [measures.in_arm(sample, arm, measure) for arm in these + those]
    return contrast(groups, [1 / len(these)] * len(these) + [-1 / len(those)] * len(those))


def _measured(sample: Sample, *ratings: str) -> list[str]:
    return [OPTIMAL, *(rating for rating in ratings if rating in sample.ratings)]


def _scaffolding(sample: Sample, hypothesis: str, factor: str, rating: str) -> Iterator[Finding]:
    having, lacking = halves(sample, factor)
    for measure in _measured(sample, rating) if having else []:
        yield Finding(hypothesis, measure, "with - without", _between(sample, measure, having, lacking))


def _pair(sample: Sample, hypothesis: str, measure: str, arm: str, other: str) -> Finding:
    return Finding(hypothesis, measure, f"{arm} - {other}", _between(sample, measure, [arm], [other]))


def _both(sample: Sample) -> Iterator[Finding]:
    others = papers_arms(sample)
    if both := others.pop("both", None):
        for measure in _measured(sample, "informativeness", "mental_effort"):
            yield from (_pair(sample, "H4", measure, both, other) for other in others.values())


def _closed_loop(sample: Sample) -> Iterator[Finding]:
    lessons = [arm for arm, kind in sample.arms.items() if kind["teaching"] == "lesson"]
    for lesson in lessons:
        yield from (
            _pair(sample, "Closed loop", OPTIMAL, lesson, arm) for arm in sample.arms if arm not in lessons
        )


def _other_arms(sample: Sample) -> Iterator[Finding]:
    """Without the arm `both`, the last of the paper's arms stands in, or else the first arm."""
    fixed = [arm for arm, kind in sample.arms.items() if kind["teaching"] == "curriculum"]
    compared = list(papers_arms(sample).values()) or fixed[:1]
    yield from (
        _pair(sample, "Other arms", OPTIMAL, arm, compared[-1]) for arm in fixed if arm not in compared
    )
