"""Constraints in words. A constraint is a row c, and says that c . w >= 0 for the weights w."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context

import numpy as np

from teachd.belief.constraints import tidy, touches
from teachd.words import english
from teachd.words.vocabulary import Term, Vocabulary

Amounts = list[tuple[float, Term]]

# Where counts are averaged or discounted, a whole number above this is only an accident of scaling.
MOST_COUNTED = 10
# An amount this many times smaller than the largest is a trace, and no measure for the others.
LARGEST_RATIO = 1_000
DIGITS = 4


def sentence(
    words: Vocabulary, row: np.ndarray, centre: np.ndarray, weights: np.ndarray | None = None
) -> str:
    """For example "mud costs at least 2 actions".

    The signs of `centre` say which features are thought to pay. With the true `weights`, nothing is said
    to cost or to pay unless it does.
    """
    row = np.asarray(row, dtype=float)
    used, sizes = np.flatnonzero(row), _sizes(words, row, weights)
    if not words.is_terse or any(words.terms[feature].unit for feature in used):
        # The clearest subject is the smallest amount that is no effort: "1 spill costs at most 6 moves".
        used = np.array(sorted(used, key=lambda feature: (words.terms[feature].is_effort, sizes[feature])))
    rising, signs = row[used] > 0, np.sign(np.asarray(centre if weights is None else weights)[used])

    def amounts(marks: np.ndarray) -> Amounts:
        return [(float(sizes[i]), words.terms[i]) for i in used[marks]]

    pays = signs > 0
    # With such signs the constraint always holds, or never, so it states no rate between sizes.
    no_rate = (rising == pays).all() or (rising != pays).all()
    worthless = weights is not None and not signs.all()
    if (no_rate or worthless) and (rising.all() or not rising.any()):
        tied = weights is not None and bool(touches(row, weights))
        return _sign(words, amounts(rising == rising[0]), bool(rising[0]), tied)
    if no_rate or worthless:
        return f"{_says(words, amounts(rising), 'earn')} at least as much as {_phrase(amounts(~rising))}"
    # Each feature has the first one's sign or not, and stands on its side of the inequality or opposite.
    alike, opposite = pays == pays[0], (rising == pays) != (rising[0] == pays[0])
    verb, other_verb = ("pay", "cost") if pays[0] else ("cost", "pay")
    bounds = [_phrase(some)] if (some := amounts(alike & opposite)) else []
    if some := amounts(~alike & opposite):
        bounds.append(f"what {_says(words, some, other_verb)}")
    less = f", less what {_says(words, some, other_verb)}" if (some := amounts(~alike & ~opposite)) else ""
    limit = "at least" if rising[0] == pays[0] else "at most"
    return f"{_says(words, amounts(alike & ~opposite), verb, True)} {limit} {' plus '.join(bounds)}{less}"


def point(words: Vocabulary, row: np.ndarray, weights: np.ndarray) -> str:
    """What a constraint says of the robot, as a whole sentence. Features of weight 0 play no part in it."""
    row = np.asarray(row, dtype=float)
    idle = [words.terms[feature] for feature in np.flatnonzero((row != 0) & (weights == 0))]
    live = np.where(weights == 0, 0, row)
    if not live.any():
        return indifference(idle)
    live = tidy(live[None])[0]
    if ((live > 0) == (weights > 0))[live != 0].all():
        # Every feature speaks for the robot's route, so there is no rate to state.
        signs = (sentence(words, np.sign(live) * axis, weights) for axis in np.eye(len(row))[live != 0])
        return english.paragraph(f"To the robot, {english.listed(signs)}.", indifference(idle))
    return english.paragraph(f"To the robot, {sentence(words, live, weights, weights)}.", indifference(idle))


def indifference(terms: Sequence[Term]) -> str:
    return (
        f"The robot does not care about {english.listed((t.in_general for t in terms), 'or')}."
        if terms
        else ""
    )


def topic(words: Vocabulary, row: np.ndarray) -> str:
    """For example "patches of mud against steps". It holds no number, so it is safe before any teaching."""
    first, *others = (words.terms[feature].in_general for feature in np.flatnonzero(row))
    return f"{first} against {english.listed(others)}" if others else f"whether to seek or avoid {first}"


def why_blind(direction: np.ndarray, features: list[str]) -> str:
    """Why no demonstration can tell weights apart along this direction."""
    names = [features[feature] for feature in np.flatnonzero(direction)]
    if len(names) == 1:
        return f"{names[0]} never differs between two routes from one start, so its weight cannot be taught"
    return f"{english.listed(names)} always change in step, so only their joint weight can be taught"


def _sizes(words: Vocabulary, row: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Whole counts stay whole. Any other row is scaled so that one of its amounts reads 1."""
    sizes, used = np.abs(row), np.flatnonzero(row)
    exact = sizes[used[0]] <= MOST_COUNTED or (words.spec["discount"] == 1 and not words.has_chance)
    if (row == np.round(row)).all() and exact and not any(words.terms[i].unit for i in used):
        return sizes
    per_count = np.array([term.per_count for term in words.terms])
    shown = sizes * per_count

    def claim_to_be_one(feature: int) -> tuple[bool, bool, bool, float]:
        term, is_trace = words.terms[feature], shown[feature] < shown.max() / LARGEST_RATIO
        return is_trace, bool(term.unit), bool(term.unit) and term.is_effort, shown[feature]

    shown /= shown[min(used.tolist(), key=claim_to_be_one)]
    leaning = np.zeros(len(row)) if weights is None else row * weights
    shown[used] = [_rounded(shown[i], leaning[i], DIGITS - (not words.is_terse)) for i in used]
    return shown / per_count


def _rounded(amount: float, leaning: float, digits: int) -> float:
    """Rounded up if `leaning` is positive and down if negative, which keeps the sentence true."""
    way = ROUND_CEILING if leaning > 0 else ROUND_FLOOR if leaning < 0 else ROUND_HALF_EVEN
    return float(Context(digits, way).create_decimal(f"{amount:.10g}"))


def _sign(words: Vocabulary, amounts: Amounts, pays: bool, tied: bool) -> str:
    verdict = ("no cost" if pays else "no reward") if tied else "a reward" if pays else "a cost"
    if len(amounts) > 1:
        return f"{_phrase(amounts)} together are {verdict}"
    term = amounts[0][1]
    return f"{'' if term.unit or words.is_terse else 'each '}{term.singular} is {verdict}"


def _phrase(amounts: Amounts) -> str:
    return english.listed(term.amount(count, digits=DIGITS) for count, term in amounts)


def _says(words: Vocabulary, amounts: Amounts, verb: str, opening: bool = False) -> str:
    """The amounts as a subject with their verb. A terse sentence does not open with "1"."""
    if len(amounts) > 1:
        return f"{_phrase(amounts)} together {verb}"
    count, term = amounts[0]
    if count == 1 and opening and words.is_terse and not term.unit:
        return f"{term.singular} {verb}s"
    return f"{_phrase(amounts)} {verb}{'s' * (count == 1 or bool(term.unit))}"
