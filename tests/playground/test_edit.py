"""Edit: nothing typed or tapped is lost, and faults show where the visitor is looking."""

import json
import re

import pytest
from playwright.sync_api import expect

from teachd import presets
from teachd.documents import parse_document
from tests import shelf
from tests.live import ROOT
from tests.playground.gateway import Gateway
from tests.playground.steps import go, kept, paste, point_of, tap, teaching, text_of
from tests.playground.visitor import both_widths, first_then_slow

DELIVERY = presets.text("delivery")
POND = """\
# Ducks live here.
features: [pond, step]
weights: [-4.5, -1]  # a guess
grid:
  map: |
    . ~ G
    . . .
  legend: {G: {goal: true}, "~": {name: pond, enter: {pond: 1}}}
  step: {step: 1}
"""


def written(visitor):
    visitor.settle()
    return parse_document(text_of(visitor).encode())


def names(visitor):
    return visitor.page.locator("#domain option").all_inner_texts()


@both_widths
def test_painting_changes_the_yaml_and_faults_show_beside_the_map(visit, phone):
    visitor = visit("edit", phone=phone, refusals=[422])
    visitor.sees("Instances: 64.")
    visitor.page.get_by_role("radio", name="mud").check()
    tap(visitor, 1, 0)
    visitor.sees("Instances: 128.")
    assert text_of(visitor) == DELIVERY.replace("#.m.", "#mm.")
    visitor.look("edit")

    visitor.page.get_by_label("Map").fill("#mm.\n#m?m\nG.m.")
    fault = visitor.page.locator(".card:has(.map) .faults")
    expect(fault).to_contain_text("The legend lacks '?'")
    expect(fault).to_be_in_viewport()
    visitor.look("edit-fault")
    fault.get_by_role("button", name=re.compile(r"Line \d+")).click()
    assert visitor.evaluate(
        "(({value, selectionStart}) => value.slice(selectionStart))(document.activeElement)"
    ).startswith("  map:")

    visitor.reload()
    expect(visitor.page.get_by_label("Map")).to_have_value("#mm.\n#m?m\nG.m.")
    visitor.press("Undo")
    visitor.sees("Instances: 128.")
    visitor.press("Start again")
    assert text_of(visitor) == DELIVERY
    visitor.press("Undo")
    visitor.press("Undo")
    visitor.press("Redo")
    assert "#mm." in text_of(visitor)


def test_taps_and_weights_wait_for_a_slow_server_and_are_all_taught(visit, service):
    with Gateway(service.url) as gateway:
        visitor = visit("edit", url=gateway.url, refusals=[422])
        paste(visitor, POND)
        gateway.fault = "slow"
        visitor.page.get_by_role("radio", name="pond").check()
        for x in (0, 1):
            tap(visitor, x, 1)
        visitor.page.get_by_role("spinbutton", name="pond").fill("-7")
        visitor.click("Teach this domain")
        gateway.release.set()
        visitor.sees("Can you work out")
        assert kept(visitor, "source")["text"] == POND.replace(". . .", "~ ~ .").replace("-4.5", "-7")
        assert kept(visitor, "source")["domain"]["weights"] == [-7, -1]
        # The page fetches the first step ahead, and must not see the gateway go.
        visitor.page.close()


def test_a_tap_counts_though_the_picture_is_replaced_under_the_finger(visit):
    visitor = visit("edit", viewport={"width": 1280, "height": 1200})
    visitor.page.get_by_role("radio", name="mud").check()
    visitor.settle()
    visitor.page.mouse.move(*point_of(visitor, 1, 0))
    visitor.page.mouse.down()
    visitor.page.get_by_role("spinbutton", name="mud").fill("-2")
    visitor.settle()
    visitor.page.mouse.up()
    assert written(visitor)["grid"]["map"][0] == "#mm."


@pytest.mark.slow
def test_teaching_a_preset_overwrites_no_domain_of_the_visitors(visit):
    visitor = teaching(visit, POND, "Edit", refusals=[422])
    for text in (DELIVERY, DELIVERY.replace("3.5", "4.5")):
        visitor.page.get_by_label("Task").select_option("delivery")
        assert written(visitor) == presets.load("delivery")
        paste(visitor, text)
        visitor.click("Teach this domain")
        visitor.sees("Can you work out")
        go(visitor, "Edit")
    assert names(visitor)[-2:] == ["my domain", "my domain 2"]
    visitor.page.once("dialog", lambda dialog: dialog.accept())
    visitor.press("Remove")
    visitor.page.get_by_label("Task").select_option(label="my domain")
    visitor.settle()
    assert text_of(visitor) == POND and names(visitor)[-1] == "my domain"


