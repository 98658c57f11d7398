from pathlib import Path

import pytest

from teachd import presets
from teachd.documents import read_document
from tests import shelf
from tests.calls import best_actions, call

EXAMPLES = Path(__file__).parents[3] / "examples"
DOMAINS = {name: presets.load(name) for name in presets.names()} | {
    "warehouse": read_document(EXAMPLES / "warehouse.yaml"),
    "with exit": read_document(EXAMPLES / "games_2021" / "delivery.yaml"),
    "no agent": shelf.random_grid(1, 6),
    "table": shelf.random_table(2, chance=True),
}
each_domain = pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)


def rules(domain):
    return call("domains/rules", domain)


def test_the_rules_of_delivery():
    written = rules("delivery")
    assert written["aim"] == "Bring the package to the goal, and put it down there."
    assert written["counts"] == [
        "Count 1 patch of mud each time the robot moves off a mud tile.",
        "Count 1 battery when the robot collects the battery.",
        "Count 1 step for each move, and each time the robot picks something up or puts it down.",
    ]
    assert written["known"] == ["Each step is a cost."]


def test_a_move_counts_by_the_item_carried_before_the_tile():
    written = rules("skateboard")
    assert written["counts"][2].endswith("for each move, except from a path tile or with the board.")
    assert "It cannot take the board onto a path tile." in " ".join(written["rules"])


@each_domain
def test_nothing_depends_on_the_weights_or_the_description(domain):
    other = domain | {"weights": [-7.25 * (n + 1) for n in range(len(domain["weights"]))], "description": "?"}
    assert rules(domain) == rules(other)


@each_domain
def test_the_scenario_can_be_played_and_shows_everything(domain):
    written = rules(domain)
    assert best_actions(domain, written["scenario"])
    if grid := domain.get("grid"):
        assert set(grid["legend"]) <= set("".join(written["scenario"]["map"]))
        assert list(written["scenario"]["items"]) == list(grid.get("items", {}))
        assert all(f"the {name}" in " ".join(written["rules"]) for name in grid.get("items", {}))


@each_domain
def test_every_action_has_a_label_and_a_reason_for_doing_nothing(domain):
    written = rules(domain)
    table = call("scenarios/transitions", domain, scenario=written["scenario"])
    assert {row["action"] for row in table["transitions"]} <= {one["name"] for one in written["actions"]}
    assert all(one["label"] and one["idle"].endswith(".") for one in written["actions"])


def test_practice_shows_a_tile_that_the_map_lacks_and_is_not_walled_in():
    legend = {"G": {"goal": True}, "m": {"enter": {"mud": 1}}}
    grid = {
        "map": ["..#G"],
        "legend": legend,
        "agent": [0, 0],
        "step": {"action": 1},
        "optional": [{"tile": "#"}],
    }
    assert rules({"features": ["mud", "action"], "weights": [-1, -1], "grid": grid})["scenario"]["map"] == [
        ".m.G"
    ]


def test_giving_up_chance_and_a_horizon_are_told():
    domain = DOMAINS["with exit"]
    said = " ".join(
        rules(domain | {"discount": 0.9, "horizon": 7, "grid": domain["grid"] | {"slip": 0.2}})["rules"]
    )
    assert all(
        part in said for part in ("may give up", "sideways 20% of the time", "10% less", "after 7 moves")
    )


def test_a_table_has_an_aim_and_says_what_counts():
    rows = [("s", "wade", "t", [1, 1]), ("s", "walk", "t", [0, 1]), ("t", "walk", "end", [0, 1])]
    domain = shelf.table([-1, -1], rows) | {"features": ["puddle", "step"]}
    written = rules(domain)
    assert written["aim"] == "Choose one action after another, to get to “end”."
    assert written["counts"] == [
        "Count 1 puddle each time the robot chooses “wade”.",
        "Count 1 step for each move.",
    ]
    assert rules(domain | {"aim": "Get home."})["aim"] == "Get home."
    own = domain | {"wording": {"puddle": {"when": "when its feet get wet"}}}
    assert rules(own)["counts"][0] == "Count 1 puddle when its feet get wet."


def test_a_state_that_ends_one_instance_is_not_said_to_end_them_all():
    rows = [("hall", "go", "lab", [1, 1]), ("lab", "go", "ward", [1, 1]), ("ward", "go", "hall", [0, 1])]
    moves = [dict(zip(("state", "action", "next_state", "features"), row, strict=True)) for row in rows]
    moves += [move | {"action": "creep", "features": [0, 2]} for move in moves]
    instances = [{"name": end, "terminals": [end], "transitions": moves} for end in ("lab", "ward")]
    written = rules({"features": ["noise", "step"], "weights": [-2, -1], "tabular": {"instances": instances}})
    assert written["aim"] == "Choose one action after another until the task is done."
    assert written["counts"][0] == "Count 1 noise at times when the robot chooses “go”."


def test_a_tables_actions_are_summed_up_in_its_own_words_and_not_by_feature_names():
    rows = [("s", "wade", "end", [2, 1]), ("s", "fly", "end", [0, 0])]
    domain = shelf.table([-10, -1], rows) | {
        "features": ["reward -10", "reward -1"],
        "wording": {"reward -10": {"singular": "puddle"}, "reward -1": {"singular": "step"}},
    }
    table = call("scenarios/transitions", domain, scenario=rules(domain)["scenario"])
    assert {row["action"]: row["summary"] for row in table["transitions"]} == {
        "wade": "2 puddles and 1 step",
        "fly": "nothing that counts",
    }
