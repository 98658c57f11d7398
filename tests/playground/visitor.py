"""Someone at the playground, in a real browser."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

KEYS = {
    "up": "ArrowUp",
    "down": "ArrowDown",
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "pickup": "p",
    "dropoff": "d",
    "exit": "x",
}
BUTTONS = {"pickup": "Pick up", "dropoff": "Put down"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# A phone is the harder case, so it is the one that every run tries.
both_widths = pytest.mark.parametrize(
    "phone", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["phone", "desktop"]
)


def first_then_slow(name, first, *others):
    """Parameters of which every run tries the first, and the slow run the rest."""
    slow = (pytest.param(other, marks=pytest.mark.slow) for other in others)
    return pytest.mark.parametrize(name, [first, *slow])


SETTLED = "main:not(:empty):not(:has([aria-busy=true]))"
SMALLEST_TEXT = """() => Math.min(99, ...[...document.querySelectorAll("main svg text")]
  .filter((text) => text.textContent.length > 2)
  .map((text) => parseFloat(getComputedStyle(text).fontSize) * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b)))"""  # noqa: E501


@contextmanager
def chromium():
    assert shutil.which("chromium"), "This needs `chromium` on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Visitor:
    def __init__(self, browser, url, phone=False, refusals=(), **options):
        """`refusals` are the failures that the visit provokes on purpose: HTTP statuses, or "net::"."""
        self.url, self.phone, self.errors, self.requests = url, phone, [], []
        self.expected = tuple(
            "Failed to load resource: "
            + ("net::" if code == "net::" else f"the server responded with a status of {code}")
            for code in refusals
        )
        size = {"width": 375, "height": 740} if phone else {"width": 1280, "height": 800}
        context = browser.new_context(
            **{"viewport": size, "has_touch": phone, "reduced_motion": "reduce"} | options
        )
        self.page = context.new_page()
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request))

    def _hear(self, message):
        if message.type in ("error", "warning") and not message.text.startswith(self.expected):
            self.errors.append(message.text)

    def reload(self):
        self.page.reload()

    def evaluate(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def settle(self):
        self.page.wait_for_selector(SETTLED)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        """A button or a link, without waiting for what follows."""
        found = self.button(name).or_(self.page.get_by_role("link", name=name, exact=True))
        (found.tap if self.phone else found.click)()

    def press(self, name):
        self.click(name)
        self.settle()

    def key(self, key):
        self.page.keyboard.press(key)

    def type_at_the_end(self, text):
        self.page.get_by_label("YAML or JSON").press("Control+End")
        self.page.keyboard.type(text)

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(words)

    def steer(self, actions):
        """By touch on a phone, and with the keyboard elsewhere."""
        self.settle()
        for action in actions:
            if self.phone:
                self.button(BUTTONS.get(action, action)).tap()
            else:
                self.key(KEYS[action])

    def answer(self, actions):
        self.steer(actions)
        if self.phone:
            self.press("Submit")
        else:
            self.key("Enter")
            self.settle()

    def sent(self, operation):
        return [
            request.post_data_json for request in self.requests if request.url.endswith(f"/v1/{operation}")
        ]

    def look(self, name):
        """Nothing may stick out or be too small to read. TEACHD_SCREENSHOTS names a folder to save it in."""
        self.settle()
        if folder := os.environ.get("TEACHD_SCREENSHOTS"):
            self.page.screenshot(
                path=Path(folder) / f"{name}-{'phone' if self.phone else 'desktop'}.png", full_page=True
            )
        assert self.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert self.page.evaluate(SMALLEST_TEXT) > 10.9
