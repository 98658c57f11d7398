"""Like mistakes, counted. Three make a misconception, which stands until an answer shows it gone."""

from typing import NamedTuple

import numpy as np

from teachd.learners.choices import Choices

MISTAKES_IN_A_MISCONCEPTION = 3
# While a misconception stands, the model is at least this sure that the person holds it.
SURE = 0.9


class Habit(NamedTuple):
    """Like mistakes that no answer has disproved."""

    row: np.ndarray
    """The robot's counts less those of the latest."""
    times: int
    holders: np.ndarray
    """Marks the weights that make all of them or, if none do, the latest."""

    @property
    def is_misconception(self) -> bool:
        return self.times >= MISTAKES_IN_A_MISCONCEPTION


def alike(rows: np.ndarray, row: np.ndarray) -> np.ndarray:
    """Marks the mistakes that err as this one does: in no feature the other way, and in two the same way.

    A mistake in a single feature needs only that one.
    """
    agreement = np.sign(rows) * np.sign(row)
    needed = np.minimum(np.count_nonzero(rows, axis=-1), np.count_nonzero(row)).clip(1, 2)
    return (agreement >= 0).all(axis=-1) & (agreement.sum(axis=-1) >= needed)


def after_mistake(habits: tuple[Habit, ...], row: np.ndarray, weights: np.ndarray) -> tuple[Habit, ...]:
    """A mistake that none of the weights would make is an oversight, and forms no habit."""
    if not (holders := weights @ row < 0).any():
        return habits
    for place, habit in enumerate(habits):
        if alike(habit.row, row):
            common = holders & habit.holders
            repeated = Habit(row, habit.times + 1, common if common.any() else holders)
            return (*habits[:place], repeated, *habits[place + 1 :])
    return (*habits, Habit(row, 1, holders))


def after_right_answer(habits: tuple[Habit, ...], choices: Choices, weights: np.ndarray) -> tuple[Habit, ...]:
    """A habit is gone when a like mistake was on offer, and most who have the habit would have failed."""
    return tuple(
        habit
        for habit in habits
        if not alike(choices.missed[~choices.right], habit.row).any()
        or choices.passed_by(weights[habit.holders]).mean() > 0.5
    )


def upheld(chances: np.ndarray, habits: tuple[Habit, ...], fallback: np.ndarray) -> np.ndarray:
    """The chances (temperaments, weights), with each misconception as likely as it must be.

    `fallback` says how its holders are spread if demonstrations have left them no chance at all.
    """
    for habit in habits:
        if habit.is_misconception and (held := chances[:, habit.holders].sum()) < SURE:
            holding = (chances + 1e-12 * fallback) * habit.holders
            chances = SURE * holding / holding.sum() + (1 - SURE) * chances * ~habit.holders / (1 - held)
    return chances
