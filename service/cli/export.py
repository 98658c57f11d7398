from pathlib import Path

import click

from service.cli.files import write_text
from service.study.export import PLATFORM_IDS, Export
from service.study.folder import open_study
from service.study.identities import Identities
from service.study.store import Store


@click.command("export")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o", "--output", type=click.Path(file_okay=False, path_type=Path), help="[default: FOLDER/export]"
)
@click.option("--platform-ids", is_flag=True, help="Also write who each participant is on the platform.")
def command(folder: Path, output: Path | None, platform_ids: bool) -> None:
    """Write a study's records as CSV, and as requests for learners/fit. The study may be running."""
    study = open_study(folder)
    export = Export(study, Store(folder), Identities(folder))
    for name in export.names + [PLATFORM_IDS] * platform_ids:
        path = (output or folder / "export") / ("simulated-" * study.simulated + name)
        write_text(path, export.file(name))
        click.echo(path)
