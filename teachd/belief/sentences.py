"""Constraints in words. They rest on the belief alone, so they give away nothing about the true weights."""

import re

import numpy as np

Terms = list[tuple[float, str]]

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

    if (rising == pays).all() or (rising != pays).all():
        if rising.all() or not rising.any():
            return f"{_phrase(terms(rising == rising[0]))} together are a {'reward' if rising[0] else 'cost'}"
        # These signs would make the constraint idle, so the learner does not know them. Costs are the rule.
        pays = np.zeros(len(used), dtype=bool)
    # Each feature is like the first or not, and by its size it weighs with the first or against it.
    alike, against = pays == pays[0], (rising == pays) != (rising[0] == pays[0])
    verb, opposite = ("pay", "cost") if pays[0] else ("cost", "pay")
    others = [_phrase(some)] if (some := terms(alike & against)) else []
    if plus := terms(~alike & against):
        others.append(f"what {_says(plus, opposite)}")
    less = f", less what {_says(some, opposite)}" if (some := terms(~alike & ~against)) else ""
    bound = "at least" if rising[0] == pays[0] else "at most"
    return f"{_says(terms(alike & ~against), verb, bare=True)} {bound} {' plus '.join(others)}{less}"
