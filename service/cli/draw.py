from pathlib import Path

import click

from service.cli.files import request_about, write_text
from teachd import local


@click.command("draw")
@click.argument("subject", type=click.Choice(["scenario", "belief"]))
@click.argument("file")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Default: standard output.")
def command(subject: str, file: str, output: Path | None) -> None:
    """Draw the request in FILE (JSON or YAML, - for standard input), as /v1/pictures does."""
    if output and output.suffix.lower() in (".png", ".jpg", ".jpeg", ".pdf"):
        raise click.BadParameter("Pictures are SVG, so name the file *.svg.", param_hint="--output")
    svg = local.run(f"pictures/{subject}", request_about(file))["svg"]
    if output:
        write_text(output, svg + "\n")
    else:
        click.echo(svg.encode())
