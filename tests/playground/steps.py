"""Ways through the page that many tests take."""

import json

from tests.calls import call

CELL = """(board, [x, y]) => {
  const point = new DOMPoint(...[x, y].map((at) => (at + 0.5) * board.dataset.cell));
  return point.matrixTransform(board.getScreenCTM()).toJSON();
}"""


def kept(visitor, view):
    """What the browser has stored for a view of the only domain that has any."""
    (text,) = (
        text for key, text in visitor.evaluate("({...localStorage})").items() if key.endswith(f"/{view}")
    )
    return json.loads(text)


def text_of(visitor):
    return visitor.evaluate("document.querySelector('.source textarea').value")


def begin_the_lesson(visitor):
    visitor.press("Begin")
    visitor.press("Try the controls")
    visitor.steer(["up"])
    visitor.press("Start the lesson")


def lesson_step(visitor, domain="delivery"):
    """The step that the page should be showing."""
    lesson = kept(visitor, "lesson")
    return call("lessons/next", domain, history=lesson["history"], scenes=lesson.get("scenes", "designed"))


def reach_a_question(visitor):
    begin_the_lesson(visitor)
    while (step := lesson_step(visitor))["step"] != "ask":
        visitor.press("Continue")
    return step["test"]


def paste(visitor, domain):
    visitor.settle()
    visitor.page.get_by_label("YAML or JSON").fill(domain if isinstance(domain, str) else json.dumps(domain))
    visitor.settle()


def teaching(visit, domain, view, **options):
    """A visitor who has taught their own domain, and gone on to `view`."""
    visitor = visit("edit", **options)
    paste(visitor, domain)
    visitor.click("Teach this domain")
    visitor.sees("Can you work out")
    go(visitor, view)
    return visitor


def go(visitor, view):
    visitor.click(view)
    visitor.page.wait_for_selector(f"nav a[aria-current]:text-is('{view}')")
    visitor.settle()


def point_of(visitor, x, y):
    visitor.page.locator(".canvas").scroll_into_view_if_needed()
    point = visitor.page.locator("[data-board]").evaluate(CELL, [x, y])
    return point["x"], point["y"]


def tap(visitor, x, y):
    (visitor.page.touchscreen.tap if visitor.phone else visitor.page.mouse.click)(*point_of(visitor, x, y))
