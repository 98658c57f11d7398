from pathlib import Path

import click

from service.cli.files import write_text
from service.study.analysis.report import PAGE, Report, report_on


@click.command("analyse")
@click.argument("sources", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the report.  [default: report, in the first source if that is a folder]",
)
def command(sources: tuple[Path, ...], output: Path | None) -> None:
    """Test a study's hypotheses. SOURCES are its folder, CSV files of answers, or folders of those."""
    report = report_on(list(sources))
    publish(report, output or (sources[0] if sources[0].is_dir() else Path()) / "report")


def publish(report: Report, folder: Path) -> None:
    click.echo(report.text())
    for name, text in report.files().items():
        write_text(folder / name, text)
    click.echo(f"The report, with its plots and methods, is {folder / PAGE}", err=True)
