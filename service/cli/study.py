import csv
import io
from pathlib import Path
from typing import Any

import click
import orjson

from service.cli.files import request_about, write_text
from service.cli.progress_bar import progress_bar
from service.study.assignments import assignments_of, link_to
from service.study.materials import Design, materials_of, twins
from teachd.pictures.terminal import printable
from teachd.problems import Problem

PAPERS_DOMAINS = ("delivery", "colored_tiles", "skateboard")


@click.command("study", context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--domain", "sources", multiple=True, default=PAPERS_DOMAINS, help="A preset or a file. Repeat it."
)
@click.option("--participants", type=click.IntRange(1, 10_000), default=24, help="Links to write.")
@click.option(
    "--length", type=click.IntRange(1), help="Demonstrations in each arm.  [default: what the domain needs]"
)
@click.option(
    "--tests", "tests_per_tier", type=click.IntRange(1), default=2, help="For each tier and domain."
)
@click.option("--edges", type=(float, float), help="Difficulties at which the medium and high tiers begin.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--url", default="http://localhost:8000", help="Where participants reach teachd.")
def command(folder: Path, sources: tuple[str, ...], participants: int, url: str, **design: Any) -> None:
    """Write a study into FOLDER: materials.json for you, and a link for each participant in links.csv."""
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("It must begin with http:// or https://.", param_hint="--url")
    if taken := [path for name in ("materials.json", "links.csv") if (path := folder / name).exists()]:
        raise Problem(409, f"{taken[0]} exists, and a study may be running on it. Choose another folder.")
    domains = {Path(source).stem: request_about(source).get("domain") for source in sources}
    if len(domains) < len(sources):
        raise click.BadParameter("Two domains have the same name.", param_hint="--domain")
    with progress_bar("Choosing"):
        materials = materials_of(domains, Design(**design))
    links = _links_table(assignments_of(materials, participants), url)
    write_text(folder / "materials.json", orjson.dumps(materials, option=orjson.OPT_INDENT_2).decode() + "\n")
    write_text(folder / "links.csv", links)
    for part in materials["domains"]:
        _summarise(part)
    click.echo(f"{folder / 'materials.json'} holds the weights and the answer key. Keep it to yourself.")
    click.echo(f"{folder / 'links.csv'} holds one link for each participant. Hand them out in order.")


def _summarise(part: dict[str, Any]) -> None:
    name, arms = printable(part["name"]), part["demonstrations"]
    click.echo(f"{name}: arms of length {len(arms['both'])}, and {len(part['tests'])} tests.")
    for one, other in twins(arms):
        click.echo(
            f"Warning: in {name}, the arms {one} and {other} are the same. Try another --length.", err=True
        )


def _links_table(assignments: list[dict[str, Any]], url: str) -> str:
    table = io.StringIO()
    rows = [(one["participant"], one["arm"], link_to(one, url)) for one in assignments]
    csv.writer(table).writerows([("participant", "arm", "link"), *rows])
    return table.getvalue()
