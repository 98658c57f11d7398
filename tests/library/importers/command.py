"""`teachd import`, run in process."""

from click.testing import CliRunner

from service.cli import main
from teachd.documents import parse_yaml


def run(*arguments):
    return CliRunner().invoke(main, ["import", *map(str, arguments)], catch_exceptions=False)


def imported(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return parse_yaml(result.stdout_bytes)


def complaint(*arguments):
    result = run(*arguments)
    assert result.exit_code != 0
    assert result.stdout == ""
    return result.stderr
