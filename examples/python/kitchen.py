"""A robot serves soup. It can hurry, at the price of a spill or of a tray that must then be washed."""

from typing import NamedTuple

import teachd


class Kitchen(NamedTuple):
    metres: int  # to the table
    tray: str  # "no tray", "tray on the shelf" or "tray in hand"
    soup: str = "in the pot"


def actions(kitchen):
    if kitchen.soup == "in the pot":
        return ["fill a bowl"] + ["take the tray"] * (kitchen.tray == "tray on the shelf")
    return ["walk to the table", "hurry to the table"] if kitchen.soup == "in a bowl" else []


def step(kitchen, action):
    if action == "take the tray":
        return kitchen._replace(tray="tray in hand"), {"dirty tray": 1}
    if action == "fill a bowl":
        return kitchen._replace(soup="in a bowl"), {"second": 2}
    served = kitchen._replace(soup="served")
    if action == "walk to the table":
        return served, {"second": 2 * kitchen.metres}
    return served, {"second": kitchen.metres, "spill": kitchen.tray != "tray in hand"}


domain = teachd.Domain.from_simulator(
    [Kitchen(metres, tray) for metres in range(1, 9) for tray in ("no tray", "tray on the shelf")],
    actions,
    step,
    weights={"spill": -5.5, "dirty tray": -2.5, "second": -1},
    prior=[{"second": -1}],
    name=lambda kitchen: f"soup {kitchen.soup}, {kitchen.tray}, table {kitchen.metres} m away",
    aim="Bring a bowl of soup to the table.",
    wording={"spill": {"when": "when the robot hurries without the tray"}},
)

if __name__ == "__main__":
    for shown in domain.curriculum():
        print(shown.demonstration.explanation)
