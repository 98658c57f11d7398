"""Whole studies in a real browser. The completion link is read and never followed."""

import json
import random
import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from service.study.folder import open_study, researcher_key
from service.study.identities import Identities, platform_handle
from service.study.store import Store
from service.study.study_file import ARMS
from tests.playground.visitor import Visitor
from tests.study.crowd import StudyServer
from tests.study.taking import VERSION_1, edit, new_study, rows_of, shortest_route

SECRET_FIELDS = {"weights", "arm", "answer", "optimal", "regret", "tier", "p_correct", "p_person", "overlap"}
SECRET_FIELDS |= {"constraints", "belief", "domain", "description", "test", "passed", "record"}
OUTAGE = ("Failed to load resource: net::ERR_",)


class Participant(Visitor):
    def __init__(self, browser, server, reads_all=False, **options):
        super().__init__(browser, server.url, **options)
        self.server, self.replies, self.screen = server, {}, None
        self.expected += OUTAGE
        self.page.route("**/*" if reads_all else re.compile("/(step|preview)$"), self._relay)

    def _relay(self, route):
        """Keeps all that the browser receives, since a reload would discard it."""
        assert route.request.url.startswith(self.url)
        if self.server.running.popen.poll() is not None:
            return route.abort()
        response = route.fetch()
        self.replies[response.text()] = response
        if route.request.method == "POST" and "kind" in response.json():
            self.screen = response.json()
        return route.fulfill(response=response)

    def open(self, address):
        self.page.goto(self.url + address)
        self.settle()
        return self

    def pass_screen(self):
        screen = self.screen
        match screen["kind"]:
            case "consent":
                self.press("I agree")
            case "practice":
                self.steer(shortest_route(screen["table"])["actions"][:3])
                self.press("I am ready")
            case "question" | "test":
                self.answer(shortest_route(screen["table"], random.Random(0))["actions"])
            case "ratings":
                expect(self.button("Continue")).to_be_disabled()
                for scale in self.page.locator("fieldset").all():
                    scale.get_by_label("4").check()
                self.press("Continue")
            case "check":
                self.page.get_by_label(screen["question"].split('"')[1]).check()
                self.press("Continue")
            case "comment":
                self.page.get_by_role("textbox").fill("<b>Fine</b>")
                self.press("Finish")
            case _:
                self.press("Continue")
        assert self.screen != screen

    def go_to(self, kind, name=None):
        while self.screen["kind"] != kind:
            if name:
                self.look(f"study-{name}-{self.screen['number']:02}-{self.screen['kind']}")
            self.pass_screen()

    @property
    def record(self):
        store = Store(self.server.folder)
        with closing(store.database):
            return store.record(self.screen["participant"])


def serving(factory, folder):
    return StudyServer(folder, factory.mktemp("logs"), workers=1, long_workers=1, api_processes=1)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = new_study(tmp_path_factory.mktemp("study"))
    edit(folder, arms={"closed_loop": {"teaching": "lesson", "max_steps": 5}, "baseline": ARMS["baseline"]})
    links = [f"p{n},{arm},/study?code={n:020}" for n, arm in enumerate(["baseline", "closed_loop"])]
    (folder / "links.csv").write_text("\n".join(["participant,arm,link", *links]))
    with serving(tmp_path_factory, folder) as running:
        yield running


@pytest.fixture
def arrive(browser, server):
    people = []

    def arrive(address, at=server, **options):
        people.append(Participant(browser, at, **options))
        return people[-1].open(address)

    yield arrive
    for person in people:
        person.page.context.close()
        assert person.errors == []


def fields_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(fields_in, value.values()))
    return set().union(*map(fields_in, value)) if isinstance(value, list) else set()


def assert_nothing_leaked(person):
    study = open_study(person.server.folder)
    everything = "\n".join(text + json.dumps(response.headers) for text, response in person.replies.items())
    screens = [
        json.loads(text) for text, response in person.replies.items() if response.url.endswith("/step")
    ]
    assert len(screens) > 12 and not fields_in(screens) & SECRET_FIELDS
    assert not re.search(r"closed.loop|scaffolding|\bbaseline\b", everything.replace("dominant-baseline", ""))
    for part in study.parts.values():
        weights = r"\D+".join(
            re.escape(f"{abs(weight):g}") + r"(\.0)?" for weight in part["domain"]["weights"]
        )
        assert not re.search(rf"\[-?{weights}\]", everything)
        for test in part["tests"]:
            routes = [
                route
                for screen in screens
                for route in screen.get("routes", [])
                if screen["scenario"] == test["scenario"]
            ]
            assert not routes
    asking = [screen for screen in screens if screen["kind"] == "test"]
    assert all(set(screen) <= set(asking[0]) and "routes" not in screen for screen in asking)
    for screen in asking:
        assert re.findall(r"<polyline[^>]*points=\"[^\"]", screen["svg"]) == []


