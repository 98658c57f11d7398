from pathlib import Path
from typing import Any

import click
import orjson

from service.cli.files import request_about, write_text
from teachd import local
from teachd.documents import parse_document
from teachd.importers.domain_file import text_of
from teachd.importers.logged_goals import further_destinations
from teachd.importers.robot_logs import Logs
from teachd.mdp.domain import kind_of
from teachd.problems import Problem
from teachd.progress_bar import progress_bar
from teachd.schemas.fitting import UnweightedRequestSchema
from teachd.validation import load_request

LISTED_ROUTES = 10


@click.command("fit")
@click.argument("domain")
@click.argument("logs", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the domain with its fitted weights: JSON if named *.json, else YAML.",
)
@click.option("--scenario", metavar="YAML", help="What the logs leave out, such as '{instance: kitchen}'.")
@click.option("--weights-only", is_flag=True, help="Let lessons show routes that the logs do not hold.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    domain: str,
    logs: tuple[Path, ...],
    output: Path | None,
    scenario: str | None,
    weights_only: bool,
    as_json: bool,
) -> None:
    """Find the weights of DOMAIN (a file or a preset) behind what a robot did.

    \b
    Each of LOGS is one of:
      CSV with x, y (metres) and perhaps route    routes on a map
      CSV with route, state, action               routes
      CSV with state, action                      a policy
      CSV with state and a column for each action a Q-table
      JSON or YAML with routes or policy, or a table from states to actions or values
      .npy with a row for each numbered state     a policy or a Q-table

    The exit status is 1, and nothing is written, if no linear reward explains the robot.
    """
    request = request_about(domain)
    spec: Any = request.get("domain")
    checked = load_request(UnweightedRequestSchema, {"domain": spec})["domain"]
    read = Logs(kind_of(checked), _scenario(scenario))
    for path in logs or _logs_within(domain, request):
        read.read(path)
    try:
        with progress_bar("Fitting"):
            result = local.run("weights/fit", {"domain": spec, **read.observed()})
    except Problem as problem:
        raise read.in_own_terms(problem) from problem
    click.echo(orjson.dumps(result, option=orjson.OPT_INDENT_2) if as_json else _report(result, read))
    if not result["explained"]:
        raise click.exceptions.Exit(1)
    if output:
        fitted = {name: value for name, value in spec.items() if name != "observed"}
        fitted["weights"] = result["weights"]
        fitted = fitted if weights_only else _keeping_to(read, fitted)
        write_text(output, text_of(fitted, as_json=output.suffix.lower() == ".json"))
        scope = "" if weights_only else " Its lessons keep to what these logs show the robot doing."
        click.echo(f"Wrote {output}.{scope}", err=True)


def _keeping_to(logs: Logs, fitted: dict[str, Any]) -> dict[str, Any]:
    """The domain with the logs as its `observed`, checked to have something to teach."""
    if added := further_destinations(logs.kind, logs.parts["routes"]):
        fitted["grid"] = fitted["grid"] | {"destinations": fitted["grid"]["destinations"] | added}
        click.echo(f"Added {len(added)} of the places where these routes end to the destinations.", err=True)
    fitted["observed"] = logs.observed()
    try:
        local.run("demonstrations/next", {"domain": fitted, "counterfactuals": "one_step"})
    except Problem as problem:
        raise click.ClickException(
            f"Nothing was written, since a lesson that keeps to these logs would fail: {problem.detail} "
            "With --weights-only, lessons may show routes that the logs do not hold."
        ) from problem
    return fitted


def _scenario(text: str | None) -> dict[str, Any] | None:
    scenario = None if text is None else parse_document(text.encode())
    if text is not None and not isinstance(scenario, dict):
        raise click.BadParameter("Give an object, such as '{instance: kitchen}'.", param_hint="--scenario")
    return scenario


def _logs_within(domain: str, request: dict[str, Any]) -> list[Path]:
    """A file with a whole request is its own log."""
    if not request.keys() & {"routes", "policy"}:
        raise click.UsageError("Name at least one file of LOGS.")
    return [Path(domain)]


def _report(result: dict[str, Any], logs: Logs) -> str:
    lines = [result["summary"]]
    if not result["explained"]:
        return lines[0]
    lines += [
        "",
        *(f"{each['sentence']} Fitted weight: {each['weight']:g}." for each in result["trade_offs"]),
    ]
    if result["open"]:
        names = ", ".join(result["open"])
        lines.append(f"Left open: {names}. Log routes on both sides of each such trade-off to settle it.")
    if unexplained := sorted(result["unexplained"], key=lambda route: -route["loss"]):
        lines += ["", "Routes that the weights do not explain, the worst first:"]
        for route in unexplained[:LISTED_ROUTES]:
            place = "x {:g}, y {:g}".format(*route["pose"]) if "pose" in route else repr(route["state"])
            name = logs.sources["routes"][route["route"]].name
            lines.append(f"  {name}: loses {route['loss']:.1%}, first at {place}")
        lines += [f"  and {len(unexplained) - LISTED_ROUTES:,} more"] * (len(unexplained) > LISTED_ROUTES)
    return "\n".join(lines)
