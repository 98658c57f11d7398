"""The analysis script on simulated participants, who show that it works and nothing about people."""

import numpy as np
import pandas as pd
import pytest

from examples.analyse_study import analyse, main, read_results
from service.study.materials import ARMS

pytestmark = pytest.mark.filterwarnings("ignore:The inplace keyword")

OVERLAPS = {"low": 0.11, "medium": 0.06, "high": 0.02}


def simulated(seed, difficulty=0, counterfactual=0, feature=0, per_arm=30):
    """Each effect is a shift of the log odds of an optimal answer, and of the rating that goes with it."""
    rng, rows = np.random.default_rng(seed), []

    def rating(shift):
        return int(np.clip(round(3 + shift + rng.normal()), 1, 5))

    for number, arm in enumerate(list(ARMS) * per_arm):
        factors, (ability, leniency) = (
            {name: int(on) for name, on in ARMS[arm].items()},
            rng.normal(0, 0.4, 2),
        )
        informed = counterfactual * factors["counterfactual_scaffolding"]
        eased = feature * factors["feature_scaffolding"]
        person = {"version": 1, "study": "simulated", "participant": f"p{number}", "arm": arm, **factors}
        for domain in "abc":
            rated = {
                "informativeness": rating(leniency + informed),
                "mental_effort": rating(leniency - eased),
            }
            for test, tier in enumerate(list(OVERLAPS) * 2):
                ease = difficulty * (1 - test % 3)
                optimal = int(
                    rng.logistic() < ability + ease + informed + eased - (counterfactual + feature) / 2
                )
                answer = {
                    "tier": tier,
                    "overlap": OVERLAPS[tier],
                    "optimal": optimal,
                    "confidence": rating(leniency + ease),
                }
                rows.append(person | rated | {"domain": domain, "test": test} | answer)
    return pd.DataFrame(rows)


def supported(results):
    """The hypotheses that all their rows support."""
    support = analyse(results).groupby("hypothesis")["supports"].all()
    return list(support.index[support])


def test_planted_effects_are_found():
    results = simulated(0, difficulty=1, counterfactual=1, feature=1)
    # Both kinds together are rated best only if each helps both ratings.
    results["informativeness"] += results["feature_scaffolding"]
    results["mental_effort"] -= results["counterfactual_scaffolding"]
    assert supported(results) == ["H1", "H2", "H3", "H4"]


@pytest.mark.parametrize(
    ("effect", "hypothesis"), [("difficulty", "H1"), ("counterfactual", "H2"), ("feature", "H3")]
)
def test_one_effect_supports_its_own_hypothesis_alone(effect, hypothesis):
    assert supported(simulated(1, **{effect: 1})) == [hypothesis]


def test_effects_the_wrong_way_round_support_nothing():
    findings = analyse(simulated(2, difficulty=-1, counterfactual=-1, feature=-1))
    assert (findings["p"] < 0.05).all() and not findings["supports"].any()


def test_with_no_effect_few_tests_are_significant():
    p = pd.concat(analyse(simulated(seed, per_arm=10)) for seed in range(20))["p"]
    assert p.notna().all() and 0.01 < (p < 0.05).mean() < 0.09


@pytest.fixture
def files(tmp_path):
    for participant, rows in simulated(3, per_arm=3).groupby("participant"):
        rows.to_csv(tmp_path / f"{participant}.csv", index=False)
    return sorted(tmp_path.iterdir())


def test_the_script_reads_one_file_for_each_participant(files, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["analyse_study.py", *map(str, files)])
    main()
    printed = capsys.readouterr().out
    assert "12 participants, 216 answers" in printed and "Kruskal-Wallis: arm" in printed


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "p0.csv is not of version 1"),
        ({"study": "another"}, "several studies"),
        ({"participant": "p1"}, "more than one file for p1"),
        ({"optimal": ""}, "p0.csv lacks values for optimal"),
    ],
)
def test_files_that_do_not_belong_are_refused(files, change, message):
    pd.read_csv(files[0]).assign(**change).to_csv(files[0], index=False)
    with pytest.raises(ValueError, match=message):
        read_results(files)


def test_an_arm_with_nobody_in_it_is_named():
    with pytest.raises(ValueError, match="feature has 0"):
        analyse(simulated(4, per_arm=2).query("arm != 'feature'"))
