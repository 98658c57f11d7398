import ast
from importlib.util import find_spec
from pathlib import Path
from typing import Any, BinaryIO

import click

from service.cli import import_map
from service.cli.files import write_text
from teachd.documents import parse_json, parse_yaml
from teachd.importers import nav2, speeds
from teachd.importers.domain_file import text_of
from teachd.importers.edge_features import EdgeFeatures
from teachd.importers.route_graph import read_graph
from teachd.problems import Problem

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: JSON if named *.json, else YAML. Default: standard output.",
)


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    """A name may itself hold an equals sign, as the feature class=ramp does."""
    if malformed := [setting for setting in given if "=" not in setting]:
        raise click.BadParameter(f"{malformed[0]!r} is not of the form {param.metavar}.")
    return {name.strip(): _value(text.strip()) for name, _, text in (each.rpartition("=") for each in given)}


def _value(text: str) -> Any:
    """YAML, or a tuple or None as Python writes them."""
    try:
        return ast.literal_eval(text) if text.startswith("(") or text == "None" else parse_yaml(text.encode())
    except (ValueError, SyntaxError, Problem) as error:
        raise click.BadParameter(f"{text!r} is neither YAML nor a tuple such as (1, -1, 0).") from error


def _write(domain: dict[str, Any], notes: list[str], output: Path | None) -> None:
    if output is None:
        click.echo(text_of(domain, as_json=False), nl=False)
    else:
        write_text(output, text_of(domain, as_json=output.suffix.lower() == ".json"))
    for note in notes:
        click.echo(note, err=True)


@click.group("import")
def command() -> None:
    """Write a domain file from another tool's model."""


@command.command("gymnasium")
@click.argument("environment")
@click.option(
    "--set",
    "arguments",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="An argument of gymnasium.make, such as map_name=8x8. May be repeated.",
)
@click.option("--discount", type=click.FloatRange(0, 1, min_open=True), default=1.0, show_default=True)
@click.option("--start-anywhere", is_flag=True, help="Demonstrate from any state, not only the first ones.")
@output_option
def from_gymnasium(
    environment: str, arguments: dict[str, Any], discount: float, start_anywhere: bool, output: Path | None
) -> None:
    """A toy-text ENVIRONMENT, such as Taxi, CliffWalking or FrozenLake."""
    if not find_spec("gymnasium"):
        raise click.ClickException("This needs Gymnasium: pip install gymnasium")
    from teachd.importers import toy_text

    _write(toy_text.domain_of(environment, arguments, discount, start_anywhere), [], output)


@command.command("nav2")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--goal", "goals", type=int, multiple=True, metavar="NODE", help="May be repeated. Default: every node."
)
@click.option(
    "--feature",
    "choices",
    multiple=True,
    metavar="KEY[=VALUE]",
    help="Edge metadata to count beside length; or time, listed_cost or edges. May be repeated.",
)
@click.option(
    "--weight",
    "weights",
    multiple=True,
    metavar="FEATURE=NUMBER",
    callback=_settings,
    help="The robot's reward for one unit of a feature. Default -1. May be repeated.",
)
@click.option(
    "--speed-limit-unit", type=click.Choice(list(speeds.UNITS)), help="Default: what the values make plain."
)
@click.option(
    "--top-speed",
    type=click.FloatRange(0, min_open=True),
    default=speeds.DEFAULT_TOP_SPEED,
    show_default=True,
    help="For the feature time: metres a second on an edge with no abs_speed_limit.",
)
@output_option
def from_nav2(
    file: BinaryIO,
    goals: tuple[int, ...],
    choices: tuple[str, ...],
    weights: dict[str, Any],
    speed_limit_unit: str | None,
    top_speed: float,
    output: Path | None,
) -> None:
    """The route graph in a GeoJSON FILE."""
    graph = read_graph(parse_json(file.read()))
    features = EdgeFeatures(graph.edges, speed_limit_unit, top_speed)
    _write(*nav2.domain_of(graph, goals, features, choices, weights), output)


@command.command("map", params=list(import_map.PARAMETERS))
@output_option
def from_map(output: Path | None, **options: Any) -> None:
    """A ROS occupancy map, as map_server reads it, with zones and goals in metres."""
    _write(*import_map.imported(**options), output)
