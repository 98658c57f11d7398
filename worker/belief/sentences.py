"""Constraints in words. They rest on the belief alone, so they give away nothing about the true weights."""

import re

import numpy as np

Terms = list[tuple[float, str]]


def _amount(count: float, feature: str) -> str:
    number = f"{count:.0f}" if count.is_integer() else f"{count:.4g}"
    if number == "1":
        return f"1 {feature}"
    if re.search(r"[a-z][^aeiou\W\d_]y$", feature):
        return f"{number} {feature[:-1]}ies"
    return f"{number} {feature}s" if re.search(r"[a-z][a-gi-rt-wy]$", feature) else f"{number} x {feature}"


def _phrase(terms: Terms) -> str:
    *first, last = (_amount(*term) for term in terms)
    return f"{', '.join(first)} and {last}" if first else last


def _says(terms: Terms, verb: str, bare: bool = False) -> str:
    """The terms as a subject with their verb; `bare` leaves out a lone 1."""
    if len(terms) > 1:
        return f"{_phrase(terms)} together {verb}"
    count, feature = terms[0]
    return f"{feature if bare else _phrase(terms)} {verb}s" if count == 1 else f"{_phrase(terms)} {verb}"


def sentence(row: np.ndarray, features: list[str], centre: np.ndarray) -> str:
    """For example "mud costs at least 2 actions". The centre says which features are thought to pay."""
    used = np.flatnonzero(row)
    if len(used) == 1:
        return f"{features[used[0]]} is a {'reward' if row[used[0]] > 0 else 'cost'}"
    amounts = np.abs(row if (row == np.round(row)).all() else row / row[used[0]])
    rising, pays = row[used] > 0, centre[used] > 0

    def split(marks: np.ndarray) -> list[Terms]:
        return [
            [(float(amounts[i]), features[i]) for i in used[side]]
            for side in (marks == marks[0], marks != marks[0])
        ]

    if rising.any() and not rising.all():
        subject, other = split(rising)
        bound = "at least" if rising[0] == pays.all() else "at most"
        return f"{_says(subject, 'pay' if pays.all() else 'cost', bare=True)} {bound} {_phrase(other)}"
    subject, other = split(pays)
    if not other:
        return f"{_phrase(subject)} together are a {'reward' if rising[0] else 'cost'}"
    verb, opposite = ("pay", "cost") if pays[0] else ("cost", "pay")
    bound = "at least" if rising[0] == pays[0] else "at most"
    return f"{_says(subject, verb, bare=True)} {bound} what {_says(other, opposite)}"
