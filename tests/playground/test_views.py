"""The researcher's views, and what holds for the whole page."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from teachd import presets
from tests import shelf
from tests.calls import call
from tests.live import ROOT, Teachd
from tests.playground.steps import go, teaching
from tests.playground.visitor import both_widths

HOSTILE = "<img src=x onerror=alert(1)>'$(touch pwned)'"


def run_curl(visitor, folder):
    command = visitor.page.locator(".curl pre").text_content()
    reply = subprocess.check_output(["sh", "-c", command], cwd=folder, env={"PATH": "/usr/bin:/bin"})
    return json.loads(reply)["result"]


@both_widths
def test_watching_shrinks_the_belief_to_the_curriculums_and_keeps_its_place(visit, phone):
    visitor = visit("watch", phone=phone)
    for number, step in enumerate(call("curricula", "delivery")["steps"], 1):
        visitor.sees(f"Demonstration {number}")
        visitor.sees(f"{100 * step['belief']['fraction']:.3g}% of all weights")
        visitor.sees(
            call("demonstrations/next", **visitor.sent("demonstrations/next")[-1])["demonstration"][
                "explanation"
            ]
        )
        visitor.look(f"watch-{number}")
        visitor.press("Next demonstration")
    go(visitor, "Lesson")
    visitor.reload()
    go(visitor, "Watch")
    visitor.sees("Nothing is left to show")


@pytest.mark.slow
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


@pytest.mark.slow
def test_on_a_phone_replay_keeps_the_moving_robot_on_the_screen(visit):
    visitor = visit("showing", phone=True, viewport={"width": 375, "height": 560})
    visitor.settle()
    visitor.page.locator("[data-board]").nth(1).scroll_into_view_if_needed()
    visitor.click("Replay")
    first, second = (visitor.page.locator("[data-agent]").nth(n) for n in (0, 1))
    expect(first).to_be_in_viewport()
    expect(visitor.page.locator(".counter")).to_have_text(re.compile(r"^(\d+) / \1$"))
    expect(second).to_be_in_viewport()


def test_hostile_names_stay_text_in_the_page_and_in_curl(visit, tmp_path):
    rows = [
        {"state": HOSTILE, "action": action, "next_state": "door", "features": counts}
        for action, counts in (("cross", [1, 1]), (HOSTILE, [0, 3]))
    ]
    instances = [{"name": HOSTILE, "terminals": ["door"], "transitions": rows}]
    domain = {"description": HOSTILE, "features": [HOSTILE, "action"], "weights": [-3, -1]}
    domain |= {"tabular": {"instances": instances}}
    visitor = teaching(visit, domain, "Watch", refusals=[422])

    visitor.sees(HOSTILE)
    assert run_curl(visitor, tmp_path)["demonstration"]["actions"] == [HOSTILE]
    assert not list(tmp_path.iterdir()) and not visitor.page.locator("img").count()
    go(visitor, "Test")
    visitor.key("2")
    visitor.press("Submit")
    visitor.sees("Right.")


def test_a_large_domain_is_uploaded_once_and_its_curl_command_takes_a_file(visit, tmp_path):
    domain = shelf.choices([-3, -1], [1, 1], [0, 3]) | {"description": "long " * 30_000}
    visitor = teaching(visit, domain, "Watch", refusals=[422])
    assert list(visitor.sent("pictures/belief")[-1]["domain"]) == ["digest"]
    visitor.page.locator(".curl summary").click()
    with visitor.page.expect_download() as download:
        visitor.click("Save request.json")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert run_curl(visitor, tmp_path)["demonstration"]["actions"]


@pytest.mark.slow
def test_a_digest_and_a_job_that_the_server_has_forgotten_are_sent_again(visit):
    visitor = teaching(visit, shelf.choices([-3, -1], [1, 1], [0, 3]), "Test", refusals=[404, 422])
    forgotten = json.dumps({"domain": {"digest": "0" * 32}})
    visitor.page.route(
        "**/v1/demonstrations/next", lambda route: route.continue_(post_data=forgotten), times=1
    )
    queued = {"id": "0" * 32, "status": "queued"}
    visitor.page.route("**/v1/pictures/belief", lambda route: route.fulfill(status=202, json=queued), times=1)
    go(visitor, "Watch")
    visitor.sees("of all weights")
    assert "weights" in visitor.sent("demonstrations/next")[-1]["domain"]
    assert len(visitor.sent("pictures/belief")) == 2


@both_widths
def test_showing_beside_doing(visit, phone):
    visitor = visit("showing", phone=phone, refusals=[422])
    expect(visitor.page.locator("tr", has_text="oxo (shown)").locator(".costs")).to_have_text(["-2"])
    visitor.look("showing")
    visitor.page.get_by_label("Domain").select_option(label="two goals")
    visitor.sees("X (shown)")
    visitor.settle()
    shown, done = [one for one in visitor.sent("pictures/scenario") if "routes" in one][-1]["routes"]
    assert (shown["actions"], done["actions"]) == (["up", "right"], ["right", "up"])
    visitor.page.locator(".pad").focus()
    visitor.answer(["up", "right"])
    visitor.reload()
    posterior = call("showing/observe", "two_goals", actions=["up", "right"])["posterior"]
    expect(visitor.page.locator("table").last).to_contain_text(f"{100 * posterior[0]:.1f}%")
    visitor.look("showing-observed")
    visitor.press("Change my route")
    visitor.sees("Actions so far: 2.")


@pytest.mark.slow
def test_showing_offers_the_options_that_its_refusals_name(visit):
    domain = presets.load("three_colors") | {"weights": [-1, -1, -1, 10]}
    visitor = teaching(visit, domain, "Showing", refusals=[422])
    visitor.sees("None of the guesses has this domain's own weights")
    visitor.page.get_by_text("Options").click()
    visitor.page.get_by_label("max_length").fill("2")
    visitor.key("Enter")
    named = re.findall(r"`(\w+)`", visitor.page.locator(".fault").inner_text())
    assert named and all(visitor.page.get_by_label(name).is_visible() for name in named)


@pytest.mark.slow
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
