"""One number for each participant. Every test is on these, so nobody counts twice."""

from collections import defaultdict

import numpy as np
from scipy.stats import rankdata

from service.study.analysis.sample import Person, Sample
from service.study.analysis.statistics import Interval, mean_interval
from teachd.schemas.tests import BANDS

# Overlaps this close, relatively, are ties. A spreadsheet may keep as few as six digits.
SAME_OVERLAP = 2e-5
OPTIMAL = "optimal"


def mean_of(person: Person, measure: str, tier: str | None = None) -> float:
    """`measure` is a rating, or OPTIMAL for the share of best routes."""
    answers = [answer for answer in person.answers if tier in (None, answer["tier"])]
    values = [answer[OPTIMAL] if measure == OPTIMAL else answer["ratings"][measure] for answer in answers]
    return sum(values) / len(values) if values else np.nan


def in_arm(sample: Sample, arm: str, measure: str, tier: str | None = None) -> np.ndarray:
    return np.array([mean_of(person, measure, tier) for person in sample.in_arm(arm)])


def arm_mean(sample: Sample, arm: str, measure: str, tier: str | None = None) -> Interval:
    """With its interval, cut at the ends of the measure's scale."""
    ends = (0, 1) if measure == OPTIMAL else (1, sample.scale_points)
    return Interval(*np.clip(mean_interval(in_arm(sample, arm, measure, tier)), *ends))


def by_tier(people: list[Person], measure: str) -> np.ndarray:
    """(people, tiers) from low to high."""
    return np.array([[mean_of(person, measure, tier) for tier in BANDS] for person in people]).reshape(
        -1, len(BANDS)
    )


def tied_ranks(values: np.ndarray) -> np.ndarray:
    order = np.argsort(values)
    rises = np.diff(values[order], prepend=values.min()) > SAME_OVERLAP * values[order]
    return rankdata(np.cumsum(rises))[np.argsort(order)]


def confidence_with_overlap(person: Person) -> float:
    """Spearman's correlation within domains, whose overlaps cannot be compared. 0 if nothing varies."""
    by_domain = defaultdict(list)
    for answer in person.answers:
        by_domain[answer["domain"]].append((answer["overlap"], answer["ratings"]["confidence"]))
    ranks = [np.array([tied_ranks(column) for column in np.array(pairs).T]) for pairs in by_domain.values()]
    overlap, confidence = np.hstack([some - some.mean(axis=1, keepdims=True) for some in ranks])
    scale = np.linalg.norm(overlap) * np.linalg.norm(confidence)
    return float(overlap @ confidence / scale) if scale else 0.0
