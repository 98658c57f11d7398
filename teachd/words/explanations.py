"""Why one route is better than another, for someone who has never heard of weights."""

from typing import NamedTuple

import numpy as np

from teachd import tolerances
from teachd.words import english
from teachd.words.comparison import Course, Trade, basis, trade
from teachd.words.constraints import indifference
from teachd.words.english import listed, paragraph
from teachd.words.vocabulary import Vocabulary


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
        if other.endless:
            return paragraph(fork, f"The robot did not go round for ever: {self._round(other)}.")
        ours = self._trade(self.best, other)
        if self._tied(other):
            return paragraph(fork, self._equal(ours, "The robot could as well have gone the other way."))
        if ours.prices and ours.gains:
            said = f"The robot chose to {_exchange(ours)}."
        elif ours.gains:
            said = f"The robot chose to {_noted(listed(ours.gains), ours)}, and gave up nothing for it."
        else:
            said = "The robot's route is the better one."
        return paragraph(fork, said, indifference(ours.idle))

    def expectation(self, other: Course) -> str:
        """For a counterfactual: why the robot did not take that route."""
        if other.endless:
            return f"The robot could go round like this for ever, but {self._round(other)}."
        theirs = self._trade(other, self.best)
        if self._tied(other):
            return self._equal(theirs, "The robot could as well have gone this way.")
        return self._rejected(theirs, "You might have expected the robot to", "This way the robot would")

    def repeated_mistake(self, other: Course) -> str:
        """For the counterfactual that makes a learner's mistake again, in another scenario."""
        if other.endless or self._tied(other):
            return self.expectation(other)
        theirs = self._trade(other, self.best)
        return self._rejected(theirs, "Going by your answer, you would", "Going by your answer, you would")

    def mistake(self, answer: Course) -> str:
        """For a learner's own route that is worse than the robot's."""
        if answer.endless:
            return f"Your route goes round for ever, but {self._round(answer)}."
        ours, theirs = self._trade(self.best, answer), self._trade(answer, self.best)
        instead = f"It would rather {listed(ours.prices)}." if ours.prices and ours.gains else ""
        verdict = self._rejected(theirs._replace(idle=[]), "You chose to", "Beside the robot, you")
        return paragraph(
            self._fork(answer, "the robot would choose"), verdict, instead, indifference(theirs.idle)
        )

    def implausibility(self, other: Course) -> tuple[bool, bool, bool, bool, int]:
        """Sorts first the routes that a person might expect: sensible, and with one clear difference."""
        theirs = self._trade(other, self.best)
        return other.endless, other.idles, self._tied(other), not theirs.gains, theirs.features

    def _trade(self, ours: Course, theirs: Course) -> Trade:
        return trade(self.words, self.weights, ours, theirs)

    def _tied(self, other: Course) -> bool:
        scale = (np.abs(self.best.counts) + np.abs(other.counts)) @ np.abs(self.weights)
        return bool(abs((self.best.counts - other.counts) @ self.weights) <= tolerances.GRADE * scale)

    def _equal(self, either: Trade, opening: str) -> str:
        even = f"To it, it is just worth it to {_exchange(either)}." if either.gains and either.prices else ""
        return paragraph(opening, even, indifference(either.idle))

    def _rejected(self, theirs: Trade, tempted: str, wasteful: str) -> str:
        if theirs.gains and theirs.prices:
            said = f"{tempted} {_exchange(theirs)}. To the robot, that is not worth it."
        elif theirs.prices:
            said = f"{wasteful} {_noted(listed(theirs.prices), theirs)}, and get nothing for it."
        else:
            said = "The robot's route is the better one."
        return paragraph(said, indifference(theirs.idle))

    def _round(self, other: Course) -> str:
        lap = other.steps[other.loop_start :].sum(axis=0)
        if not lap.any():
            return "nothing is gained that way"
        worth = "which gains it nothing" if lap @ self.weights <= 0 else "and its own route is worth more"
        return f"each round comes to {amounts(self.words, lap)}, {worth}"

    def _fork(self, other: Course, chose: str) -> str:
        """On a map the picture shows where two routes part. In a table the words must."""
        if not self.words.kind.names_its_fork:
            return ""
        both = zip(self.best.states, other.states, self.best.actions, other.actions, strict=False)
        for step, (here, there, ours, theirs) in enumerate(both):
            if here != there:
                break
            if ours != theirs:
                ours, theirs = (english.quoted(self.words.kind.action(action)) for action in (ours, theirs))
                where = f"At move {step + 1}" if step else "At the start"
                return f"{where}, {chose} {ours} and not {theirs}."
        return ""


def _noted(phrase: str, one: Trade) -> str:
    return f"{phrase} ({one.basis})" if one.basis else phrase


def _exchange(one: Trade) -> str:
    joint = " to " if one.features == 2 else ", in order to "
    return _noted(f"{listed(one.prices)}{joint}{listed(one.gains)}", one)