@first_then_slow("text", '{"features": ["a",, "b"]}', "null", '{"grid": {"map": 3, "legend": [1]}}')
def test_a_draft_that_is_no_domain_is_explained_and_survives_leaving(visit, text):
    visitor = visit("edit", refusals=[422])
    paste(visitor, text)
    go(visitor, "Test")
    visitor.page.go_back()
    expect(visitor.page.locator(".faults")).to_be_in_viewport()
    assert text_of(visitor) == text


def test_a_tile_an_item_and_their_features_are_added_without_the_text(visit):
    visitor = visit("edit")
    visitor.page.get_by_text("New tile, item or feature").click()
    for name, feature, what in (("gravel", "", "tile"), ("spare", "battery", "item")):
        visitor.page.get_by_label("Name", exact=True).fill(name)
        visitor.page.get_by_label("Feature that it counts").fill(feature)
        visitor.page.get_by_label("Weight, if").fill("-2.5")
        visitor.press(f"Add the {what}")
        tap(visitor, 1, 0 if what == "tile" else 2)
    domain = written(visitor)
    assert (domain["features"][3:], domain["weights"][3:], domain["prior"]) == (
        ["gravel"],
        [-2.5],
        [[0, 0, -1, 0]],
    )
    assert domain["grid"]["map"][0] == "#gm."
    assert domain["grid"]["items"]["spare"] == {"at": [1, 2], "enter": {"battery": 1}}
    visitor.look("edit-added")
    expect(visitor.page.locator(".faults:visible")).to_have_count(0)


@first_then_slow("encoding", "utf-8-sig", "utf-16")
def test_a_file_is_opened_as_a_new_domain_and_saved(visit, tmp_path, encoding):
    (file := tmp_path / "pond.YAML").write_bytes(POND.replace("\n", "\r\n").encode(encoding))
    visitor = visit("edit", refusals=[422])
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.sees("Instances: 1.")
    with visitor.page.expect_download() as download:
        visitor.click("Save")
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("pond.yaml", POND)
    file.write_bytes("# Enten füttern".encode("cp1252"))
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.sees("pond.YAML is not UTF-8 text")


@pytest.mark.slow
def test_the_manuals_domains_are_accepted_as_written(visit):
    files = [
        ROOT / "examples/warehouse.yaml",
        *ROOT.glob("docs/pictures/*.yaml"),
        *ROOT.glob("examples/games_2021/*.yaml"),
    ]
    written = re.findall(r"cat > \S+ <<'END'\n(.*?)\nEND", (ROOT / "docs/domains.md").read_text(), re.DOTALL)
    visitor = visit("edit", refusals=[422])
    for text in [*written, *(file.read_text() for file in files)]:
        paste(visitor, text)
        expect(visitor.page.locator(".faults:visible")).to_have_count(0)
        visitor.sees("Instances:")


@pytest.mark.slow
def test_a_wide_map_is_painted_where_it_is_tapped(visit):
    domain = shelf.random_grid(1, 20)
    assert domain["grid"]["map"][12][15] != "#"
    visitor = visit("edit", refusals=[422])
    paste(visitor, domain)
    visitor.page.get_by_role("radio", name="wall").check()
    tap(visitor, 15, 12)
    visitor.settle()
    assert json.loads(text_of(visitor))["grid"]["map"][12][15] == "#"


@pytest.mark.slow
def test_a_full_storage_is_said_and_the_page_works_on(visit):
    visitor = visit("edit")
    visitor.settle()
    visitor.evaluate(
        "{ for (let size = 2 ** 22, n = 0; size >= 1; ) "
        "try { localStorage[n++] = 'x'.repeat(size) } catch { size /= 2 } }"
    )
    paste(visitor, DELIVERY.replace("3.5", "4.5"))
    visitor.sees("This browser has no room")
    go(visitor, "Test")
    go(visitor, "Edit")
    assert "4.5" in text_of(visitor)


def test_the_domain_that_the_last_version_kept_is_still_there(visit):
    visitor = visit("edit", refusals=[422])
    visitor.settle()
    domain = parse_document(POND.encode())
    visitor.page.evaluate("(text) => sessionStorage.setItem('teachd-own', text)", json.dumps(domain))
    visitor.reload()
    assert written(visitor) == domain and names(visitor)[-1] == "your domain"
