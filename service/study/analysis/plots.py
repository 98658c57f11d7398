"""The report's plots, as SVG."""

import io
from collections.abc import Iterator

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from service.study.analysis import measures
from service.study.analysis.forecasts import calibration
from service.study.analysis.hypotheses import Finding
from service.study.analysis.measures import OPTIMAL
from service.study.analysis.sample import Sample
from service.study.analysis.statistics import Interval
from teachd.schemas.tests import BANDS

STYLE = {
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.use": True,
    "text.parse_math": False,
    "svg.hashsalt": "teachd",
}
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"]
MARKERS = "os^DvP*X"
SHARE = "Share of best routes"


def plots_of(sample: Sample, findings: list[Finding]) -> dict[str, str]:
    """By the title of the table that each goes with."""
    with rc_context(STYLE):  # type: ignore[arg-type]
        return {title: _svg(figure, sample.simulated) for title, figure in _figures(sample, findings)}


def _figures(sample: Sample, findings: list[Finding]) -> Iterator[tuple[str, Figure]]:
    if tested := [finding for finding in findings if not finding.result.obstacle]:
        yield "Comparisons", _effects(tested)
    yield "Arms", _arms(sample)
    yield "Tiers", _tiers(sample)
    if bands := calibration(sample):
        yield "Forecasts", _calibration(bands)


def _svg(figure: Figure, simulated: bool) -> str:
    if simulated:
        figure.suptitle("SIMULATED participants", color="#a8320a", fontweight="bold")
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _bar(axes: Axes, row: float, interval: Interval, colour: str) -> None:
    axes.plot([interval.low, interval.high], [row, row], color=colour)
    axes.plot(interval.value, row, "o", color=colour)


def _effects(findings: list[Finding]) -> Figure:
    figure = Figure((8, 1.2 + 0.24 * len(findings)))
    axes = figure.subplots()
    axes.axvline(0, color="0.75", linewidth=1)
    for row, finding in enumerate(findings):
        _bar(axes, row, finding.result.g, COLOURS[0] if finding.supports else "0.55")
    axes.set_yticks(
        range(len(findings)), [f"{one.hypothesis}, {one.measure}: {one.comparison}" for one in findings]
    )
    axes.set(xlabel="Hedges's g with its 95% interval (blue: as predicted)", ylim=(len(findings), -1))
    return figure


def _arms(sample: Sample) -> Figure:
    shown = [OPTIMAL, *sample.ratings]
    lines = -(-len(shown) // 2)
    figure = Figure((8, 0.3 + lines * (0.8 + 0.32 * len(sample.arms))))
    first, jitter = None, np.random.default_rng(0)
    for place, measure in enumerate(shown):
        axes = figure.add_subplot(lines, 2, place + 1, sharey=first)
        first = first or axes
        for row, arm in enumerate(sample.arms):
            values = measures.in_arm(sample, arm, measure)
            axes.scatter(
                values, row + jitter.uniform(-0.25, 0.25, len(values)), 9, COLOURS[5], alpha=0.6, linewidths=0
            )
            _bar(axes, row, measures.arm_mean(sample, arm, measure), "0.1")
        axes.set_yticks(range(len(sample.arms)), list(sample.arms))
        axes.tick_params(labelleft=place % 2 == 0)
        span = (-0.03, 1.03) if measure == OPTIMAL else (0.85, sample.scale_points + 0.15)
        axes.set(
            xlabel=SHARE if measure == OPTIMAL else measure, xlim=span, ylim=(len(sample.arms) - 0.5, -0.5)
        )
    return figure


def _tiers(sample: Sample) -> Figure:
    figure = Figure((8, 3.4))
    axes = figure.subplots()
    for number, arm in enumerate(sample.arms):
        value, low, high = np.array([measures.arm_mean(sample, arm, OPTIMAL, tier) for tier in BANDS]).T
        places = np.arange(len(BANDS)) + 0.3 * ((number + 0.5) / len(sample.arms) - 0.5)
        look = {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}
        axes.errorbar(places, value, [value - low, high - value], label=arm, elinewidth=0.8, **look)  # type: ignore[arg-type]
    axes.set_xticks(range(len(BANDS)), BANDS)
    axes.set(xlabel="Difficulty of the test", ylabel=SHARE, ylim=(-0.03, 1.03))
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _calibration(bands: list[tuple[float, float, int]]) -> Figure:
    figure = Figure((4.6, 4))
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.75", linewidth=1)
    axes.plot(*np.array(bands).T[:2], "o", color=COLOURS[0])
    for forecast, share, count in bands:
        axes.annotate(str(count), (forecast, share), (5, -11), textcoords="offset points", color="0.35")
    axes.set(
        xlabel="p_person (labels count the answers)", ylabel=SHARE, xlim=(-0.03, 1.03), ylim=(-0.03, 1.03)
    )
    return figure
