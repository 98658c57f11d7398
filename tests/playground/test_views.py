import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests import shelf
from tests.calls import best_actions, call
from tests.live import ROOT, Teachd

both_widths = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
HOSTILE = "<img src=x onerror=alert(1)>'$(touch pwned)'"


def with_a_wasted_action(domain, scenario):
    """Putting down nothing, or picking up what is held, changes nothing and is charged."""
    return ["pickup" if scenario["carrying"] else "dropoff", *best_actions(domain, scenario)]


@both_widths
def test_watching_shrinks_the_belief_to_the_curriculums(visit, phone):
    visitor = visit("watch", phone=phone)
    curriculum = call("curricula", "delivery")
    for number, step in enumerate(curriculum["steps"], 1):
        visitor.sees(f"Demonstration {number}")
        visitor.sees(f"{100 * step['belief']['fraction']:.3g}% of all weights")
        visitor.sees("What you might expect")
        visitor.look(f"watch-{number}")
        visitor.press("Next demonstration")
    visitor.sees("Nothing is left to show")
    for sentence in curriculum["belief"]["sentences"]:
        visitor.sees(sentence)


def test_a_demonstration_plays_by_itself_and_can_be_scrubbed(visit):
    visitor = visit("watch", reduced_motion="no-preference", color_scheme="dark")
    frames = call("demonstrations/next", "delivery")["demonstration"]["frames"]
    expect(visitor.page.locator(".counter")).to_have_text(re.compile(r"^[1-9]"))
    visitor.page.get_by_label("Moment").fill("4")
    x, y = (56 * index + 28 for index in frames[4]["agent"])
    expect(visitor.page.locator("[data-agent]").first).to_have_css(
        "transform", f"matrix(1, 0, 0, 1, {x}, {y})"
    )
    visitor.look("dark")


@both_widths
def test_a_lesson_with_one_wrong_answer(visit, phone):
    visitor = visit("lesson", phone=phone)
    visitor.settle()
    steps = []
    while (step := call("lessons/next", **visitor.sent("lessons/next")[-1]))["step"] != "finished":
        if step["step"] not in steps:
            visitor.look(f"lesson-{step['step']}")
        if step["step"] == "ask":
            route = best_actions if "ask" in steps else with_a_wasted_action
            visitor.answer(route("delivery", step["test"]))
            visitor.sees("Right." if "ask" in steps else "Not the best route. It loses 1 in reward.")
        else:
            visitor.press("Continue")
        steps.append(step["step"])
        assert len(steps) < 40
    visitor.sees("The lesson is finished")
    visitor.look("lesson-finished")
    assert steps.count("feedback") == 1 and steps.count("ask") > 1


@both_widths
def test_a_test_is_steered_undone_and_graded(visit, phone):
    visitor = visit("test", phone=phone)
    visitor.settle()
    scenario = visitor.sent("scenarios/transitions")[-1]["scenario"]
    actions = best_actions("delivery", scenario)
    visitor.steer([*actions[:-1], "up"])
    expect(visitor.button("Submit")).to_be_disabled()
    visitor.press("Undo")
    visitor.look("test")
    visitor.answer(actions[-1:])
    visitor.sees("Right.")
    visitor.sees("of the belief takes the robot's route")
    visitor.look("test-graded")
    visitor.press("Another test")
    assert visitor.sent("scenarios/transitions")[-1]["scenario"] != scenario


@both_widths
def test_editing_a_grid(visit, phone):
    visitor = visit("edit", phone=phone, refusals=[422])
    page = visitor.page
    visitor.sees("Instances: 64.")
    page.get_by_role("radio", name="mud").check()
    page.locator("[data-board] > rect").nth(1).click()
    visitor.sees("Instances: 128.")
    expect(page.get_by_label("Map")).to_have_value("#mm.\n#mmm\nG.m.")
    visitor.look("edit")

    page.get_by_label("Map").fill("#mm.\n#m?m\nG.m.")
    expect(page.locator("label:has(.map) + .fault")).to_have_text("The legend lacks '?'.")
    expect(page.get_by_label("Map")).to_have_value("#mm.\n#m?m\nG.m.")
    expect(visitor.button("Teach this domain")).to_have_count(0)
    visitor.look("edit-fault")

    page.get_by_label("Map").fill("#...\n#mm.\nG...")
    page.get_by_role("spinbutton", name="mud").fill("-5")
    visitor.sees("Instances: 8.")
    visitor.press("Teach this domain")
    visitor.sees("Demonstration 1")
    page.reload()
    visitor.sees("Demonstration 1")
    taught = visitor.sent("demonstrations/next")[-1]["domain"]
    assert (taught["grid"]["map"], taught["weights"]) == (["#...", "#mm.", "G..."], [-5, 3.5, -1])


