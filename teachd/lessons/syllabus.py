"""What a lesson is about and the scenes that it may use. It is the same for every history."""

from dataclasses import dataclass

import numpy as np

from teachd.learners.impression import Impression
from teachd.lessons.shortlist import shortlist
from teachd.lessons.trade_offs import TradeOffs, guesses_at, trade_offs_in
from teachd.teaching.candidates import Candidates

# A trade-off has been taught once this share of its doubters is refuted.
TAUGHT = 0.97
# A test needs a trade-off if it stops nearly as many of the doubters as the best test of it does.
NEEDED = 0.9
# The bar comes down, to this at the lowest, until several tests pass it. One may be spent as a demonstration.
NEEDED_AT_LEAST, SEVERAL = 0.7, 4


@dataclass(frozen=True)
class Syllabus:
    places: np.ndarray
    """The shortlist, among the robot's candidates."""
    trade_offs: TradeOffs
    refutes: np.ndarray
    """(scenes, trade-offs, doubters) what each scene does as a demonstration."""
    breadth: np.ndarray
    """(scenes,) the share of all guesses at the weights that each rules out."""
    failing: np.ndarray
    """(scenes, trade-offs) the share of doubters that each scene stops as a test."""
    bar: np.ndarray
    """(trade-offs,) the share that a test must stop for a right answer to confirm the trade-off."""


def syllabus_of(candidates: Candidates, impression: Impression, belief: np.ndarray) -> Syllabus:
    """For learners who start with these constraints."""
    return candidates.robot.cache.get(_syllabus, candidates, impression, belief)


def _syllabus(candidates: Candidates, impression: Impression, belief: np.ndarray) -> Syllabus:
    robot, guesses = candidates.robot, guesses_at(candidates.robot.weights, belief)
    places = shortlist(candidates.clearest(), guesses)
    scenes = impression.of_scenes(robot, robot.candidates[places]).choices
    showable = [one for one, allowed in zip(scenes, candidates.showable[places], strict=True) if allowed]
    trade_offs = trade_offs_in(showable, robot.weights, guesses)
    shape = (len(scenes), *trade_offs.doubters.shape[:2])
    refutes = np.array([trade_offs.refuted(one, 0) for one in scenes], dtype=bool).reshape(shape)
    failing = np.array([trade_offs.failing(one) for one in scenes]).reshape(shape[:2])
    ranked = -np.sort(
        -np.vstack([failing[candidates.askable[places]], np.zeros((SEVERAL, shape[1]))]), axis=0
    )
    bar = ranked[SEVERAL - 1].clip(NEEDED_AT_LEAST * ranked[0], NEEDED * ranked[0])
    breadth = np.array([(one.missed @ guesses.T < 0).any(axis=0).mean() for one in scenes])
    return Syllabus(places, trade_offs, refutes, breadth, failing, bar.clip(0.1))
