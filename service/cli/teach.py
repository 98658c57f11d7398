import shutil
from pathlib import Path
from typing import Any

import click
from marshmallow import fields

from service import local
from service.cli.files import request_about, write_text
from service.cli.progress_bar import progress_bar
from service.schemas.domains import DomainRequestSchema
from service.schemas.teaching import CurriculumOptionsSchema
from service.validation import load_request
from worker.pictures.terminal import key_line, printable, route_lines, side_by_side
from worker.pictures.wording import share, tally

ROBOT, EXPECTED = "The robot's route", "What you might expect"


def _flag(name: str, field: fields.Field) -> click.Option:
    """The curriculum's options are declared once, in its schema."""
    flag, words = name.replace("_", "-"), field.metadata.get("description")
    if isinstance(field, fields.Boolean):
        return click.Option([f"--{flag}/--no-{flag}"], default=None, help=words)
    if isinstance(field, fields.Number):
        return click.Option([f"--{flag}"], type=field.num_type, help=words)
    return click.Option([f"--{flag}"], type=click.Choice(field.validate.choices), help=words)  # type: ignore[union-attr]


@click.command("teach", params=[_flag(*field) for field in CurriculumOptionsSchema().fields.items()])
@click.argument("preset_or_file")
@click.option(
    "--pictures", type=click.Path(path_type=Path), help="Also write each step as SVG in this folder."
)
def command(preset_or_file: str, pictures: Path | None, **options: Any) -> None:
    """Print the demonstrations that teach a domain.

    PRESET_OR_FILE is a preset's name, or a JSON or YAML file with a domain or a /v1/curricula request.
    """
    request = request_about(preset_or_file) | {
        name: value for name, value in options.items() if value is not None
    }
    with progress_bar("Planning"):
        curriculum = local.run("curricula", request)
    spec = load_request(DomainRequestSchema, {"domain": request["domain"]})["domain"]
    for number, step in enumerate(curriculum["steps"], 1):
        click.secho(f"Demonstration {number} of {len(curriculum['steps'])}", bold=True)
        click.echo("\n".join(_step_lines(spec, step)) + "\n")
    click.echo("\n".join(map(printable, _closing_lines(curriculum))))
    if pictures:
        for number, step in enumerate(curriculum["steps"], 1):
            _write_pictures(request["domain"], step, pictures, number)


def _compared(demonstration: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """The robot's route, and the counterfactual that the most learners would have chosen."""
    likeliest = sorted(demonstration["counterfactuals"], key=lambda route: -route["ruled_out"])[:1]
    return [(ROBOT, demonstration), *((EXPECTED, route) for route in likeliest)]


def _lessons(demonstration: dict[str, Any]) -> list[str]:
    return [f"So {route['sentence']}." for route in demonstration["counterfactuals"]]


def _step_lines(spec: dict[str, Any], step: dict[str, Any]) -> list[str]:
    demonstration, scenario = step["demonstration"], step["demonstration"]["scenario"]
    blocks = [
        [label, *route_lines(scenario, route), printable(tally(route, spec["features"]))]
        for label, route in _compared(demonstration)
    ]
    masked = f" Held back: {', '.join(step['masked_features'])}." if step["masked_features"] else ""
    left = share(step["belief"]["fraction"])
    words = [
        key_line(spec["grid"]["legend"], scenario) if "grid" in spec else f"In {scenario['instance']}.",
        *_lessons(demonstration),
        f"Gains {step['information_gain']:.2f} bits and leaves {left} of all weights.{masked}",
    ]
    lines = [*side_by_side(blocks, shutil.get_terminal_size().columns), "", *map(printable, words)]
    return [f"  {line}".rstrip() for line in lines]


def _closing_lines(curriculum: dict[str, Any]) -> list[str]:
    state = "Nothing is left to teach." if curriculum["complete"] else "More could be taught."
    proof = {True: " No better set exists.", False: " The search ran out of time; a better set may exist."}
    known = [f"  {sentence}" for sentence in curriculum["belief"]["sentences"]] or ["  nothing"]
    proved = proof[curriculum["proved_optimal"]] if "proved_optimal" in curriculum else ""
    return [f"{state}{proved} The modelled learner knows:", *known]


def _write_pictures(domain: dict[str, Any], step: dict[str, Any], folder: Path, number: int) -> None:
    demonstration = step["demonstration"]
    compared = _compared(demonstration)
    routes = [
        {"label": label} | {key: route[key] for key in ("actions", "states", "loop_start") if key in route}
        for label, route in compared
    ]
    note = "".join(f"So {route['sentence']}." for _, route in compared[1:])
    requests = {
        "scenario": {"scenario": demonstration["scenario"], "routes": routes, "note": note},
        "belief": {"belief": step["belief"]},
    }
    for subject, request in requests.items():
        svg = local.run(f"pictures/{subject}", {"domain": domain} | request)["svg"]
        write_text(folder / f"{subject}-{number}.svg", svg + "\n")