def test_a_wide_map_is_painted_drawn_once_and_tested_without_a_medium_band(visit):
    domain = shelf.random_grid(1, 20)
    assert call("tests/select", domain, bands=["medium"])["tests"] == []
    visitor = visit("edit")
    visitor.sees("Instances: 64.")
    visitor.page.get_by_label("JSON").fill(json.dumps(domain))
    visitor.sees("Instances: 1.")
    visitor.page.get_by_role("radio", name="wall").check()
    visitor.page.locator("[data-board] > rect").nth(20 * 12 + 15).click()
    assert json.loads(visitor.page.get_by_label("JSON").input_value())["grid"]["map"][12][15] == "#"
    assert domain["grid"]["map"][12][15] != "#"
    visitor.settle()
    visitor.press("Teach this domain")
    visitor.sees("What you might expect")
    assert len([request for request in visitor.sent("pictures/scenario") if "routes" in request]) == 1
    visitor.page.get_by_role("link", name="Test").click()
    visitor.sees("What would the robot do here?")


@pytest.mark.parametrize("text", ["{", "null", '{"grid": {"map": 3}}'])
def test_a_spec_that_is_no_domain_is_explained_and_kept(visit, text):
    visitor = visit("edit", refusals=[422])
    visitor.sees("Instances: 64.")
    visitor.page.get_by_label("JSON").fill(text)
    expect(visitor.page.locator(".fault:not(:empty)")).to_have_count(1)
    expect(visitor.page.get_by_label("JSON")).to_have_value(text)


def test_hostile_names_stay_text_in_the_page_and_in_curl(visit, tmp_path):
    rows = [
        {"state": HOSTILE, "action": action, "next_state": "door", "features": counts}
        for action, counts in (("cross", [1, 1]), (HOSTILE, [0, 3]))
    ]
    instances = [{"name": HOSTILE, "terminals": ["door"], "transitions": rows}]
    domain = {"description": HOSTILE, "features": [HOSTILE, "action"], "weights": [-3, -1]}
    domain |= {"tabular": {"instances": instances}}
    visitor = visit("edit")
    visitor.sees("Instances: 64.")
    visitor.page.get_by_label("JSON").fill(json.dumps(domain))
    visitor.sees("Instances: 1.")
    visitor.press("Teach this domain")
    visitor.sees(f"So {HOSTILE}")
    visitor.look("graph")
    command = visitor.page.locator(".curl pre").text_content()
    reply = subprocess.check_output(["sh", "-c", command], cwd=tmp_path, env={"PATH": "/usr/bin:/bin"})
    assert json.loads(reply)["result"]["demonstration"]["actions"] == [HOSTILE]
    assert not list(tmp_path.iterdir()) and not visitor.page.locator("img").count()

    visitor.page.get_by_role("link", name="Test").click()
    visitor.page.locator(".pad").press("2")
    visitor.press("Submit")
    visitor.sees("Right.")


@both_widths
def test_showing_beside_doing(visit, phone):
    visitor = visit("showing", phone=phone)
    visitor.sees("oxo (true)")
    visitor.look("showing")
    visitor.page.get_by_role("main").get_by_label("Domain").select_option(label="two goals")
    visitor.sees("X (true)")
    visitor.settle()
    visitor.page.locator(".pad").focus()
    visitor.answer(["up", "right"])
    posterior = call("showing/observe", "two_goals", actions=["up", "right"])["posterior"]
    expect(visitor.page.locator("table").last).to_contain_text(f"X (true){100 * posterior[0]:.1f}%")
    visitor.look("showing-observed")


def test_a_service_with_keys_asks_for_one(visit, tmp_path):
    key = "a-key-for-this-test-alone"
    with Teachd("serve", tmp_path, api_keys=key, workers=1) as locked:
        visitor = visit("watch", url=locked.url, refusals=[401])
        for typed, said in (("wrong", "needs a key"), (key, "refused that key")):
            expect(visitor.page.get_by_role("dialog")).to_contain_text(said)
            visitor.page.get_by_label("Key", exact=True).fill(typed)
            visitor.button("Use this key").click()
        visitor.sees("Demonstration 1")
        command = visitor.page.locator(".curl pre").text_content()
        assert "Bearer $KEY" in command and key not in command
        visitor.page.context.close()


def test_every_module_is_asked_for_at_once(service):
    modules = {
        file.relative_to(ROOT / "service").as_posix() for file in ROOT.glob("service/playground/**/*.js")
    }
    assert set(re.findall(r'"/(\S+\.js)"', service.http.get("/").text)) == modules


def test_the_page_may_load_nothing_from_elsewhere(service):
    policy = service.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert {word for rule in policy.split(";") for word in rule.split()[1:]} == {"'self'", "'none'"}
