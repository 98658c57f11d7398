"""The `teachd` command. Each command is the `command` of its module, imported only when it runs."""

from importlib import import_module
from typing import Any

import click

from teachd.problems import Problem

COMMANDS = {
    "serve": "Run the API, the workers and a private Redis.",
    "api": "Run the API alone.",
    "worker": "Run the workers alone.",
    "run": "Compute one request, with no server.",
    "teach": "Print a domain's whole curriculum, with no server.",
    "draw": "Write a scenario or a belief as SVG.",
    "study": "Write a user study: its file and its materials.",
    "dry-run": "Send simulated participants through a study.",
    "export": "Write a study's records as CSV.",
    "erase": "Erase one participant from a study.",
    "analyse": "Test a study's hypotheses and write its report.",
    "import": "Write a domain file from a ROS map, a Nav2 route graph or Gymnasium.",
    "fit": "Find the weights behind a robot's logs or policy.",
    "openapi": "Print the OpenAPI description.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            faults = [Problem.at(error["pointer"], error["detail"]).detail for error in problem.errors]
            lines = faults if len(faults) > 1 else [problem.detail]
            raise click.ClickException("\n".join(lines)) from problem


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="teachd")
def main() -> None:
    """Teach people how a robot decides."""
