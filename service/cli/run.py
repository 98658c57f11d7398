import click
import orjson

from service.cli.files import request_about
from teachd import local
from teachd.operations import OPERATIONS


@click.command(
    "run", epilog="\b\nOperations:\n" + "\n".join(f"  {each.path:<24}{each.summary}" for each in OPERATIONS)
)
@click.argument("operation")
@click.argument("file")
def command(operation: str, file: str) -> None:
    """Compute the request in FILE (JSON or YAML, - for standard input) and print its result.

    A file with a domain alone, or a preset's name, is a request with nothing else.
    """
    path = local.find_operation(operation).path
    click.echo(orjson.dumps(local.run(path, request_about(file)), option=orjson.OPT_INDENT_2))