@pytest.mark.slow
@pytest.mark.parametrize(("phone", "code"), [(False, 1), (True, 0)], ids=["desktop", "phone"])
def test_a_whole_study_through_reloads_and_an_outage(arrive, server, phone, code):
    person = arrive(f"/study?code={code:020}", phone=phone, reads_all=True)
    person.go_to("test", "a")
    person.page.get_by_text("The rules", exact=True).click()
    person.sees(person.screen["rules"]["aim"])
    person.look("study-rules-at-hand")
    route, number = shortest_route(person.screen["table"])["actions"], person.screen["number"]
    person.steer(route[:1])
    person.page.reload()
    person.sees("Actions so far: 1.")
    person.steer(route[1:])
    server.kill()
    person.button("Submit").click()
    expect(person.page.locator("body")).to_contain_text("Your answers are safe")
    server.start()
    person.sees("About your route")
    person.page.locator("fieldset").get_by_label("2").check()
    person.page.reload()
    expect(person.page.get_by_label("2")).to_be_checked()
    person.press("Continue")
    person.go_to("end", "a")
    person.page.reload()
    person.sees(open_study(server.folder).conduct["codes"]["completed"])
    person.look("study-end")
    events = person.record.events
    assert (events[number]["actions"], events[number + 1]["ratings"]) == (route, {"confidence": 2})
    assert len(person.record.of_kind("test")) == 3 and events[-1]["comment"] == "<b>Fine</b>"
    assert_nothing_leaked(person)


def test_one_of_prolifics_people_changes_device_and_finishes(arrive, server):
    link = "/study?PROLIFIC_PID=5f3a9c0b&STUDY_ID=60aa&SESSION_ID=s1"
    first = arrive(link, reads_all=True)
    first.go_to("ratings")
    second = arrive(link, phone=True)
    assert second.screen["number"] == first.screen["number"]
    second.go_to("end")
    code = open_study(server.folder).conduct["codes"]["completed"]
    back = second.page.get_by_role("link", name="Return to Prolific")
    assert back.get_attribute("href") == f"https://app.prolific.com/submissions/complete?cc={code}"
    second.look("study-end-prolific")
    second.replies |= first.replies
    assert_nothing_leaked(second)


def test_back_never_opens_the_previous_participants_record(arrive):
    person = arrive("/study?PROLIFIC_PID=anna")
    person.go_to("practice")
    annas = person.screen["participant"]
    person.open("/study?PROLIFIC_PID=ben").go_to("rules")
    person.page.go_back()
    person.page.reload()
    person.settle()
    assert "anna" not in person.page.url and person.screen["participant"] != annas
    person.pass_screen()
    identities = Identities(person.server.folder)
    assert identities.participant(platform_handle("ben")) == person.screen["participant"]
    assert len(Store(person.server.folder).record(annas).events) == 2


@pytest.mark.slow
def test_with_no_id_a_shared_browser_asks_who_this_is(arrive):
    person = arrive("/study")
    person.go_to("practice")
    first = person.screen
    person.open("/study").look("study-who")
    person.press("Yes, carry on")
    assert person.screen == first
    own_link = person.page.locator(".address").text_content()
    person.open("/study").press("No, I am new")
    person.go_to("rules")
    assert person.screen["participant"] != first["participant"]
    assert arrive(own_link.removeprefix(person.url)).screen == first


def test_a_held_enter_passes_one_screen_only(arrive):
    person = arrive("/study?PROLIFIC_PID=hasty")
    person.button("I agree").focus()
    for _ in range(5):
        person.page.keyboard.down("Enter")
        person.settle()
    person.page.keyboard.up("Enter")
    person.page.keyboard.press("Enter")
    person.settle()
    assert person.screen["kind"] == "rules" and len(person.record.events) == 1


@pytest.mark.slow
def test_the_researcher_follows_previews_exports_and_erases(arrive, server):
    leaving = arrive("/study?PROLIFIC_PID=leaving")
    leaving.go_to("rules")
    desk = arrive("/study/researcher", phone=True, refusals=[401])
    for key, words in [("wrong", "not this study's key"), (researcher_key(server.folder), "Progress")]:
        desk.page.get_by_label("Key").fill(key)
        desk.press("Open")
        desk.sees(words)
    desk.look("study-researcher")
    with desk.page.expect_download() as download:
        desk.press("participants.csv")
    assert leaving.screen["participant"] in download.value.path().read_text()
    desk.page.on("dialog", lambda dialog: dialog.accept())
    desk.page.get_by_label("Platform id").fill("leaving")
    desk.press("Erase")
    desk.sees("is erased")
    assert leaving.record is None
    desk.press("Preview baseline")
    desk.sees("This takes about")
    desk.go_to("demonstration")
    desk.look("study-preview")


@pytest.mark.slow
def test_a_version_1_link_carries_on_from_what_the_old_page_kept(arrive, tmp_path, tmp_path_factory):
    folder = shutil.copytree(VERSION_1, tmp_path / "old")
    row, kept = rows_of((folder / "links.csv").read_text())[8], (folder / "browser-record.json").read_text()
    with serving(tmp_path_factory, folder) as old:
        person = arrive("/study/researcher", at=old)
        name = f"teachd/{open_study(folder).materials['study']}/p009"
        person.page.evaluate("([name, kept]) => localStorage.setItem(name, kept)", [name, kept])
        person.open("/#" + row["link"].partition("#")[2]).press("I agree")
        person.sees("Test 2 of 3")
        person.page.reload()
        person.settle()
        person.go_to("end")
        assert (person.record.participant, person.record.arm) == ("p009", row["arm"])
        assert len(person.record.of_kind("test")) == 6
