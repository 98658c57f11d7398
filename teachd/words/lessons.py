"""What a lesson says around its demonstrations and tests."""

from collections.abc import Iterable

import numpy as np

from teachd.words import english
from teachd.words.constraints import sentence, topic
from teachd.words.vocabulary import Vocabulary

CUES = {
    "show": "Watch what the robot does, and what it passes up.",
    "ask": "Your turn: make the moves that the robot would make.",
    "feedback": "The robot would go another way. Here is a simpler case of the same choice.",
    "finished": "The lesson is over.",
}
REVIEW = "Here is a choice that you have met before. Watch what the robot passes up."
# The least chance of having a trade-off that each verdict stands for.
VERDICTS = [(0.8, "Learned"), (0.5, "Partly learned"), (0.0, "Not learned yet")]


def cue(kind: str, review: bool = False) -> str:
    """The line that heads a step."""
    return REVIEW if review and kind == "show" else CUES[kind]


def mastery(words: Vocabulary, row: np.ndarray, centre: np.ndarray, chance: float) -> str:
    """For example "Learned: 1 patch of mud costs at least 2 steps."."""
    verdict = next(verdict for least, verdict in VERDICTS if chance >= least)
    return f"{verdict}: {sentence(words, row, centre)}."


def outcome(words: Vocabulary, right: int, asked: int, mastered: bool, missing: Iterable[np.ndarray]) -> str:
    """The closing lines. `missing` holds the constraints that the learner still lacks."""
    score = f"You got {right} of {english.times(asked, 'test')} right." if asked else ""
    if mastered:
        return english.paragraph(score, "You have learned how the robot decides.")
    topics = "; ".join(dict.fromkeys(topic(words, row) for row in missing))
    return english.paragraph(score, f"Still to learn: {topics}." if topics else "There is more to learn.")
