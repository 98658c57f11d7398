import sys

import click
import orjson

from service import local
from service.documents import parse_yaml, read_document
from service.operations import OPERATIONS


@click.command(
    "run", epilog="\b\nOperations:\n" + "\n".join(f"  {each.path:<24}{each.summary}" for each in OPERATIONS)
)
@click.argument("operation")
@click.argument("file")
def command(operation: str, file: str) -> None:
    """Compute the request in FILE (JSON or YAML, - for standard input) and print its result."""
    path = local.find_operation(operation).path
    body = parse_yaml(sys.stdin.buffer.read()) if file == "-" else read_document(file)
    click.echo(orjson.dumps(local.run(path, body), option=orjson.OPT_INDENT_2))
