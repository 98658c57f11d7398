"""Why one route is better than another, for someone who has never heard of weights."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from teachd.belief.constraints import touches
from teachd.floor_plan import NOTICEABLE
from teachd.words import english
from teachd.words.comparison import Course, Trade, basis, change, trade
from teachd.words.constraints import indifference
from teachd.words.english import listed, paragraph
from teachd.words.vocabulary import Vocabulary

ONE_RUN = "one run of several that chance allows"
BARELY = "The two routes hardly differ, but the robot's is a trace better."


def amounts(words: Vocabulary, counts: np.ndarray) -> str:
    """For example "1 patch of mud and 7 steps"."""
    said = [term.amount(count) for term, count in zip(words.terms, counts.tolist(), strict=True) if count]
    return listed(said) or "nothing that counts"


def summary(words: Vocabulary, course: Course) -> str:
    """What a route collects."""
    if course.endless:
        return f"{amounts(words, course.steps.sum(axis=0))} so far, and it never ends"
    said, how = (
        amounts(words, course.steps.sum(axis=0) if course.whole else course.counts),
        basis(words, course),
    )
    return f"{said}, {how}" if how else said


def action_summary(words: Vocabulary, counts: np.ndarray, chancy: bool) -> str:
    """What one action collects. It is `chancy` if it may lead to several states."""
    averaged = counts.any() and (chancy or (words.has_chance and (counts % 1).any()))
    return amounts(words, counts) + ", on average" * bool(averaged)


class Explainer(NamedTuple):
    """Sentences about the robot's route, `best`, and another from the same start."""

    words: Vocabulary
    weights: np.ndarray
    best: Course

    def alone(self) -> str:
        return f"The robot's route comes to {summary(self.words, self.best)}. It has no better one here."

    def choice(self, other: Course) -> str:
        """For a demonstration: why the robot took its route and not the other."""
        fork = self._fork(other, "the robot chose")
        robot = "It" if fork else "The robot"
        if self._circles(other):
            return paragraph(fork, f"{robot} did not go round for ever: {self._round(other)}.")
        ours = self._trade(self.best, other)
        if self.is_tied(other):
            said = paragraph("Both routes are equally good to the robot.", _even(ours, "It chose to", "came"))
        elif ours.prices and ours.gains:
            said = f"{robot} chose to {_exchange(ours)}."
        elif ours.gains:
            said = f"{robot} chose to {_noted(_joined(ours.gains), ours)}, and lost nothing by it."
        else:
            said = BARELY
        return paragraph(fork, said, indifference(ours.idle))

    def expectation(self, other: Course) -> str:
        """For a counterfactual: why the robot did not take that route."""
        return self._refusal(other, "You might have expected the robot to", "This way the robot would")

    def repeated_mistake(self, other: Course) -> str:
        """For the counterfactual that makes a learner's mistake again, in another scenario."""
        return self._refusal(other, "Going by your answer, you would", "Going by your answer, you would")

    def mistake(self, answer: Course) -> str:
        """For a learner's own route that is worse than the robot's."""
        ours, theirs = self._trade(self.best, answer), self._trade(answer, self.best)
        return paragraph(
            self._fork(answer, "the robot would choose"),
            _not_worth_it(theirs, "You chose to", "Compared with the robot, you"),
            f"It would rather {_joined(ours.prices)}." if ours.prices and ours.gains else "",
            indifference(theirs.idle),
        )

    def implausibility(self, other: Course) -> tuple[bool, bool, bool, bool, int]:
        """Sorts first the routes that a person might expect: sensible, and with one clear difference."""
        theirs = self._trade(other, self.best)
        faint = self._faint(other)
        return not self.is_plausible(other), faint, self.is_tied(other), not theirs.gains, theirs.features

    def _faint(self, other: Course) -> bool:
        """On a floor plan: the two routes differ by centimetres, and look the same."""
        in_metres = np.isin(self.words.spec["features"], list(self.words.kind.features_in_metres()))
        gaps = np.abs(change(self.best, other))
        return bool(in_metres.any()) and not (gaps > NOTICEABLE * in_metres).any()

    def is_plausible(self, other: Course) -> bool:
        """Where the robot's own route goes round for ever, another that does so is nothing strange."""
        return not (other.idles or other.endless) or (other.endless and self.best.endless)

    def is_tied(self, other: Course) -> bool:
        """Whether the route earns as much as the robot's. A loop that is free still never gets to the end."""
        return not self._circles(other) and bool(touches(change(self.best, other), self.weights))

    def _refusal(self, other: Course, tempted: str, wasteful: str) -> str:
        if self._circles(other):
            return f"The robot could go round like this for ever, but {self._round(other)}."
        theirs = self._trade(other, self.best)
        if self.is_tied(other):
            said = paragraph("This route is just as good to the robot.", _even(theirs, "It would", "come"))
        else:
            said = _not_worth_it(theirs, tempted, wasteful)
        return paragraph(said, indifference(theirs.idle))

    def _trade(self, ours: Course, theirs: Course) -> Trade:
        return trade(self.words, self.weights, ours, theirs)

    def _circles(self, other: Course) -> bool:
        """Without a discount an endless route has no total to compare, so only one round can be judged."""
        return other.endless and self.words.spec["discount"] == 1

    def _round(self, other: Course) -> str:
        lap = other.steps[other.loop_start :].sum(axis=0)
        if not (lap * self.weights).any():
            return "nothing is gained that way"
        if (lap * self.weights <= 0).all():
            return f"each round would only add {amounts(self.words, lap)}"
        return f"a round of {amounts(self.words, lap)} gains it nothing on balance"

    def _fork(self, other: Course, chose: str) -> str:
        """On a map the picture shows where two routes part. In a table the words must."""
        both = zip(self.best.states, other.states, self.best.actions, other.actions, strict=False)
        for step, (here, there, *actions) in enumerate(both if self.words.kind.names_its_fork else ()):
            if here != there:
                break
            if actions[0] != actions[1]:
                ours, theirs = (english.quoted(self.words.kind.action(action)) for action in actions)
                return (
                    f"{f'At move {step + 1}' if step else 'At the start'}, {chose} {ours} and not {theirs}."
                )
        return ""


def _not_worth_it(theirs: Trade, tempted: str, wasteful: str) -> str:
    if theirs.gains and theirs.prices:
        return f"{tempted} {_exchange(theirs)}. To the robot, that is not worth it."
    if theirs.prices:
        return f"{wasteful} {_noted(_joined(theirs.prices), theirs)}, and get nothing for it."
    return BARELY


def _even(one: Trade, opening: str, come: str) -> str:
    return f"{opening} {_exchange(one)}, and {come} out even." if one.gains and one.prices else ""


def _joined(phrases: list[str]) -> str:
    """A verb that would stand twice in a row stands once: "save 2 steps and 1 turn"."""
    groups = [
        verb + listed(phrase.removeprefix(verb) for phrase in some) for verb, some in groupby(phrases, _verb)
    ]
    return listed(groups) if len(groups) == len(phrases) else ", and ".join(groups)


def _verb(phrase: str) -> str:
    """The words before the amount."""
    return found[0] if (found := re.match(r"\D+(?=[\d.,]+ )", phrase)) else ""


def _noted(phrase: str, one: Trade) -> str:
    return f"{phrase} ({one.basis})" if one.basis else phrase


def _exchange(one: Trade) -> str:
    joint = " to " if one.features == 2 else ", in order to "
    return _noted(f"{_joined(one.prices)}{joint}{_joined(one.gains)}", one)
