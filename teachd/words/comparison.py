"""What one route gets and gives up beside another, in phrases that follow "chose to"."""

from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.words import english
from teachd.words.vocabulary import Term, Vocabulary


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


def trade(words: Vocabulary, weights: np.ndarray, ours: Course, theirs: Course) -> Trade:
    """The first route's gains and prices, by the signs of the weights."""
    change = ours.counts - theirs.counts
    noise = tolerances.COUNT_RESOLUTION * (np.abs(ours.counts) + np.abs(theirs.counts))
    found = Trade([], [], [], basis(words, ours, theirs))
    for feature in np.flatnonzero(np.abs(change) > noise):
        term, pays, more = words.terms[feature], weights[feature] > 0, change[feature] > 0
        if weights[feature] == 0:
            found.idle.append(term)
        elif ours.whole and theirs.whole:
            phrase = _as_seen(term, pays, more, ours.steps[:, feature], theirs.steps[:, feature])
            (found.gains if more == pays else found.prices).append(phrase)
        else:
            phrase = _as_expected(words, term, pays, change[feature], theirs.counts[feature])
            (found.gains if more == pays else found.prices).append(phrase)
    return found


def _phrase(term: Term, pays: bool, change: float, theirs: float) -> str:
    more, less = term.phrases(pays)
    return term.fill(more, change, more=theirs > 0) if change > 0 else term.fill(less, -change)


def _as_seen(term: Term, pays: bool, more: bool, ours: np.ndarray, theirs: np.ndarray) -> str:
    """Amounts that can be counted on the two routes. Under a discount they may differ only in timing."""
    change = ours.sum() - theirs.sum()
    if (change > 0) == more and abs(change) > tolerances.COUNT_RESOLUTION * np.abs(ours).sum():
        return _phrase(term, pays, change, theirs.sum())
    shifts = set()
    if np.count_nonzero(ours) == np.count_nonzero(theirs):
        shifts = set(np.abs(np.flatnonzero(ours) - np.flatnonzero(theirs)).tolist())
    by = f" {english.times(shifts.pop(), 'move')}" if len(shifts) == 1 else ""
    sooner = more == (ours.sum() > 0)
    return f"{term.fill(term.phrases(pays).more, ours.sum())}{by} {'sooner' if sooner else 'later'}"


def _as_expected(words: Vocabulary, term: Term, pays: bool, change: float, theirs: float) -> str:
    event = term.phrases(pays).more
    if "{}" in event:
        return _phrase(term, pays, change, theirs)
    # A phrase with no amount names an event, such as "reach the goal".
    ways = [("more often", "less often")] * words.has_chance
    ways += [("sooner", "later")] * (words.spec["discount"] < 1)
    return f"{event} {' or '.join(way[int(change < 0)] for way in ways)}".strip()
