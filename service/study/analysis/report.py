"""The report: one page that stands alone, with each table as CSV and each plot as SVG."""

import base64
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment

from service.study.analysis import sheets, version1
from service.study.analysis.answers import read_sources
from service.study.analysis.hypotheses import Finding, findings_of
from service.study.analysis.plots import plots_of
from service.study.analysis.sample import Sample, sample_of
from service.study.analysis.sheets import Sheet
from service.study.tables import csv_text
from teachd.pictures.terminal import printable

PAGE = "report.html"
ENDS = ("", " low", " high")
SIMULATED = "SIMULATED participants. This shows that the study runs, and says nothing about people."


@dataclass(frozen=True)
class Report:
    sample: Sample
    findings: list[Finding]
    sheets: list[Sheet]

    @property
    def summary(self) -> list[str]:
        people, excluded = len(self.sample.people), len(self.sample.excluded)
        counts = f"{people} participants, {len(self.sample.answers)} answers. {excluded} excluded."
        return [counts, *self.sample.notes]

    def text(self) -> str:
        mark = [SIMULATED] * self.sample.simulated
        parts = ["\n".join(map(printable, mark + self.summary)), *map(_aligned, self.sheets), *mark]
        return "\n\n".join(parts)

    def files(self) -> dict[str, str]:
        plots, mark = plots_of(self.sample, self.findings), "simulated-" * self.sample.simulated
        named = {f"{title}.svg": svg for title, svg in plots.items()}
        named |= {f"{sheet.title}.csv": self._csv(sheet) for sheet in self.sheets}
        return {mark + name.lower().replace(" ", "-"): text for name, text in named.items()} | {
            PAGE: self._page(plots)
        }

    def _csv(self, sheet: Sheet) -> str:
        mark = {"Simulated": "yes"} if self.sample.simulated else {}
        rows = [_unspanned(sheet.heads, row) | mark for row in sheet.rows]
        named = {name for row in rows for name in row}
        heads = [head + end for head in sheet.heads for end in ENDS if not end or head + end in named]
        return csv_text([*heads, *mark], rows)

    def _page(self, plots: dict[str, str]) -> str:
        template = files(__package__).joinpath("report.html.jinja").read_text("utf-8")
        images = {title: base64.b64encode(svg.encode()).decode() for title, svg in plots.items()}
        return (
            Environment(autoescape=True)
            .from_string(template)
            .render(report=self, images=images, mark=SIMULATED)
        )


def report_on(paths: list[Path]) -> Report:
    sources = read_sources(paths)
    version1.complete(sources)
    sample = sample_of(sources)
    findings = findings_of(sample)
    about_sample = (
        sheets.arms,
        sheets.tiers,
        sheets.lessons,
        sheets.omnibus,
        sheets.forecasts,
        sheets.exclusions,
    )
    tables = [
        sheets.verdicts(findings),
        sheets.comparisons(findings),
        *(sheet(sample) for sheet in about_sample),
    ]
    return Report(sample, findings, [sheet for sheet in tables if sheet.rows or sheet.title != "Lessons"])


def _unspanned(heads: list[str], row: list[str]) -> dict[str, str]:
    """An interval's ends get columns of their own, so that a spreadsheet sees numbers."""
    cells: dict[str, str] = {}
    for head, cell in zip(heads, row, strict=True):
        spanned = re.fullmatch(r"([-.\d]+) \[([-.\d]+), ([-.\d]+)]", cell)
        cells |= dict(
            zip((head + end for end in ENDS), spanned.groups() if spanned else [cell], strict=False)
        )
    return cells


def _aligned(sheet: Sheet) -> str:
    rows = [[printable(cell) for cell in row] for row in [sheet.heads, *sheet.rows]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([sheet.title, *(lines if sheet.rows else ["None."])])
