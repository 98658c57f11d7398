import pytest

from teachd.documents import read_document
from tests import shelf
from tests.calls import refusal
from tests.library.pictures.drawing import DOCS, draw, place, points, words

KITCHEN = read_document(DOCS / "kitchen.yaml")
LEGEND = {
    "H": {"name": "hole", "look": "hazard"},
    "G": {"name": "goal", "look": "goal"},
    "c": {"name": "car", "look": "vehicle", "color": "#aa0000"},
    "|": {"walls": ["right"]},
}
START = {"start": "0"}


def lake(**instance):
    rows = [("0", "2", "1", [0, 1], 0.5), ("0", "2", "2", [1, 1], 0.5), ("1", "1", "3", [0, 1])]
    domain = shelf.table([-5, -1], rows, terminals=["2", "3"])
    domain["tabular"]["instances"][0] |= instance
    domain["tabular"] |= {"legend": LEGEND, "action_names": {"1": "down", "2": "right"}}
    return domain


ON_A_MAP = {"backdrop": ["|.", "HG"], "coordinates": {"0": [0, 0], "1": [1, 0], "2": [0, -1], "3": [1, -1]}}


def steps(svg):
    """For each list, each row's first words, with * before those that are marked."""
    return [
        ["*" * ("data-differs" in row.attrib) + words(row) for row in one.iterfind(".//*[@data-step]")]
        for one in svg.iterfind(".//*[@data-steps]")
    ]


def test_two_lists_mark_only_the_steps_that_differ_and_meet_again_level():
    svg = draw("scenario", **KITCHEN)
    ours, theirs = steps(svg)
    assert [row.startswith("*") for row in ours] == [False, False, False, True, True, False]
    assert [row.startswith("*") for row in theirs] == [False, False, False, True, False]
    assert theirs[3] == "*3 take the near cup 1 minute and 1 reach over the stove → holding a cup"
    last = [place(one[0][-1])[1] for one in svg.iterfind(".//*[@data-steps]")]
    assert last[0] == last[1]


def test_three_lists_are_each_set_against_the_first():
    routes = [*KITCHEN["routes"], {"actions": ["fill the kettle", "boil the water"]}]
    marked = [
        sum(row[0] == "*" for row in one) for one in steps(draw("scenario", **KITCHEN | {"routes": routes}))
    ]
    assert marked == [2, 1, 0]


def test_a_long_list_starts_near_the_difference_and_says_what_it_leaves_out():
    rows = [(f"s{n}", action, f"s{n + 1}", [int(action == "b"), 1]) for n in range(200) for action in "ab"]
    routes = [{}, {"actions": ["a"] * 100 + ["b"] + ["a"] * 99}]
    svg = draw(
        "scenario",
        domain=shelf.table([-1, -1], rows, terminals=["s200"]),
        scenario={"start": "s0"},
        routes=routes,
    )
    assert [row.split()[:2] for row in steps(svg)[1] if row[0] == "*"] == [["*101", "b"]]
    assert "98 steps that the routes share" in words(svg) and "and 62 more steps" in words(svg)


def test_with_no_route_every_choice_is_listed_nearest_first():
    svg = draw("scenario", **KITCHEN | {"routes": [], "scenario": {"start": "water hot"}})
    offers = [one.get("data-offer") for one in svg.iterfind(".//*[@data-offer]")]
    assert offers == ["water hot", "at the cupboard", "holding a cup"]
    assert "pour quickly 1 minute and 1 spill → tea served (end)" in words(svg)


def test_a_backdrop_is_a_map_with_the_route_on_it():
    routes = [{"actions": ["2", "1"], "states": ["0", "1", "3"]}, {"actions": ["2"], "states": ["0", "2"]}]
    svg = draw("scenario", domain=lake(**ON_A_MAP), scenario=START, routes=routes)
    safe, fallen = (
        [tuple(points(line)[-1] // 56) for line in one.iter("polyline")]
        for one in svg.iterfind(".//*[@data-route]")
    )
    assert set(safe) == {(1, 0), (1, 1)} and set(fallen) == {(0, 1)}
    assert [one.text for one in svg.iter("title")][1:] == ["tried right"]
    assert "robot hole goal" in words(svg)


def test_each_step_shows_the_picture_of_its_state():
    domain = lake(pictures={"0": "c\n  G", "1": " c\n  G"})
    svg = draw(
        "scenario", domain=domain, scenario=START, routes=[{"actions": ["2", "1"], "states": ["0", "1", "3"]}]
    )
    rows = svg.findall(".//*[@data-step]")
    assert [len(row.findall(".//*[@fill='#aa0000']")) for row in rows] == [1, 1, 0]
    assert words(rows[1]) == "1 right by a 50% chance 1 f1"
    assert words(rows[2]) == "2 down 1 f1 → 3 (end)" and "goal car" in words(svg)


@pytest.mark.parametrize(
    ("instance", "message"),
    [
        ({"pictures": {"0": ["x"]}}, "/pictures/0: The legend lacks 'x'"),
        ({"pictures": {"9": ["c"]}}, "/pictures/9: No transition mentions"),
        ({"pictures": {"0": [""]}}, "A picture has 1 to 64 rows"),
        (ON_A_MAP | {"backdrop": ["HG"]}, "/coordinates/2: Is no cell of the 2 x 1 backdrop"),
        (ON_A_MAP | {"pictures": {"0": ["c.."]}}, "Is larger than the 2 x 2 backdrop"),
    ],
)
def test_faults_in_a_picture_are_named(instance, message):
    assert message in refusal("pictures/scenario", lake(**instance), scenario=START)


def test_a_start_that_is_no_state_is_refused():
    assert "/scenario/start: The instance has no state" in refusal(
        "pictures/scenario", lake(), scenario={"start": "?"}
    )
