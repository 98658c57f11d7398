"""Domains beyond the presets: tables in each of their looks, and the grid's further actions."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests import shelf
from tests.live import ROOT, TEACHD
from tests.playground.steps import go, kept, teaching
from tests.playground.visitor import both_widths


def row(state, action, next_state, features, probability=1):
    return {
        "state": state,
        "action": action,
        "next_state": next_state,
        "features": features,
        "probability": probability,
    }


WARD = {
    "name": "ward",
    "terminals": ["lab"],
    "starts": ["pharmacy"],
    "transitions": [
        row("pharmacy", "call the lift", "lobby", [0, 1]),
        row("pharmacy", "take the stairs", "lab", [0, 6]),
        row("lobby", "wait", "lobby", [1, 1], 0.5),
        row("lobby", "wait", "lab", [0, 1], 0.5),
    ],
}
HOSPITAL = {"features": ["delay", "minute"], "weights": [-2, -1], "tabular": {"instances": [WARD]}}


@both_widths
def test_a_table_is_taught_as_lists_of_steps_and_answered_from_a_menu(visit, phone):
    visitor = teaching(visit, HOSPITAL, "Lesson", phone=phone, refusals=[422])
    visitor.look("table-welcome")
    visitor.press("Begin")
    visitor.press("Try the controls")
    choices = visitor.page.locator(".choices button")
    choices.first.click()
    expect(choices).to_contain_text(["Wait"])
    expect(visitor.page.locator(".pad [data-step]")).to_contain_text("lobby")
    visitor.look("table-practice")
    visitor.press("Start the lesson")
    visitor.page.locator(".player").scroll_into_view_if_needed()
    visitor.page.get_by_label("Moment").fill("1")
    expect(visitor.page.locator(".now").first).to_have_attribute("data-step", "1")
    visitor.look("table-show")
    visitor.press("Continue")
    visitor.sees("You have seen this one before.")


@pytest.mark.slow
def test_a_floor_plan_is_taught_in_the_building_itself(visit):
    domain = shelf.random_grid(1, 5, agent=[2, 2])
    domain["grid"]["resolution"] = 0.5
    visitor = teaching(visit, domain, "Lesson", refusals=[422])
    assert {request["scenes"] for request in visitor.sent("lessons/next")} == {"family"}


def test_a_graphs_buttons_give_counts_and_odds(visit):
    places = {"pharmacy": [0, 0], "lobby": [1, 1], "lab": [2, 0]}
    domain = HOSPITAL | {"tabular": {"instances": [WARD | {"coordinates": places}]}}
    visitor = teaching(visit, domain, "Test", refusals=[422])
    visitor.key("1")
    expect(visitor.page.locator(".choices small")).to_contain_text(
        ["0.5 delays and 1 minute, on average", "50% to lobby", "50% to lab"]
    )
    visitor.look("graph")


@pytest.mark.slow
def test_an_imported_cliff_is_steered_with_the_arrow_keys(visit, tmp_path):
    file = tmp_path / "cliff.yaml"
    subprocess.run([*TEACHD, "import", "gymnasium", "CliffWalking-v1", "-o", file], check=True, cwd=ROOT)
    visitor = teaching(visit, file.read_text(), "Lesson", refusals=[422])
    visitor.press("Begin")
    visitor.press("Try the controls")
    robot = visitor.page.locator("[data-agent]")
    before = robot.get_attribute("style")
    visitor.steer(["up", "right"])
    assert kept(visitor, "lesson")["draft"]["actions"] == ["0", "1"]
    expect(robot).not_to_have_attribute("style", before)
    visitor.look("cliff")


@pytest.mark.slow
def test_a_grid_with_diagonals_and_an_exit(visit):
    domain = shelf.random_grid(1, 5, agent=[2, 2])
    domain["grid"] |= {
        "map": ["G....", *["....."] * 4],
        "diagonal": True,
        "exit": {domain["features"][-1]: 9},
    }
    visitor = teaching(visit, domain, "Lesson", refusals=[422])
    visitor.press("Begin")
    visitor.press("Try the controls")
    visitor.key("PageDown")
    visitor.look("diagonal")
    visitor.key("x")
    visitor.sees("The route is complete.")
    assert kept(visitor, "lesson")["draft"]["actions"] == ["down-right", "exit"]


@pytest.mark.slow
def test_a_route_ends_at_the_horizon_and_may_stay_put_where_nothing_ends_it(visit):
    rows = [row("hall", "sweep", "hall", [1, 0]), row("hall", "rest", "hall", [0, 1])]
    domain = HOSPITAL | {
        "discount": 0.9,
        "horizon": 2,
        "tabular": {"instances": [{"name": "day", "transitions": rows}]},
    }
    visitor = teaching(visit, domain, "Lesson", refusals=[422])
    go(visitor, "Test")
    for _ in range(3):
        visitor.key("2")
    visitor.sees("Actions so far: 2.")
    visitor.press("Submit")
    visitor.sees("Right.")
    visitor.press("Another test")
    visitor.press("Go through them again")
    visitor.sees("Actions so far: 0.")
