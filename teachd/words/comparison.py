"""What one route gets and gives up beside another, in phrases that follow "chose to"."""

from typing import NamedTuple

import numpy as np

from teachd.words import english
from teachd.words.vocabulary import Term, Vocabulary

# Counts that come from a solve under chance are good to about this share.
NOISE = 1e-11
# A gain or a price below this share of the largest one goes unsaid, if nobody could count it anyway.
TRACE = 0.02


class Course(NamedTuple):
    """A route, with all that its words depend on."""

    states: list[str]
    actions: list[str]
    steps: np.ndarray
    """(actions, features) what each action counts."""
    counts: np.ndarray
    """As in `feature_counts`: expected and discounted."""
    whole: bool = True
    """`counts` comes from these steps alone: chance plays no part, and nothing follows the last step."""
    loop_start: int | None = None
    idles: bool = False
    """It stays in place or comes back to a state by choice."""

    @property
    def endless(self) -> bool:
        return self.loop_start is not None


class Trade(NamedTuple):
    gains: list[str]
    prices: list[str]
    idle: list[Term]
    """Features in which the routes differ, and whose weight is 0."""
    basis: str
    """How the amounts differ from what can be counted on the routes, as in "on average". Often empty."""

    @property
    def features(self) -> int:
        return len(self.gains) + len(self.prices)


def basis(words: Vocabulary, *courses: Course) -> str:
    if all(course.whole for course in courses):
        # An action's outcomes may differ in their counts alone, and its step then holds their mean.
        fractional = any((course.steps % 1).any() for course in courses)
        return "on average" if fractional and words.has_chance else ""
    notes = ["on average"] * words.has_chance + ["with later ones counting less"] * (
        words.spec["discount"] < 1
    )
    return " and ".join(notes)


def change(ours: Course, theirs: Course) -> np.ndarray:
    """The first route's counts less the second's, without rounding noise."""
    gap = ours.counts - theirs.counts
    return gap * (np.abs(gap) > NOISE * (np.abs(ours.counts) + np.abs(theirs.counts)))


def trade(words: Vocabulary, weights: np.ndarray, ours: Course, theirs: Course) -> Trade:
    """The first route's gains and prices, by the signs of the weights."""
    gains, prices, idle, gaps = list[str](), list[str](), [], change(ours, theirs)
    has_amounts = False
    for feature in np.flatnonzero(gaps if ours.whole and theirs.whole else _beyond_traces(gaps, weights)):
        term, pays, more = words.terms[feature], weights[feature] > 0, gaps[feature] > 0
        if weights[feature] == 0:
            idle.append(term)
            continue
        perhaps = term.is_event(pays) and any((one.steps[:, feature] % 1).any() for one in (ours, theirs))
        if ours.whole and theirs.whole and not perhaps:
            phrase = _as_seen(term, pays, more, ours.steps[:, feature], theirs.steps[:, feature])
        else:
            phrase = _as_expected(words, term, pays, ours.counts[feature], theirs.counts[feature])
        (gains if more == pays else prices).append(phrase)
        has_amounts |= not term.is_event(pays)
    return Trade(gains, prices, idle, basis(words, ours, theirs) if has_amounts else "")


def _beyond_traces(gaps: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Marks the differences worth a mention. Chance leaves a trace of nearly every feature in a route."""
    worth = gaps * weights
    largest = np.where(worth > 0, worth.max(), -worth.min()) * (worth != 0)
    return (gaps != 0) & (np.abs(worth) >= TRACE * largest)


def _phrase(term: Term, pays: bool, ours: float, theirs: float) -> str:
    more, less = term.phrases(pays)
    return (
        term.fill(more, ours - theirs, more=bool(theirs > 0))
        if ours > theirs
        else term.fill(less, theirs - ours)
    )


def _as_seen(term: Term, pays: bool, more: bool, ours: np.ndarray, theirs: np.ndarray) -> str:
    """Amounts that can be counted on the two routes. Under a discount they may differ only in timing."""
    gap = ours.sum() - theirs.sum()
    if (gap > 0) == more and abs(gap) > NOISE * np.abs(ours).sum():
        return _phrase(term, pays, ours.sum(), theirs.sum())
    shifts = set()
    if np.count_nonzero(ours) == np.count_nonzero(theirs):
        shifts = set(np.abs(np.flatnonzero(ours) - np.flatnonzero(theirs)).tolist())
    by = f" {english.times(shifts.pop(), 'move')}" if len(shifts) == 1 and 0 not in shifts else ""
    sooner = more == (ours.sum() > 0)
    return f"{term.fill(term.phrases(pays).more, ours.sum())}{by} {'sooner' if sooner else 'later'}"


def _as_expected(words: Vocabulary, term: Term, pays: bool, ours: float, theirs: float) -> str:
    """Amounts that are averaged or discounted."""
    event, discounted = term.phrases(pays).more, words.spec["discount"] < 1
    if not term.is_event(pays) or not (words.has_chance or (discounted and ours and theirs)):
        return _phrase(term, pays, ours, theirs)
    odds = [f"{chance:.0%}" for chance in (abs(ours), abs(theirs))]
    if not discounted and max(ours, theirs) <= 1 + NOISE and odds[0] != odds[1]:
        return f"{event} {odds[0]} of the time instead of {odds[1]}"
    ways = [("more often", "less often")] * words.has_chance + [("sooner", "later")] * discounted
    return f"{event} {' or '.join(way[int(ours < theirs)] for way in ways)}"
