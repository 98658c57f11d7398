"""Giving up, and the three games of Lee, Admoni and Simmons (2021) as grids."""

import json
import runpy
from pathlib import Path

import pytest

from teachd.documents import read_document
from tests import oracle
from tests.calls import best_actions, call, refusal
from tests.reference import reference_file

EXAMPLES = Path(__file__).parents[3] / "examples" / "games_2021"
GAMES = ["delivery", "two_goal", "skateboard"]


def errand(row, **grid):
    legend = {"S": {"start": True}, "G": {"goal": True, "enter": {"prize": 1}}}
    return {
        "features": ["prize", "fine", "step"],
        "weights": [3.5, -1, -1],
        "grid": {"map": [row], "legend": legend, "step": {"step": 1}, "exit": {}} | grid,
    }


@pytest.mark.parametrize(
    ("row", "fine", "actions"),
    [("S..G", 0, ["right"] * 3), ("S...G", 0, ["exit"]), ("S...G", 1, ["right"] * 4), ("S#G", 9, ["exit"])],
)
def test_the_robot_gives_up_when_that_earns_more(row, fine, actions):
    assert best_actions(errand(row, exit={"fine": fine}), {}) == actions


def test_giving_up_ends_the_episode_where_the_agent_stands():
    answers = [{"scenario": {}, "actions": ["right", "exit", *more]} for more in ([], ["right"])]
    ended, too_long = call("tests/grade", errand("S..G", exit={"fine": 2}), answers=answers)["answers"]
    assert ended["answer"]["states"] == ["0,0", "1,0", "1,0 exited"]
    assert ended["answer"]["frames"][-1]["agent"] == [1, 0]
    assert (ended["answer"]["feature_counts"], ended["regret"]) == ([0, 2, 1], 3.5)
    assert too_long["status"] == "impossible"


def test_giving_up_does_not_slip():
    table = call("scenarios/transitions", errand("S.G", slip=0.5), scenario={})
    assert {row["probability"] for row in table["transitions"] if row["action"] == "exit"} == {1}


def test_a_delivery_counts_once_however_often_it_is_repeated():
    items = {name: {"at": [x, 0], "deliver": True, "delivered": {"fine": 1}} for x, name in enumerate("ab")}
    domain = errand("S.G", items=items, legend={"S": {"start": True}, "G": {"goal": True}})
    table = call("scenarios/transitions", domain, scenario={"agent": [1, 0]})
    assert oracle.play(table, ["pickup", "right", "dropoff", "pickup", "dropoff"])[1][1] == 1


def test_idle_handling_can_be_taken_off_offer():
    domain = errand("S.G", items={"box": {"at": [0, 0], "carry": True}}, idle_handling="unavailable")
    rows = call("scenarios/transitions", domain, scenario={})["transitions"]
    offered = {(row["state"], row["action"]) for row in rows if row["action"] in ("pickup", "dropoff")}
    assert {("0,0 box@0,0", "pickup"), ("0,0 box@agent", "dropoff")} <= offered
    assert not {("0,0 box@0,0", "dropoff"), ("1,0 box@0,0", "pickup")} & offered


def test_an_exit_counts_only_features():
    assert refusal("domains/describe", errand("SG", exit={"fien": 1})).startswith("/domain/grid/exit/fien")


@pytest.mark.parametrize("game", GAMES)
def test_each_game_can_be_taught(game):
    curriculum = call("curricula", read_document(EXAMPLES / f"{game}.yaml"))
    assert curriculum["complete"]
    assert curriculum["unteachable"] == []


def as_scenario(scene):
    """The study counts cells from 1, with y up."""
    layout, start = scene["layout"], scene["start"]
    rows = [["."] * layout["width"] for _ in range(layout["height"])]

    def cell(place):
        return [place[0] - 1, layout["height"] - place[1]]

    painted = [("#", place) for place in layout["walls"]] + [("m", place) for place in layout.get("mud", [])]
    painted += [("G", layout[name]) for name in ("destination", "goal") if name in layout]
    for symbol, place in [*painted, *zip("AB", layout.get("goals", []), strict=False)]:
        x, y = cell(place)
        rows[y][x] = symbol
    items = {name: cell(start[name]) for name in ("package", "board") if name in start}
    held = start.get("carrying") or start.get("riding")
    return {
        "map": ["".join(row) for row in rows],
        "agent": cell(start["agent"]),
        "items": {} if held else items,
        "carrying": list(items) if held else [],
    }


@pytest.mark.parametrize("game", GAMES)
def test_the_grids_agree_with_the_study_on_every_answer_and_demonstration(game):
    data, name = json.loads(reference_file("people-2021.json").read_text()), f"{game}_2021"
    scenes = data["games"][name]["demonstrations"] | data["games"][name]["tests"]
    played = [
        {"test": key, "optimal": True} | one for key, one in data["games"][name]["demonstrations"].items()
    ]
    blocks = [block for person in data["people"] for block in person["blocks"] if block["game"] == name]
    played += [answer for block in blocks for answer in block["answers"]]

    def graded(domain, scenarios):
        answers = [{"scenario": scenarios[one["test"]], "actions": one["actions"]} for one in played]
        grades = call("tests/grade", domain, answers=answers)["answers"]
        return [(one["optimal"], one["status"], one["answer"]["feature_counts"]) for one in grades]

    grid = read_document(EXAMPLES / f"{game}.yaml")
    ours = graded(grid, {key: as_scenario(scene) for key, scene in scenes.items()})
    assert [optimal for optimal, *_ in ours] == [one["optimal"] for one in played]
    assert ours == graded(*runpy.run_path(str(reference_file("people_2021.py")))["game"](data, name))
