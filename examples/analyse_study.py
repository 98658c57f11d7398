"""Test the four hypotheses of Lee et al. on the files that a study's participants downloaded.

    pip install '.[study]'
    python examples/analyse_study.py results/*.csv

Performance is the share of optimal answers. Ratings are averaged over domains, so that each
participant counts once.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pingouin as pg

VERSION = 1
ALPHA = 0.05
TIERS = ["low", "medium", "high"]
ARMS = ["baseline", "feature", "counterfactual", "both"]
FACTORS = ["counterfactual_scaffolding", "feature_scaffolding"]
# 1 where the hypotheses predict more of the measure, -1 where they predict less.
MEASURES = {"optimal": 1, "informativeness": 1, "mental_effort": -1}
COLUMNS = [
    "version",
    "study",
    "participant",
    "arm",
    *FACTORS,
    "domain",
    "test",
    "tier",
    "overlap",
    "confidence",
    *MEASURES,
]


class Finding(NamedTuple):
    hypothesis: str
    measure: str
    test: str
    statistic: float
    p: float
    as_predicted: bool
    """The difference, whether significant or not, has the predicted direction."""


def read_results(files: Sequence[Path]) -> pd.DataFrame:
    results = pd.concat(map(_read_file, files), ignore_index=True)
    if results["study"].nunique() > 1:
        raise ValueError(f"The files are of several studies: {', '.join(results['study'].unique())}.")
    repeated = results[results.duplicated(["participant", "domain", "test"])]
    if len(repeated):
        raise ValueError(f"There is more than one file for {', '.join(repeated['participant'].unique())}.")
    return results


def _read_file(file: Path) -> pd.DataFrame:
    try:
        rows = pd.read_csv(
            file, dtype={"domain": str}, keep_default_na=False, na_values={name: [""] for name in COLUMNS}
        )
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from error
    if missing := [name for name in COLUMNS if name not in rows or rows[name].isna().any()]:
        raise ValueError(f"{file} lacks values for {', '.join(missing)}.")
    if (rows["version"] != VERSION).any():
        raise ValueError(f"{file} is not of version {VERSION}, which this script reads.")
    return rows


def analyse(results: pd.DataFrame) -> pd.DataFrame:
    sizes = results.groupby("arm")["participant"].nunique().reindex(ARMS, fill_value=0)
    if sizes.min() < 2:
        raise ValueError(f"Every arm needs two participants or more; {sizes.idxmin()} has {sizes.min()}.")
    who = ["participant", "arm", *FACTORS]
    people = results.groupby(who, as_index=False)[list(MEASURES)].mean()
    by_tier = results.groupby([*who, "tier"], as_index=False)["optimal"].mean()
    findings = pd.DataFrame(
        [
            *_difficulty(results, by_tier),
            *_scaffolding("H2", people, by_tier, "counterfactual_scaffolding", "informativeness"),
            *_scaffolding("H3", people, by_tier, "feature_scaffolding", "mental_effort"),
            *_both(people, by_tier),
        ]
    )
    return findings.assign(supports=findings["as_predicted"] & (findings["p"] < ALPHA))


def _difficulty(results: pd.DataFrame, by_tier: pd.DataFrame) -> list[Finding]:
    """H1: the less a test overlaps the belief, the worse and the less confident the answers."""
    anova = pg.rm_anova(by_tier, dv="optimal", within="tier", subject="participant", correction=True).iloc[0]
    low, medium, high = by_tier.groupby("tier")["optimal"].mean()[TIERS]
    ranks = pg.corr(results["overlap"], results["confidence"], method="spearman").iloc[0]
    return [
        Finding(
            "H1",
            "optimal",
            "repeated-measures ANOVA: tier",
            anova["F"],
            anova["p_GG_corr"],
            low > medium > high,
        ),
        *_tukey("H1", by_tier, "tier", [("low", "medium"), ("medium", "high")]),
        Finding("H1", "confidence", "Spearman: overlap", ranks["r"], ranks["p_val"], ranks["r"] > 0),
    ]


def _scaffolding(
    hypothesis: str, people: pd.DataFrame, by_tier: pd.DataFrame, factor: str, rating: str
) -> list[Finding]:
    """H2 and H3: one kind of scaffolding improves performance and one rating."""
    having, lacking = (people[people[factor] == level] for level in (1, 0))
    ranks = pg.mwu(having[rating], lacking[rating]).iloc[0]
    better = having["optimal"].mean() > lacking["optimal"].mean()
    rated_better = MEASURES[rating] * (ranks["CLES"] - 0.5) > 0
    return [
        _mixed_anova(hypothesis, by_tier, factor, better),
        Finding(hypothesis, rating, f"Mann-Whitney: {factor}", ranks["U_val"], ranks["p_val"], rated_better),
    ]


def _both(people: pd.DataFrame, by_tier: pd.DataFrame) -> list[Finding]:
    """H4: the arm with both kinds of scaffolding is the best on every measure."""
    best = (people.groupby("arm")[list(MEASURES)].mean() * pd.Series(MEASURES)).idxmax() == "both"
    findings = [
        _mixed_anova("H4", by_tier, "arm", best["optimal"]),
        *_tukey("H4", people, "arm", [("both", other) for other in ARMS[:-1]]),
    ]
    for rating in ("informativeness", "mental_effort"):
        ranks = pg.kruskal(people, dv=rating, between="arm").iloc[0]
        findings.append(
            Finding("H4", rating, "Kruskal-Wallis: arm", ranks["H"], ranks["p_unc"], best[rating])
        )
    return findings


def _mixed_anova(hypothesis: str, by_tier: pd.DataFrame, factor: str, as_predicted: bool) -> Finding:
    table = pg.mixed_anova(by_tier, dv="optimal", within="tier", subject="participant", between=factor)
    effect = table.set_index("Source").loc[factor]
    return Finding(
        hypothesis, "optimal", f"mixed ANOVA: {factor}", effect["F"], effect["p_unc"], as_predicted
    )


def _tukey(hypothesis: str, means: pd.DataFrame, factor: str, pairs: list[tuple[str, str]]) -> list[Finding]:
    """The first of each pair is predicted to perform better."""
    table = pg.pairwise_tukey(means, dv="optimal", between=factor)
    findings = []
    for better, worse in pairs:
        row = table[table["A"].isin([better, worse]) & table["B"].isin([better, worse])].iloc[0]
        t = row["T"] if row["A"] == better else -row["T"]
        findings.append(
            Finding(hypothesis, "optimal", f"Tukey: {better} > {worse}", t, row["p_tukey"], t > 0)
        )
    return findings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    try:
        results = read_results(parser.parse_args().files)
        findings = analyse(results)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(f"{results['participant'].nunique()} participants, {len(results)} answers\n")
    print(findings.to_string(index=False, float_format="{:.3g}".format))
    print(f"\nA row supports its hypothesis if it is as predicted and p < {ALPHA}, uncorrected across rows.")


if __name__ == "__main__":
    main()
