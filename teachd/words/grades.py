"""What a learner is told about an answer."""

from teachd.words import english
from teachd.words.comparison import Course
from teachd.words.explanations import Explainer

RIGHT = "Right: to the robot, no route is better than yours."
RISKY = "Your route risks getting stuck where the task can never be finished. The robot would not."


def unfinished(answer: Course) -> str:
    stop = f"stops after {english.times(len(answer.actions), 'move')}" if answer.actions else "has no moves"
    return f"Your route {stop}, and the task is not finished yet."


def impossible(index: int, ended: bool) -> str:
    why = "comes after the task has ended" if ended else "cannot be made at that point"
    return f"Move {index + 1} {why}."


def wasted(slips: int) -> str:
    return f"{english.times(slips, 'move')} that led nowhere"


def only_slips(slips: int) -> str:
    return f"Your route is the robot's own choice, apart from {wasted(slips)}."


def mistake(explainer: Explainer, answer: Course, slips: int) -> str:
    """`answer` is the route without its slips."""
    return english.paragraph(explainer.mistake(answer), f"You also made {wasted(slips)}." if slips else "")
