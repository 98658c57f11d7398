"""Numbers in words, for pictures and the terminal alike."""

from typing import Any


def tally(route: dict[str, Any], features: list[str]) -> str:
    """For example "mud 1, action 5"."""
    counts = zip(features, route["feature_counts"], strict=True)
    counted = ", ".join(f"{feature} {count:.4g}" for feature, count in counts if count) or "nothing counted"
    return f"{counted}, and it never ends" if "loop_start" in route else counted


def share(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"
