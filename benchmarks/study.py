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
@click.option("--thinking", default=2.0, help="Mean seconds on a screen.")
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
    print_times([one for log in logs for one in log], server.ready_at)


def print_times(steps, ready_at):
    """A step that met a stopped server is timed from when the server was ready again."""
    since = np.array([max(one.began, *(at for at in ready_at if at < one.ended)) for one in steps])
    seconds = np.array([one.ended for one in steps]) - since
    caught = np.array([one.tries > 1 for one in steps]) | (since > [one.began for one in steps])
    in_lesson = np.array([one.screen["kind"] == "question" or "remedy" in one.screen for one in steps])
    kinds = {
        "all": seconds,
        "not caught by a kill": seconds[~caught],
        "of those, chosen by the closed loop": seconds[~caught & in_lesson],
        "caught by a kill, and so on empty caches": seconds[caught],
    }
    table("Milliseconds for a step", "Steps", "Count", "Median", "95%", "Most")
    for kind, some in kinds.items():
        if len(some):
            row(kind, f"{len(some):,}", *map(ms, np.percentile(some, [50, 95, 100])))


if __name__ == "__main__":
    main()
