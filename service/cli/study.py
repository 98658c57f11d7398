from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from click.core import ParameterSource

from service.cli.files import write_text
from service.study import Json
from service.study.course import expected_minutes
from service.study.folder import (
    KEY,
    LINKS,
    MATERIALS,
    STUDY_FILE,
    Study,
    open_study,
    read_domain,
    researcher_key,
)
from service.study.invitations import links_table, read_invitations
from service.study.materials import twins
from service.study.preparing import prepare
from service.study.study_file import ARMS, PAPERS_ARMS, PAPERS_DOMAINS
from service.study.template import new_study_file
from teachd import presets
from teachd.documents import yaml_text_of
from teachd.pictures.terminal import printable
from teachd.problems import Problem
from teachd.progress_bar import progress_bar


@click.command("study", context_settings={"show_default": True})
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--domain", "domains", multiple=True, default=PAPERS_DOMAINS, help="A preset or a file. Repeat it."
)
@click.option(
    "--arm",
    "arms",
    multiple=True,
    type=click.Choice(list(ARMS)),
    default=[*PAPERS_ARMS, "closed_loop"],
    help="Repeat it.",
)
@click.option(
    "--length", type=click.IntRange(1), help="Demonstrations in each arm.  [default: what the domain needs]"
)
@click.option("--tests", "per_tier", type=click.IntRange(1), default=2, help="For each tier and domain.")
@click.option("--edges", type=(float, float), help="Difficulties at which the medium and high tiers begin.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--participants", type=click.IntRange(1, 10_000), help="Also write so many personal links.")
@click.option("--url", default="http://localhost:8000", help="Where participants reach teachd.")
@click.pass_context
def command(context: click.Context, folder: Path, participants: int | None, url: str, **design: Any) -> None:
    """Write a study into FOLDER: study.yaml for you to edit, and the materials that follow from it.

    Run it again, with no options, to check your edits. `teachd serve --study FOLDER` runs the study.
    """
    if not url.startswith(("http://", "https://")):
        raise click.BadParameter("It must begin with http:// or https://.", param_hint="--url")
    chosen = any(context.get_parameter_source(name) is not ParameterSource.DEFAULT for name in design)
    present = [name for name in (STUDY_FILE, MATERIALS, LINKS) if (folder / name).exists()]
    if taken := [name for name in present if chosen or (participants and name == LINKS)]:
        advice = f"Edit its {STUDY_FILE}, or choose another folder."
        raise Problem(409, f"{folder / taken[0]} exists, and a study may be running on it. {advice}")
    with progress_bar("Choosing"):
        prepare(folder) if present else _create(folder, design)
    study = open_study(folder)
    if participants:
        write_text(folder / LINKS, links_table(study, participants, url))
    read_invitations(study)
    researcher_key(folder)
    _summarise(study, url)


def _create(folder: Path, design: Json) -> None:
    """Nothing is left behind if the study cannot be made."""
    with TemporaryDirectory() as name:
        draft = Path(name)
        sources = [_adopt(source, draft) for source in design["domains"]]
        write_text(draft / STUDY_FILE, new_study_file(design | {"domains": sources}))
        try:
            prepare(draft)
        except Problem as problem:
            raise Problem(problem.status, problem.detail.removeprefix(f"{draft / STUDY_FILE}: ")) from problem
        for path in sorted(filter(Path.is_file, draft.rglob("*"))):
            if not (target := folder / path.relative_to(draft)).exists():
                write_text(target, path.read_text("utf-8"))


def _adopt(source: str, folder: Path) -> str:
    """A domain file is copied, so that the folder can be moved to a server."""
    if source in presets.names():
        return source
    copy = f"domains/{Path(source).stem}.yaml"
    write_text(folder / copy, yaml_text_of(read_domain(source, Path())))
    return copy


def _summarise(study: Study, url: str) -> None:
    folder = study.folder
    for part in study.parts.values():
        name, curricula = printable(part["name"]), part["demonstrations"]
        lengths = " or ".join(map(str, sorted({len(some) for some in curricula.values()})))
        click.echo(
            f"{name}: {f'arms of length {lengths}, and ' if lengths else ''}{len(part['tests'])} tests."
        )
        if edges := part.get("edges"):
            click.echo(f"  The usual edges left a tier short, so they are at {edges[0]} and {edges[1]}.")
        for one, other in twins(curricula):
            click.echo(
                f"Warning: in {name}, the arms {one} and {other} are the same. Try another length.", err=True
            )
    click.echo(f"Arms: {', '.join(study.design['arms'])}. It takes about {expected_minutes(study)} minutes.")
    click.echo(f"Put your consent text in {folder / STUDY_FILE}. Then run: teachd serve --study {folder}")
    if (folder / LINKS).exists():
        click.echo(f"{folder / LINKS} holds one link for each participant. Hand them out in order.")
    else:
        click.echo(f"Everyone's link will be {url.rstrip('/')}/study")
    click.echo(f"Keep {MATERIALS} (the weights and answers) and {KEY} to yourself.")
