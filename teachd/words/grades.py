"""What a learner is told about an answer."""

from teachd.words import english

RISKY = "Your route risks getting stuck where the task can never be finished, which the robot never does."
ALWAYS = "That is if you chose the same each time chance brought you there."


def right(slips: int) -> str:
    if slips:
        return f"Your route is as good as the robot's, apart from {_wasted(slips)}."
    return "To the robot, no route is better than yours."


def wrong(reason: str, slips: int, averaged: bool = False) -> str:
    return english.paragraph(
        reason, ALWAYS if averaged else "", f"You also made {_wasted(slips)}." if slips else ""
    )


def unfinished(moves: int) -> str:
    stop = f"stops after {english.times(moves, 'move')}" if moves else "has no moves"
    return f"Your route {stop}, and the task is not finished yet."


def impossible(index: int, ended: bool) -> str:
    return (
        f"Move {index + 1} {'comes after the task has ended' if ended else 'cannot be made at that point'}."
    )


def _wasted(slips: int) -> str:
    return f"{english.times(slips, 'move')} that led nowhere"
