"""How many people a study needs, if they vary as the participants of a sample do."""

import math
from collections.abc import Iterator

import numpy as np

from service.study.analysis import measures
from service.study.analysis.hypotheses import Finding, halves
from service.study.analysis.measures import OPTIMAL
from service.study.analysis.sample import Sample
from service.study.analysis.sheets import Sheet, figure
from service.study.analysis.statistics import POWER, people_per_arm

MARGINS = (0.05, 0.1, 0.15)
FACTORS = {"H2": "counterfactual_scaffolding", "H3": "feature_scaffolding"}


def people_needed(sample: Sample, findings: list[Finding]) -> Sheet:
    groups = [measures.in_arm(sample, arm, OPTIMAL) for arm in sample.arms]
    variances = [group.var(ddof=1) for group in groups if len(group) > 1]
    spread = math.sqrt(np.mean(variances)) if variances else 0.0
    kept = len(sample.people) / (len(sample.people) + len(sample.excluded))
    rows = []
    for name, difference, arms, tests in _targets(sample, findings) if spread else []:
        if each := people_per_arm(difference / spread, arms, tests):
            rows.append([name, figure(difference), str(each), str(math.ceil(each * len(sample.arms) / kept))])
        else:
            rows.append([name, figure(difference), "too many", "too many"])
    note = (
        f"For a chance of {POWER:.0%} to find each difference in the share of best routes, with a spread of "
        f"{spread:.2f} between participants and {1 - kept:.0%} excluded. People will differ from simulated "
        "learners, so plan by the least difference that would matter to you, and check the spread in a "
        "pilot. The simulated ratings are random."
    )
    return Sheet("People needed", note, ["To find", "Difference", "In each arm", "To recruit in all"], rows)


def _targets(sample: Sample, findings: list[Finding]) -> Iterator[tuple[str, float, int, int]]:
    """A name, a difference, the arms that it compares and the tests that it is corrected for."""
    yield from (("any one difference between two arms", margin, 2, 1) for margin in MARGINS)
    for finding in findings:
        if finding.measure == OPTIMAL and finding.hypothesis != "H1" and not finding.result.obstacle:
            factor = FACTORS.get(finding.hypothesis)
            arms = 2 * len(halves(sample, factor)[0]) if factor else 2
            tests = sum(other.hypothesis == finding.hypothesis for other in findings)
            name = f"as simulated, {finding.hypothesis}: {finding.comparison}"
            yield name, finding.result.difference.value, arms, tests
