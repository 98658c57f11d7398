"""The learner's views: the lesson and the tests."""

import pytest
from playwright.sync_api import expect

from tests.calls import best_actions, call
from tests.playground.steps import begin_the_lesson, go, kept, lesson_step, reach_a_question
from tests.playground.visitor import both_widths

JARGON = ("weight", "bits", "belief", "curl", "constraint", "reward")


def assert_plain(visitor):
    words = visitor.page.inner_text("main").lower()
    assert [word for word in JARGON if word in words] == []


def wrong_actions(step):
    return step["likeliest_wrong"]["actions"]


@both_widths
def test_a_newcomer_is_introduced_taught_corrected_and_scored(visit, phone):
    visitor, rules = visit("", phone=phone), call("domains/rules", "delivery")
    for name, words, onward in [
        ("welcome", rules["intro"], "Begin"),
        ("rules", rules["aim"], "Try the controls"),
    ]:
        visitor.sees(words)
        visitor.look(f"lesson-{name}")
        assert_plain(visitor)
        visitor.press(onward)
    expect(visitor.button("Start the lesson")).to_be_disabled()
    visitor.steer(["up"])
    visitor.look("lesson-practice")
    visitor.press("Start the lesson")
    met = []
    while (step := lesson_step(visitor))["step"] != "finished":
        assert visitor.evaluate("document.querySelector('.journey').value") < 1
        if step["step"] not in met:
            visitor.look(f"lesson-{step['step']}")
        assert_plain(visitor)
        if step["step"] == "ask":
            visitor.answer(best_actions("delivery", step["test"]) if "ask" in met else wrong_actions(step))
            visitor.sees(
                ("Right. " if "ask" in met else "Not quite. ") + lesson_step(visitor)["grade"]["explanation"]
            )
            visitor.look("lesson-right" if "ask" in met else "lesson-wrong")
        else:
            visitor.sees(step["point"])
        visitor.press("Continue")
        met.append(step["step"])
    assert "feedback" in met and kept(visitor, "lesson")["scenes"] == "designed"
    visitor.sees(f"{met.count('ask') - 1} of {met.count('ask')}")
    visitor.sees("What you have learned")
    visitor.look("lesson-finished")
    go(visitor, "Inside")
    visitor.sees("of all weights")
    visitor.look("inside")
    go(visitor, "Test")
    visitor.page.get_by_role("combobox", name="For").select_option("lesson")
    visitor.settle()
    visitor.sees("What would the robot do here?")
    assert visitor.sent("tests/select")[-1]["history"] == kept(visitor, "lesson")["history"]


@pytest.mark.slow
def test_someone_who_fails_every_test_is_told_what_they_have_not_learned(visit):
    visitor = visit("lesson")
    begin_the_lesson(visitor)
    while (step := lesson_step(visitor))["step"] != "finished":
        if step["step"] == "ask":
            visitor.answer(wrong_actions(step))
        visitor.press("Continue")
    visitor.sees(f"0 of {step['score']['asked']}")
    assert visitor.page.locator(".missing li").all_inner_texts() == step["missing"] != []
    visitor.sees(step["outcome"])
    visitor.look("lesson-failed")


def test_starting_again_can_be_undone_and_a_lesson_moves_between_browsers(visit):
    visitor = visit("lesson")
    reach_a_question(visitor)
    history = kept(visitor, "lesson")["history"]
    visitor.press("Start again")
    visitor.sees("Can you work out")
    visitor.press("Return to my earlier lesson")
    visitor.sees("What would the robot do here?")
    go(visitor, "Inside")
    with visitor.page.expect_download() as download:
        visitor.click("Save the lesson")

    other = visit("inside")
    other.page.locator("input[type=file]").set_input_files(download.value.path())
    other.sees("What would the robot do here?")
    assert kept(other, "lesson")["history"] == history


def test_moves_that_do_nothing_are_refused_with_the_reason(visit):
    visitor = visit("lesson")
    idle = {action["name"]: action["idle"] for action in call("domains/rules", "delivery")["actions"]}
    visitor.press("Begin")
    visitor.press("Try the controls")
    visitor.page.mouse.click(5, 400)
    for action in ("right", "dropoff"):
        visitor.steer([action])
        visitor.sees(f"Not counted. {idle[action]}")
        visitor.sees("Actions so far: 0.")
    expect(visitor.button("right")).to_be_disabled()
    battery = visitor.page.locator("[data-item=battery]")
    visitor.steer(["up"])
    expect(battery).to_have_css("opacity", "1")
    visitor.steer(["up", "pickup"])
    expect(battery).to_have_css("opacity", "0")
    assert kept(visitor, "lesson")["draft"]["actions"] == ["up", "up"]


def test_a_held_enter_skips_no_screen(visit):
    visitor = visit("lesson")
    for _ in range(3):
        visitor.settle()
        visitor.page.keyboard.down("Enter")
    visitor.settle()
    expect(visitor.page.locator("main h2")).to_have_text("The rules")


def test_a_second_tab_carries_on_and_the_first_follows(visit):
    visitor = visit("lesson")
    visitor.settle()
    second = visitor.page.context.new_page()
    second.goto(visitor.page.url)
    second.get_by_role("button", name="Begin").click()
    visitor.page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith('lesson'))")
    visitor.evaluate("dispatchEvent(new Event('focus'))")
    expect(visitor.page.locator("main h2")).to_have_text("The rules")


@both_widths
def test_a_test_is_steered_undone_kept_and_graded(visit, phone):
    visitor = visit("test", phone=phone)
    visitor.settle()
    scenario = visitor.sent("scenarios/transitions")[-1]["scenario"]
    actions = best_actions("delivery", scenario)
    visitor.steer(actions)
    visitor.press("Undo")
    expect(visitor.button("Submit")).to_be_disabled()
    visitor.reload()
    visitor.look("test")
    visitor.answer(actions[-1:])
    visitor.sees("Right so far: 1 of 1")
    visitor.look("test-graded")
    visitor.press("Another test")
    assert visitor.sent("scenarios/transitions")[-1]["scenario"] != scenario
    go(visitor, "Inside")
    visitor.sees("of the belief takes the robot's route")


def test_a_difficulty_with_no_test_gives_the_nearest(visit):
    assert call("tests/select", "skateboard", bands=["low"])["tests"] == []
    visitor = visit("test")
    visitor.page.get_by_label("Task").select_option("skateboard")
    visitor.page.get_by_label("Difficulty").select_option("low")
    visitor.sees("No new test here is easy")
    visitor.sees("What would the robot do here?")
