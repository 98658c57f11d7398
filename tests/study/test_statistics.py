"""The analysis on made-up answers, and its statistics against Pingouin's and SciPy's."""

import numpy as np
import pandas as pd
import pingouin as pg
import pytest
from scipy import stats

from service.study.analysis import statistics
from service.study.analysis.forecasts import CONSTANT, calibration, scores_of
from service.study.analysis.hypotheses import findings_of, verdict
from service.study.analysis.measures import tied_ranks
from tests.study.made_up import made_up

RNG = np.random.default_rng(0)
ONE, OTHER = RNG.normal(1, 1, 14), RNG.normal(0, 2, 23)


def supported(sample):
    findings = findings_of(sample)
    names = dict.fromkeys(one.hypothesis for one in findings)
    return [
        name for name in names if verdict([one for one in findings if one.hypothesis == name]) == "supported"
    ]


def test_planted_effects_are_found():
    sample = made_up(0, 40, difficulty=1, counterfactual=1, feature=1, loop=1.2, crossed=1)
    assert supported(sample) == ["H1", "H2", "H3", "H4", "Closed loop"]


@pytest.mark.parametrize(
    ("effect", "hypothesis"),
    [("difficulty", "H1"), ("counterfactual", "H2"), ("feature", "H3"), ("loop", "Closed loop")],
)
def test_one_effect_supports_its_own_hypothesis_alone(effect, hypothesis):
    assert supported(made_up(1, **{effect: 1})) == [hypothesis]


def test_effects_the_wrong_way_round_are_called_so():
    findings = findings_of(made_up(2, 40, difficulty=-1, counterfactual=-1, feature=-1, loop=-1.5, crossed=1))
    assert not any(one.supports for one in findings)
    assert {one.reading for one in findings if one.hypothesis != "Closed loop"} == {"the opposite"}


def test_large_differences_between_people_do_not_hide_the_tiers():
    assert sum("H1" in supported(made_up(seed, 16, spread=2.5, difficulty=0.7)) for seed in range(8)) >= 7


@pytest.mark.slow
@pytest.mark.parametrize("spread", [0.4, 2.5])
def test_false_positives_stay_near_five_in_a_hundred(spread):
    p = np.array([[one.result.p for one in findings_of(made_up(seed, 10, spread))] for seed in range(150)])
    assert 0.035 < (p < 0.05).mean() < 0.065 and (p < 0.05).mean(axis=0).max() < 0.12


def test_contrasts_are_welchs_and_the_paired_t_test():
    for ours, theirs in [
        (statistics.contrast([ONE, OTHER], [1, -1]), stats.ttest_ind(ONE, OTHER, equal_var=False)),
        (statistics.contrast([ONE - OTHER[:14]], [1]), stats.ttest_rel(ONE, OTHER[:14])),
    ]:
        assert (ours.t, ours.df, ours.p) == pytest.approx((theirs.statistic, theirs.df, theirs.pvalue))
        assert ours.difference[1:] == pytest.approx(theirs.confidence_interval())


def test_hedges_g_and_the_coverage_of_its_interval():
    g = statistics.contrast([ONE, OTHER[:14]], [1, -1]).g
    assert g.value == pytest.approx(pg.compute_effsize(ONE, OTHER[:14], eftype="hedges"), rel=0.02)
    draws = np.random.default_rng(1).normal([[0.8], [0]], 1, (600, 2, 15))
    spans = [statistics.contrast(list(pair), [1, -1]).g for pair in draws]
    assert 0.93 < np.mean([span.low < 0.8 < span.high for span in spans]) < 0.97


def test_holms_correction():
    p = [0.04, 0.001, np.nan, 0.03, 0.5]
    assert statistics.holm(p) == pytest.approx([0.12, 0.005, np.nan, 0.12, 1], nan_ok=True)


@pytest.mark.filterwarnings("ignore")
def test_the_mixed_anova_is_pingouins():
    rng = np.random.default_rng(3)
    groups = [rng.normal([0, shift, 1], [1, 1, 3], (size, 3)) for shift, size in [(0, 9), (1, 12), (2, 7)]]
    people = [(group, row) for group, rows in enumerate(groups) for row in rows]
    long = pd.DataFrame(
        [(n, group, *cell) for n, (group, row) in enumerate(people) for cell in enumerate(row)],
        columns=["who", "arm", "tier", "y"],
    )
    theirs, ours = (
        pg.mixed_anova(long, dv="y", within="tier", subject="who", between="arm"),
        statistics.mixed_anova(groups),
    )
    assert [one.statistic for one in ours.values()] == pytest.approx(list(theirs["F"]))
    assert [one.size for one in ours.values()] == pytest.approx(list(theirs["np2"]))
    alone = pg.rm_anova(long[long.arm == 1], dv="y", within="tier", subject="who", correction=True)
    assert statistics.mixed_anova(groups[1:2])["within"].p == pytest.approx(alone["p_GG_corr"].iloc[0])


def test_sample_sizes_are_the_textbooks():
    assert [statistics.people_per_arm(d) for d in (0.2, 0.5, 0.8, 0)] == [394, 64, 26, None]
    assert statistics.people_per_arm(0.5, arms=4) == 32


def test_overlaps_that_differ_in_their_last_digits_are_ties():
    values = np.array([0.125, 1e-9, 0.12499999999999999, 2e-9, 0.0208333, 1 / 48, 0, 0])
    assert list(tied_ranks(values)) == [7.5, 3, 7.5, 4, 5.5, 5.5, 1.5, 1.5]


def test_the_true_chances_beat_the_constant_and_are_calibrated():
    sample = made_up(4, spread=1, difficulty=1)
    for answer in sample.answers:
        answer["p_correct"] = 1.0
    scores = {score.forecast: score for score in scores_of(sample)}
    assert scores["p_person"].gain.low > 0 > scores["p_correct"].gain.high
    assert scores[CONSTANT].log_loss.value == pytest.approx(np.log(2), abs=0.01)
    assert all(abs(forecast - share) < 0.06 for forecast, share, _ in calibration(sample))
