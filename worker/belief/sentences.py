"""Constraints in words. They rest on the belief alone, so they give away nothing about the true weights."""

import re

import numpy as np

Terms = list[tuple[float, str]]

VERBS = {True: "pay", False: "cost"}
# Past this many of the first feature, "1 of it" with decimals reads better than whole numbers.
MOST_COUNTED = 10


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


def _what(terms: Terms, pay: bool) -> str:
    return f"what {_says(terms, VERBS[pay])}"


def sentence(row: np.ndarray, features: list[str], centre: np.ndarray) -> str:
    """For example "mud costs at least 2 actions". The centre says which features are thought to pay."""
    used = np.flatnonzero(row)
    if len(used) == 1:
        return f"{features[used[0]]} is a {'reward' if row[used[0]] > 0 else 'cost'}"
    countable = (row == np.round(row)).all() and abs(row[used[0]]) <= MOST_COUNTED
    amounts = np.abs(row if countable else row / row[used[0]])
    rising, pays = row[used] > 0, centre[used] > 0

    def terms(marks: np.ndarray) -> Terms:
        return [(float(amounts[i]), features[i]) for i in used[marks]]

    # Each feature is like the first or not, and by its size it weighs with the first or against it.
    alike, against = pays == pays[0], (rising == pays) != (rising[0] == pays[0])
    if not against.any():
        if alike.all():
            return f"{_phrase(terms(alike))} together are a {'reward' if rising[0] else 'cost'}"
        # These signs would make the constraint idle, so the learner does not know them. Costs are the rule.
        pays[:] = False
        alike, against = ~pays, rising != rising[0]
    others = [_phrase(some) for some in [terms(alike & against)] if some]
    others += [_what(some, not pays[0]) for some in [terms(~alike & against)] if some]
    less = "".join(f", less {_what(some, not pays[0])}" for some in [terms(~alike & ~against)] if some)
    subject = _says(terms(alike & ~against), VERBS[bool(pays[0])], bare=True)
    return f"{subject} {'at least' if rising[0] == pays[0] else 'at most'} {' plus '.join(others)}{less}"
