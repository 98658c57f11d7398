from pathlib import Path

import click

from service.study.erasing import erase
from service.study.folder import read_materials
from service.study.identities import Identities
from service.study.store import Store


@click.command("erase")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("participant")
def command(folder: Path, participant: str) -> None:
    """Erase a participant for good, by their platform id or their name in the exports."""
    read_materials(folder)
    erased = erase(Store(folder), Identities(folder), participant)
    click.echo(f"{erased} is erased. Replace any exports, reports and backups that you made before.")
