import shutil
from pathlib import Path
from typing import Any

import click
from marshmallow import fields

from service.cli.files import request_about, write_text
from teachd import local
from teachd.kinds import kind_name
from teachd.pictures.terminal import key_line, printable, route_lines, side_by_side
from teachd.progress_bar import progress_bar
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.teaching import CurriculumOptionsSchema
from teachd.validation import load_request
from teachd.words.english import share
from teachd.words.vocabulary import Vocabulary

# For a demonstration, and for as many of its counterfactuals as are drawn.
LABELS = ("The robot's route", "What you might expect", "Or this", "Or this")
# What is printed under the routes, to say where they are.
KEY_LINES = {
    "grid": lambda spec, scenario: key_line(spec["grid"]["legend"], scenario),
    "tabular": lambda spec, scenario: f"In {scenario['instance']}.",
}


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
    if "observed" in spec:
        click.echo(
            "Only what the robot was seen to do is shown. To teach the weights alone, remove `observed`."
        )
    if pictures:
        for number, step in enumerate(curriculum["steps"], 1):
            _write_pictures(request["domain"], step, pictures, number)


def _compared(demonstration: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    return list(zip(LABELS, [demonstration, *_counterfactuals(demonstration)], strict=False))


def _counterfactuals(demonstration: dict[str, Any]) -> list[dict[str, Any]]:
    """On a floor plan the first is the decision, and the rest differ by centimetres."""
    return demonstration["counterfactuals"][: 1 if "poses" in demonstration else None]


def _step_lines(spec: dict[str, Any], step: dict[str, Any]) -> list[str]:
    demonstration, scenario = step["demonstration"], step["demonstration"]["scenario"]
    vocabulary = Vocabulary(spec)
    blocks = [
        [label, *route_lines(scenario, route, vocabulary), printable(route["summary"])]
        for label, route in _compared(demonstration)
    ]
    masked = f" Held back: {', '.join(step['masked_features'])}." if step["masked_features"] else ""
    left = share(step["belief"]["fraction"])
    if error := step["belief"]["fraction_error"]:
        left += f" \u00b1 {share(error)}"
    words = [
        KEY_LINES[kind_name(spec)](spec, scenario),
        *(f"This refutes the learner's constraint {row}." for row in step["dropped"]),
        demonstration["explanation"],
        *(other["point"] for other in _counterfactuals(demonstration)),
        f"Gains {step['information_gain']:.3g} bits and leaves {left} of all weights.{masked}",
    ]
    lines = [*side_by_side(blocks, shutil.get_terminal_size().columns), "", *map(printable, words)]
    return [f"  {line}".rstrip() for line in lines]


def _closing_lines(curriculum: dict[str, Any]) -> list[str]:
    state = "Nothing is left to teach." if curriculum["complete"] else "More could be taught."
    proof = {True: " No better set exists.", False: " The search ran out of time; a better set may exist."}
    known = [f"  {sentence}" for sentence in curriculum["belief"]["sentences"]] or ["  nothing"]
    proved = proof[curriculum["proved_optimal"]] if "proved_optimal" in curriculum else ""
    blind = [f"Note that {each['sentence']}." for each in curriculum["unteachable"]]
    return [f"{state}{proved} The modelled learner knows:", *known, *blind]


def _write_pictures(domain: dict[str, Any], step: dict[str, Any], folder: Path, number: int) -> None:
    demonstration = step["demonstration"]
    compared = _compared(demonstration)
    routes = [
        {"label": label}
        | {key: route[key] for key in ("actions", "states", "feature_counts", "loop_start") if key in route}
        for label, route in compared
    ]
    note = demonstration["explanation"]
    requests = {
        "scenario": {"scenario": demonstration["scenario"], "routes": routes, "note": note},
        "belief": {"belief": step["belief"]},
    }
    for subject, request in requests.items():
        svg = local.run(f"pictures/{subject}", {"domain": domain} | request)["svg"]
        write_text(folder / f"{subject}-{number}.svg", svg + "\n")
