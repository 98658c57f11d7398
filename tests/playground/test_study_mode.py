import csv
import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from examples.analyse_study import read_results
from service.cli import main
from service.study.assignments import assignments_of, link_to

COMMENT = '=HYPERLINK("x"),\n@fine'


def study(folder, *options):
    """The materials, and the first participant's assignment."""
    assert CliRunner().invoke(main, ["study", str(folder), "--tests", "1", *options]).exit_code == 0
    materials = json.loads((folder / "materials.json").read_text())
    return materials, assignments_of(materials, 1)[0]


def fragment(assignment):
    return link_to(assignment, "").partition("#")[2]


def rate(visitor, *points):
    expect(visitor.button("Continue")).to_be_disabled()
    for scale, point in zip(visitor.page.get_by_role("group").all(), points, strict=True):
        scale.get_by_label(str(point)).check()
    visitor.look(f"study-ratings-{len(points)}")
    visitor.press("Continue")


def play_domain(visitor, part, key):
    visitor.look("study-rules")
    visitor.press("Show the examples")
    visitor.look("study-example")
    for _ in part["demonstrations"]:
        visitor.press("Continue")
    rate(visitor, 4, 2)
    for position, test in enumerate(part["tests"]):
        actions = key[test["test"] - 1]["answer"]["actions"]
        if part["name"] == "delivery" and position == 0:
            visitor.steer(["pickup" if test["scenario"]["carrying"] else "dropoff"])
            visitor.page.reload()
            visitor.sees("Actions so far: 1.")
            visitor.look("study-test")
        visitor.answer(actions)
        rate(visitor, position + 1)


@pytest.mark.parametrize(
    ("phone", "options"), [(False, []), (True, ["--domain", "delivery"])], ids=["desktop", "phone"]
)
def test_a_participant_completes_an_arm(visit, tmp_path, phone, options):
    materials, assignment = study(tmp_path, *options)
    keys = {part["name"]: part["tests"] for part in materials["domains"]}
    visitor = visit(fragment(assignment), phone=phone)
    visitor.look("study-welcome")
    expect(visitor.page.get_by_role("link")).to_have_count(0)
    visitor.press("Begin")
    for part in assignment["domains"]:
        play_domain(visitor, part, keys[part["name"]])

    asked = {request.url.partition("/v1/")[2] for request in visitor.requests if request.method == "POST"}
    assert asked == {"pictures/scenario", "scenarios/transitions"}
    assert not any("presets" in request.url for request in visitor.requests)
    visitor.page.get_by_role("textbox").fill(COMMENT)
    visitor.look("study-comment")
    visitor.press("Finish")
    visitor.page.reload()
    visitor.look("study-end")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name="Download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    with file.open(newline="") as opened:
        assert {row["comment"] for row in csv.DictReader(opened)} == {"'" + COMMENT}
    rows = read_results([file])
    planned = [
        (part["name"], test["test"], test["tier"]) for part in assignment["domains"] for test in part["tests"]
    ]
    assert list(zip(rows.domain, rows.test, rows.tier, strict=True)) == planned
    wasted = (rows.domain == "delivery") & (rows.test_position == 1)
    assert (rows.optimal == ~wasted).all() and (rows.regret.astype(float) == wasted).all()
    assert (rows.confidence == rows.test_position).all()
    assert set(zip(rows.arm, rows.informativeness, rows.mental_effort, strict=True)) == {
        (assignment["arm"], 4, 2)
    }
    assert (rows.test_seconds > 0).all() and (rows.teaching_seconds > 0).all()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_links_that_cannot_be_read_are_explained(visit, phone):
    visitor = visit("study", phone=phone)
    visitor.look("study")
    later = link_to({"format": "teachd-assignment", "version": 2}, "http://elsewhere")
    visitor.page.get_by_role("textbox").fill(later)
    visitor.press("Open")
    visitor.sees("This page reads version 1")
    visitor.page.goto(f"{visitor.url}/#{later.partition('#')[2][:-9]}")
    visitor.sees("damaged or cut short")
