"""How often `teachd analyse` finds effects in made-up studies, with none planted and with one.

python -m benchmarks.analysis [--studies 200]
"""

import click
import numpy as np

from benchmarks.timing import row, table
from service.study.analysis.hypotheses import findings_of
from service.study.analysis.statistics import ALPHA
from tests.study.made_up import made_up

PER_ARM = 20
LOG_ODDS = 0.7
PLANTED = {"H1": "difficulty", "H2": "counterfactual", "H3": "feature", "Closed loop": "loop"}


def found(hypothesis, findings):
    """Whether answers bear the hypothesis out in some comparison, after Holm's correction."""
    return any(one.supports for one in findings if (one.hypothesis, one.measure) == (hypothesis, "optimal"))


@click.command(context_settings={"show_default": True})
@click.option("--studies", default=200, help="With no effect. A fifth as many get each effect.")
def main(studies):
    table(f"Made-up studies of {PER_ARM} in each arm", "Spread of abilities", "False positives", *PLANTED)
    for spread in (0.4, 2.5):
        nulls = (findings_of(made_up(seed, PER_ARM, spread)) for seed in range(studies))
        false = np.mean([one.result.p < ALPHA for findings in nulls for one in findings])
        seeds = range(studies, studies + studies // 5)
        hits = [
            sum(
                found(name, findings_of(made_up(seed, PER_ARM, spread, **{effect: LOG_ODDS})))
                for seed in seeds
            )
            for name, effect in PLANTED.items()
        ]
        row(str(spread), f"{false:.1%}", *(f"{count} of {len(seeds)}" for count in hits))


if __name__ == "__main__":
    main()
