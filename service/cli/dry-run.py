from dataclasses import replace
from pathlib import Path

import click

from service.cli.analyse import publish
from service.study.analysis.report import report_on
from service.study.dry_run.rehearsal import rehearse
from service.study.dry_run.sizes import people_needed
from service.study.folder import open_study
from service.study.preparing import prepare
from teachd.progress_bar import progress_bar

PER_ARM = 12


@click.command("dry-run")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--participants", type=click.IntRange(1, 10_000), help=f"[default: {PER_ARM} for each arm]")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def command(folder: Path, participants: int | None, seed: int) -> None:
    """Send simulated participants through a study, and estimate how many people it needs.

    They take a copy in FOLDER/dry-run, on a server of its own. The study's records are not touched.
    """
    copy = folder / "dry-run"
    with progress_bar("Simulating"):
        prepare(folder)
        study = open_study(folder)
        rehearse(study, copy, participants or PER_ARM * len(study.design["arms"]), seed)
    report = report_on([copy])
    sizes = people_needed(report.sample, report.findings)
    publish(replace(report, sheets=[*report.sheets, sizes]), copy / "report")
