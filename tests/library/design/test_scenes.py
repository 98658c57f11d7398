"""One scene for one constraint: it shows it, needs all that is on it, and none is plainer."""

import numpy as np
import pytest

from teachd import presets
from tests.calls import call, refusal
from tests.library.design.brute_force import plainest_scenes, plainness
from tests.library.design.legends import legend

TABLE = {
    "features": ["mud", "step"],
    "weights": [-3, -1],
    "tabular": {
        "instances": [
            {
                "name": "yard",
                "terminals": ["door"],
                "transitions": [{"state": "gate", "action": "go", "next_state": "door", "features": [1, 1]}],
            }
        ]
    },
}
LOGGED = {"preset": "colored_tiles", "observed": {"routes": [{"scenario": {}, "actions": ["up"]}]}}


def with_rules(preset, **rules):
    spec = presets.load(preset)
    return spec | {"grid": spec["grid"] | {"optional": []} | rules}


def design(domain, constraint, **options):
    return call("scenarios/design", domain, constraint=constraint, **options)["demonstration"]


def shows(domain, scenario, constraint):
    """Asked of another operation, which builds the scene afresh."""
    rows = np.array(
        call("tests/difficulty", domain, tests=[scenario])["tests"][0]["constraints"], dtype=float
    )
    wanted = np.array(constraint) / np.abs(constraint).max()
    return any(np.allclose(row / np.abs(row).max(), wanted, atol=1e-9) for row in rows)


def lesser(scenario):
    """The scene with one tile or item less, apart from the last goal."""
    rows = scenario["map"]
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol != "." and (symbol != "G" or "".join(rows).count("G") > 1):
                yield scenario | {"map": [*rows[:y], f"{row[:x]}.{row[x + 1 :]}", *rows[y + 1 :]]}
    for name in scenario["items"]:
        yield scenario | {"items": {other: at for other, at in scenario["items"].items() if other != name}}


def test_the_plainest_detour():
    shown = design("delivery", [-1, 0, 2])
    assert shown["scenario"] == {"map": [".mG", "..."], "agent": [0, 0], "items": {}, "carrying": ["package"]}
    assert shown["actions"] == ["down", "right", "right", "up", "dropoff"]
    (other,) = shown["counterfactuals"]
    assert (other["constraint"], other["actions"]) == ([-1, 0, 2], ["right", "right", "dropoff"])


@pytest.mark.parametrize(
    ("domain", "constraint", "size"),
    [
        ("delivery", [1, 0, -4], [3, 3]),
        ("delivery", [-1, 0, 3], [4, 4]),
        ("delivery", [0, 1, 3], [1, 6]),
        ("delivery", [1, 1, 0], [4, 4]),
        ("delivery", [2, 1, -4], [13, 1]),
        ("delivery", [0.5, 0, -15], [8, 12]),
        ("colored_tiles", [4, -5, 0], [6, 6]),
        ("skateboard", [-6, 0, 1], [4, 4]),
        ("skateboard", [8, 1, -2], [6, 4]),
        ("skateboard", [40, 0, -9], [40, 1]),
        (with_rules("colored_tiles", diagonal=True, resolution=0.5), [-1, 0, 6], [8, 4]),
        (with_rules("colored_tiles", exit={"action": 9}), [1, 0, -7], [12, 1]),
        (with_rules("colored_tiles", slip=0.1), [-9, 0, 50], [10, 1]),
        ("two_goals", [0.99, -1], [4, 4]),
        (legend(1, ["enter", "leave", "item", "pace"]), [0, 0, 1, 0, 2], [5, 5]),
    ],
)
def test_a_scene_fits_shows_its_constraint_and_needs_every_mark(domain, constraint, size):
    shown = design(domain, constraint, size=size)
    scenario = shown["scenario"]
    assert len(scenario["map"][0]) <= size[0] and len(scenario["map"]) <= size[1]
    assert shows(domain, scenario, constraint)
    assert shown["counterfactuals"][0]["constraint"] in shown["constraints"]
    difference = np.subtract(shown["feature_counts"], shown["counterfactuals"][0]["feature_counts"])
    assert np.allclose(difference / np.abs(difference).max(), constraint / np.abs(constraint).max())
    assert not any(shows(domain, less, constraint) for less in lesser(scenario))


