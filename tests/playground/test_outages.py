"""Reloads, a stopped server, a gateway's error and silence lose nothing, in either browser."""

import pytest

from tests.calls import best_actions
from tests.live import Teachd, eventually
from tests.playground.firefox import FirefoxVisitor, firefox
from tests.playground.gateway import Gateway
from tests.playground.steps import kept, reach_a_question, text_of


@pytest.fixture(scope="module")
def gecko():
    with firefox() as driver:
        yield driver


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def arrive(request):
    def in_firefox(view, url):
        visitor = FirefoxVisitor(request.getfixturevalue("gecko"))
        visitor.open(f"{url}/#{view}")
        return visitor

    def in_chromium(view, url):
        return request.getfixturevalue("visit")(view, url=url, refusals=[422, 502, "net::"])

    return in_firefox if request.param == "firefox" else in_chromium


@pytest.fixture
def gateway(service):
    with Gateway(service.url) as running:
        yield running


def steer_to_the_end(visitor):
    actions = best_actions("delivery", reach_a_question(visitor))
    visitor.steer(actions)
    return actions


def assert_answered_once(visitor, actions):
    visitor.sees("Right.")
    assert [one["actions"] for one in kept(visitor, "lesson")["history"] if "actions" in one] == [actions]
    eventually(lambda: "answers are safe" not in visitor.evaluate("document.body.innerText"))


def test_reloads_keep_a_lesson_a_half_made_route_and_a_faulty_draft(arrive, gateway):
    visitor = arrive("lesson", gateway.url)
    actions = best_actions("delivery", reach_a_question(visitor))
    visitor.steer(actions[:1])
    visitor.reload()
    visitor.sees("Actions so far: 1.")
    # Neither the menu that has the focus nor the page's scrolling gets the arrow keys.
    visitor.evaluate("document.querySelector('#domain').focus()")
    visitor.steer(actions[1:])
    visitor.key("Enter")
    visitor.sees("Right.")
    visitor.reload()
    assert_answered_once(visitor, actions)

    visitor.click("Edit")
    visitor.sees("Instances: 64.")
    visitor.type_at_the_end("horizon: [1,,")
    typed = text_of(visitor)
    visitor.reload()
    visitor.sees("Not valid YAML")
    assert text_of(visitor) == typed and "horizon: [1,," in typed


def test_a_dropped_call_and_a_gateways_error_are_explained_and_outlasted(arrive, gateway):
    visitor = arrive("lesson", gateway.url)
    actions = steer_to_the_end(visitor)
    gateway.fault = "drop"
    visitor.key("Enter")
    visitor.sees("The server cannot be reached.")
    gateway.fault = "502"
    visitor.sees("The server is not answering (HTTP 502 from a gateway). Your answers are safe.")
    visitor.reload()
    visitor.sees("HTTP 502")
    gateway.fault = None
    assert_answered_once(visitor, actions)


@pytest.mark.slow
def test_a_request_that_hangs_is_explained_and_sent_again(arrive, gateway):
    visitor = arrive("lesson", gateway.url)
    actions = steer_to_the_end(visitor)
    gateway.fault = "hang"
    visitor.key("Enter")
    visitor.sees("The server is slow to answer. Your answers are safe.")
    gateway.fault = None
    assert_answered_once(visitor, actions)


@pytest.mark.slow
def test_a_stopped_server_is_explained_and_outlasted(arrive, tmp_path):
    with Teachd("serve", tmp_path, workers=1) as first:
        visitor = arrive("lesson", first.url)
        actions = steer_to_the_end(visitor)
    visitor.key("Enter")
    visitor.sees(
        "The server cannot be reached. It may have stopped, or you may be offline. Your answers are safe."
    )
    with Teachd("serve", tmp_path, workers=1, port=first.url.rpartition(":")[2].strip("/")):
        assert_answered_once(visitor, actions)
