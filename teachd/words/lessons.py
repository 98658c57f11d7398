"""What a lesson says around its demonstrations and tests."""

from collections.abc import Iterable

import numpy as np

from teachd.words import english
from teachd.words.constraints import topic
from teachd.words.vocabulary import Vocabulary

CUES = {
    "show": "Watch what the robot does, and what it passes up.",
    "ask": "Your turn: make the moves that the robot would make.",
    "feedback": "The robot would go another way. Watch it make that kind of choice.",
    "finished": "The lesson is over.",
}
REVIEW = "Here is a choice that you have met before. Watch what the robot passes up."


def cue(kind: str, review: bool = False) -> str:
    """The line that heads a step."""
    return REVIEW if review and kind == "show" else CUES[kind]


def outcome(words: Vocabulary, right: int, asked: int, mastered: bool, missing: Iterable[np.ndarray]) -> str:
    """The closing lines. `missing` holds the constraints that the learner still lacks."""
    score = f"You got {right} of {english.times(asked, 'test')} right." if asked else ""
    if mastered and not asked:
        return "There is no score, because there is no trade-off here to test."
    if mastered:
        return english.paragraph(score, "You have learned how the robot decides.")
    topics = "; ".join(dict.fromkeys(topic(words, row) for row in missing))
    return english.paragraph(score, f"Still to learn: {topics}." if topics else "There is more to learn.")
