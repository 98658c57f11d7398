"""Simulated participants at once, on a study's server that is killed and started again.

python -m benchmarks.study [--people 200] [--kills 3] [--thinking 2] [--whole]
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from benchmarks.timing import ms, row, table
from service.study.dry_run.rehearsal import simulated_copy
from service.study.folder import open_study
from tests.study.crowd import StudyServer, audit, crowd
from tests.study.taking import new_study

ONE_DOMAIN = ("--domain", "delivery", "--tests", "1", "--length", "3")


@click.command(context_settings={"show_default": True})
@click.option("--people", default=200)
@click.option("--kills", default=3)
@click.option("--thinking", default=1.0, help="Mean seconds on a screen. People take ten times as long.")
@click.option("--whole", is_flag=True, help="The default study of three domains, in place of a short one.")
def main(people, kills, thinking, whole):
    with TemporaryDirectory() as name:
        folder = Path(name)
        study = open_study(new_study(folder / "study", *(("--seed", "0") if whole else ONE_DOMAIN)))
        copy = simulated_copy(study, folder / "simulated")
        with StudyServer(copy.folder, folder) as server:
            logs = crowd(server, people, kills, thinking, screens=60 if whole else 14)
        acknowledged, wrong, arms = audit(copy.folder, logs)
    table(
        f"{people} simulated participants, {kills} kills", "Acknowledged", "Lost, doubled or changed", "Arms"
    )
    row(f"{acknowledged:,}", str(wrong), ", ".join(map(str, arms.values())))
    steps = [one for log in logs for one in log]
    table(
        "Milliseconds for a step, without the time that the server was down",
        "Step",
        "Count",
        "Median",
        "95%",
        "Most",
    )
    kinds = {"all": steps, "sent again after a kill": [one for one in steps if one.tries > 1]}
    kinds["in a lesson"] = [
        one for one in steps if one.screen["kind"] in ("question", "verdict") or "remedy" in one.screen
    ]
    for kind, some in kinds.items():
        if some:
            row(kind, f"{len(some):,}", *map(ms, np.percentile([one.seconds for one in some], [50, 95, 100])))


if __name__ == "__main__":
    main()