@pytest.mark.parametrize("constraint", [[1, 0, -12], [-1, 0, 1], [1, 1, -15]])
def test_with_many_features_a_scene_has_the_exact_cone_of_the_few_that_it_counts(constraint):
    few, many = (legend(1, ["enter", "leave", *more]) for more in ([], ["item", "pace"]))
    shown = design(many, wide := [*constraint[:2], 0, 0, constraint[2]], size=[24, 3])
    assert [other["constraint"] for other in shown["counterfactuals"]] == [wide]
    assert shows(few, shown["scenario"], constraint)


def misses(spec, most_marks):
    """The constraints of small maps for which the designed scene is less plain than one of them."""
    found = list(plainest_scenes(spec, most_marks).items())
    assert len(found) > 5
    designed = [design(spec, list(row), size=[4, 4])["scenario"] for row, _ in found]
    assert all(shows(spec, scene, row) for scene, (row, _) in zip(designed, found, strict=True))
    return [
        row for scene, (row, best) in zip(designed, found, strict=True) if plainness(scene) > plainness(best)
    ]


@pytest.mark.parametrize(
    "parts", [["pace", "leave"], pytest.param(["enter", "item"], marks=pytest.mark.slow)]
)
def test_no_plainer_scene_exists(parts):
    assert misses(legend(100, parts), 3) == []


def test_with_a_discount_the_smallest_maps_are_tried_too():
    assert misses(legend(100, ["enter"]) | {"discount": 0.9}, 2) == []


@pytest.mark.slow
def test_no_plainer_scene_exists_among_four_marks():
    assert misses(legend(101, ["leave"]), 4) == []


def test_every_constraint_of_a_family_has_a_scene_of_its_size():
    steps = call("curricula", "skateboard")["steps"]
    for row in {tuple(row) for step in steps for row in step["demonstration"]["constraints"]}:
        assert list(row) in design("skateboard", list(row), size=[6, 4])["constraints"]


@pytest.mark.parametrize(
    ("domain", "body", "message"),
    [
        ("delivery", {"constraint": [1, 0, -2]}, "/constraint: The robot's weights break this constraint"),
        ("delivery", {"constraint": [1, 0, -3]}, "its tie rule takes the other route"),
        ("delivery", {"constraint": [1, 0, -9], "size": [3, 3]}, "/size: No map of at most 3 x 3"),
        ("delivery", {"constraint": [1, 0, -9], "size": [3, 3]}, "One of 14 x 1 can."),
        ("delivery", {"constraint": [-1, 0, 2], "size": [1, 1]}, "/size: No map of at most 1 x 1"),
        ("delivery", {"constraint": [1, 0, -np.pi]}, "No two routes differ in this proportion"),
        ("delivery", {"constraint": [1, 0, -1e9]}, "moves (up to 100)"),
        ("delivery", {"constraint": [0, 0, 0]}, "/constraint: All zeros"),
        ("delivery", {"constraint": [1, 0]}, "/constraint: "),
        ("delivery", {"constraint": [-1, 0, 2], "size": [4]}, "/size: "),
        ("two_goals", {"constraint": [2, -1]}, "With a discount, counts are seldom whole. The nearest"),
        (
            with_rules("delivery", items={}),
            {"constraint": [0, 1, 2]},
            "No tile, item or move counts 'battery'",
        ),
        (LOGGED, {"constraint": [-1, 0, 2]}, "/domain/observed: The real robot was never seen"),
        (TABLE, {"constraint": [-1, 2]}, "/domain/tabular: Scenes are designed from a grid's legend"),
    ],
)
def test_a_refusal_names_its_cause(domain, body, message):
    assert message in refusal("scenarios/design", domain, **body)


@pytest.mark.parametrize("path", ["demonstrations/next", "curricula", "lessons/next", "tests/select"])
def test_a_table_has_no_designed_scenes(path):
    assert "this domain is a table" in refusal(path, TABLE, scenes="designed")


def test_a_legend_with_no_wall_still_has_corridors():
    spec = with_rules("colored_tiles")
    spec["grid"]["legend"] = spec["grid"]["legend"] | {"#": {"name": "gravel"}}
    assert design(spec, [-1, 0, 6])["scenario"]["map"] == ["GA........G"]
