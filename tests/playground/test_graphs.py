import json

from playwright.sync_api import expect

from tests import shelf
from tests.library.pictures.test_pictures import HOSPITAL
from tests.playground.test_views import both_widths


def teaching(visit, domain, **options):
    visitor = visit("edit", **options)
    visitor.sees("Instances: 64.")
    visitor.page.get_by_label("JSON").fill(json.dumps(domain))
    visitor.sees("Instances: 1.")
    visitor.press("Teach this domain")
    return visitor


@both_widths
def test_captions_and_buttons_give_counts_and_odds(visit, phone):
    instance = HOSPITAL["tabular"]["instances"][0] | {"starts": ["pharmacy"]}
    visitor = teaching(visit, HOSPITAL | {"tabular": {"instances": [instance]}}, phone=phone)
    visitor.sees("The robot's route: on average: wait 1, minute 2.")
    visitor.look("graph-watch")
    visitor.page.get_by_role("link", name="Test").click()
    choices = visitor.page.locator(".choices button")
    expect(choices).to_contain_text(["minute 1", "minute 2"])
    choices.first.click()
    expect(choices.first.locator("small")).to_have_text(
        ["on average: wait 0.5, minute 0.5", "50% to lift", "50% to lab"]
    )
    visitor.look("graph-test")


def test_a_tie_is_explained(visit):
    domain = shelf.choices([-3, -1], [1, 1], [0, 4])
    teaching(visit, domain).sees("Both routes earn the same.")


def test_a_test_that_was_shown_before_says_so(visit):
    instance = HOSPITAL["tabular"]["instances"][0] | {"starts": ["pharmacy"]}
    visitor = teaching(visit, HOSPITAL | {"tabular": {"instances": [instance]}})
    visitor.page.get_by_role("link", name="Lesson").click()
    visitor.sees("Watch this")
    visitor.press("Continue")
    visitor.sees("You have seen this one before.")
