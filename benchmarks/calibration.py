"""A calibration plot: forecasts in bins of equal size, against how often they came true."""

import io

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy import stats

BINS = 10
STYLES = [("#b45309", "s"), ("#1d4ed8", "o")]


def plot(curves):
    """SVG text. `curves` has, by name, the chances of being right and whether each answer was."""
    figure = Figure(figsize=(4.8, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linewidth=1)
    for (name, (chances, right)), (colour, marker) in zip(curves.items(), STYLES, strict=True):
        bins = np.array_split(np.argsort(chances, kind="stable"), BINS)
        said, true = np.array([(chances[one].mean(), right[one].mean()) for one in bins]).T
        errors = [1.96 * stats.sem(right[one]) for one in bins]
        axes.errorbar(said, true, errors, color=colour, marker=marker, markersize=4, linewidth=1, label=name)
    axes.set(xlabel="Forecast chance of a right answer", ylabel="Share of answers that were right")
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left", reverse=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "calibration"}), io.StringIO() as text:
        figure.savefig(text, format="svg", metadata={"Date": None})
        return text.getvalue()
