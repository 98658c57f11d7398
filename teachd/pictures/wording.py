"""Numbers and names in words, for pictures and the terminal alike."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any


def has_chance(spec: dict[str, Any], scenario: dict[str, Any]) -> bool:
    if grid := spec.get("grid"):
        return any(part.get("slip") for part in (grid, *grid["legend"].values()))
    rows = instance_of(spec, scenario)["transitions"]
    return any(0 < row.get("probability", 1) < 1 for row in rows)


def instance_of(spec: dict[str, Any], scenario: dict[str, Any]) -> dict[str, Any]:
    return next(one for one in spec["tabular"]["instances"] if one["name"] == scenario["instance"])


def basis_of(spec: dict[str, Any], scenario: dict[str, Any]) -> str:
    """How the API's `feature_counts` differ from plain totals in this scenario, if they do."""
    return ", ".join(["on average"] * has_chance(spec, scenario) + ["discounted"] * (spec["discount"] < 1))


def counted(counts: Iterable[float], features: list[str]) -> str:
    """For example "mud 1, action 5". Where a name ends in a digit, a times sign parts names from counts."""
    gap = " \u00d7 " if any(feature.rstrip()[-1:].isdigit() for feature in features) else " "
    terms = (f"{feature}{gap}{count:.4g}" for feature, count in zip(features, counts, strict=True) if count)
    return ", ".join(terms) or "nothing counted"


def tally(route: dict[str, Any], features: list[str], basis: str = "") -> str:
    """For example "on average: mud 0.5, action 5"."""
    words = f"{basis}: " * bool(basis) + counted(route["feature_counts"], features)
    return f"{words}, and it never ends" if "loop_start" in route else words


def share(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"


def item_letters(names: Iterable[str], symbols: Iterable[str]) -> dict[str, str]:
    """For each item the first letter of its name, or else of the alphabet, that nothing else has."""
    taken, letters = set(symbols), {}
    for name in sorted(names):
        free = (one for one in name.upper() + ascii_uppercase if one.isalnum() and one not in taken)
        letters[name] = next(free, "?")
        taken.add(letters[name])
    return letters
