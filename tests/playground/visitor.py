"""Someone at the playground, in a real browser."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

KEYS = {
    "up": "ArrowUp",
    "down": "ArrowDown",
    "left": "ArrowLeft",
    "right": "ArrowRight",
    "pickup": "p",
    "dropoff": "d",
}
BUTTONS = {"pickup": "Pick up", "dropoff": "Put down"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
SETTLED = "main:not(:empty):not(:has([aria-busy=true]))"


@contextmanager
def chromium():
    assert shutil.which("chromium"), "This needs `chromium` on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Visitor:
    def __init__(self, browser, url, phone=False, refusals=(), **options):
        """`refusals` are the HTTP statuses that the visit provokes on purpose, which Chromium logs."""
        self.url, self.phone, self.errors, self.requests = url, phone, [], []
        self.expected = tuple(
            f"Failed to load resource: the server responded with a status of {code}" for code in refusals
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

    def settle(self):
        self.page.wait_for_selector(SETTLED)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        (self.button(name).tap if self.phone else self.button(name).click)()
        self.settle()

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def steer(self, actions):
        """By touch on a phone, and with the keyboard elsewhere."""
        self.settle()
        for action in actions:
            if self.phone:
                self.button(BUTTONS.get(action, action)).tap()
            else:
                self.page.keyboard.press(KEYS[action])

    def answer(self, actions):
        self.steer(actions)
        if self.phone:
            self.press("Submit")
        else:
            self.page.keyboard.press("Enter")
            self.settle()

    def sent(self, operation):
        return [
            request.post_data_json for request in self.requests if request.url.endswith(f"/v1/{operation}")
        ]

    def look(self, name):
        """Nothing may stick out sideways. With TEACHD_SCREENSHOTS, the view is saved in that folder."""
        self.settle()
        assert self.page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("TEACHD_SCREENSHOTS"):
            self.page.screenshot(
                path=Path(folder) / f"{name}-{'phone' if self.phone else 'desktop'}.png", full_page=True
            )
