import pytest

from teachd import presets
from tests import oracle, shelf
from tests.calls import PRESETS, best_actions, call, refusal


def corridor(row="S.G", legend=None, **grid):
    legend = {"S": {"start": True}, "G": {"goal": True}} | (legend or {})
    return {
        "features": ["x", "step"],
        "weights": [-1, -1],
        "grid": {"map": row, "legend": legend, "step": {"step": 1}, **grid},
    }


def counts(domain, actions):
    return oracle.play(call("scenarios/transitions", domain, scenario={}), actions.split())[1].tolist()


@pytest.mark.parametrize(
    ("preset", "instances", "candidates"),
    [("delivery", 64, 9_312), ("colored_tiles", 512, 12_288), ("skateboard", 8, 1_964)],
)
def test_the_presets_have_the_published_sizes(preset, instances, candidates):
    described = call("domains/describe", preset)
    assert (described["instances"], described["candidates"]) == (instances, candidates)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_is_its_spec(preset):
    assert call("demonstrations/next", presets.load(preset)) == call("demonstrations/next", preset)


def test_tiles_count_on_entering_or_leaving_but_not_on_a_bump():
    assert counts(corridor("SmG", {"m": {"enter": {"x": 1}}}), "right up") == [1, 2]
    assert counts(corridor("SmG", {"m": {"leave": {"x": 1}}}), "right up") == [0, 2]
    assert counts(corridor("SmG", {"m": {"leave": {"x": 1}}}), "right left") == [1, 2]


def test_a_pickup_counts_once():
    assert counts(corridor(items={"coin": {"at": [1, 0], "enter": {"x": 1}}}), "right left right") == [1, 3]


def test_a_carried_item_changes_costs_and_forbids_tiles():
    cart = {"at": [0, 0], "carry": True, "step": {"x": 1}, "forbids": ["s"]}
    table = call("scenarios/transitions", corridor("S.sG", {"s": {}}, items={"cart": cart}), scenario={})
    states, total = oracle.play(table, ["pickup", "right", "right", "dropoff", "right"])
    assert states[3:] == ["1,0 cart@agent", "1,0 cart@1,0", "2,0 cart@1,0"]
    assert total.tolist() == [2, 3]


def test_blocked_moves_can_be_taken_off_offer():
    table = call("scenarios/transitions", corridor(blocked_moves="unavailable"), scenario={})
    assert [row["action"] for row in table["transitions"] if row["state"] == "0,0"] == ["right"]


def test_a_slip_goes_sideways():
    table = call("scenarios/transitions", corridor(["...", "S.G", "..."], slip=0.5), scenario={})
    right = {
        r["next_state"]: r["probability"]
        for r in table["transitions"]
        if (r["state"], r["action"]) == ("0,1", "right")
    }
    assert right == {"1,1": 0.5, "0,0": 0.25, "0,2": 0.25}


def test_a_map_may_be_typed_as_a_block_with_spaces():
    typed = corridor("\r\n  S . \r\n\r\n  . G\r\n")
    assert call("domains/describe", typed) == call("domains/describe", corridor(["S.", ".G"]))


def test_a_scenario_outside_the_family_may_have_any_size_and_item_places():
    scenario = {
        "map": ["G.....", "mmmmm."],
        "agent": [5, 1],
        "items": {"battery": [5, 0]},
        "carrying": ["package"],
    }
    assert best_actions("delivery", scenario) == ["up", *["left"] * 5, "dropoff"]


def test_mixed_layouts_come_back_in_order():
    tests = [{"map": [row], "agent": [0, 0]} for row in ("..G", ".AG", "B..G", "..G", "A.G")]
    together = call("tests/difficulty", "colored_tiles", tests=tests)["tests"]
    assert together == [call("tests/difficulty", "colored_tiles", tests=[test])["tests"][0] for test in tests]


@pytest.mark.parametrize(
    ("domain", "message"),
    [
        (corridor("S#G"), "/domain: No start has a route to a goal"),
        (corridor("S?G"), "/domain/grid/map: The legend lacks '?'"),
        (corridor(["S.", "..G"]), "/domain/grid/map: Row 1 has 3 cells"),
        (corridor("SSG"), "/domain/grid/map: Shows 2 start tiles"),
        (corridor(agent=[3, 0]), "/domain/grid/agent: [3, 0] is off the 3 x 1 map"),
        (corridor(step={"stpe": 1}), "/domain/grid/step/stpe: Not one of the features"),
        (corridor(items={"key": {"at": [0, 0]}}), "/domain/grid/items/key: Give `carry`"),
        (corridor(optional=[{"item": "key"}]), "/domain/grid/optional/0/item: 'key' is not in `items`"),
        (
            corridor("S" + "m" * 40 + "G", {"m": {}}, optional=[{"tile": "m"}]),
            "40 optional parts make 2^40 instances",
        ),
        (shelf.random_grid(0, 50, items={"box": {"at": [49, 0], "carry": True}}), "the limit is 2,000,000"),
    ],
)
def test_bad_grids_are_refused_by_name(domain, message):
    assert message in refusal("domains/describe", domain)


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        ({"agent": [0, 0]}, "/tests/0/agent: The agent at [0, 0] is in a wall"),
        ({"agent": [9, 0]}, "/tests/0/agent: The agent at [9, 0] is off the 4 x 3 map"),
        (
            {"map": ["G#."], "agent": [2, 0], "items": {}, "carrying": ["package"]},
            "/tests/0: No goal is within reach",
        ),
        ({"items": {"package": [0, 2]}}, "/tests/0: The episode has already ended"),
        ({"items": {"parcel": [1, 1]}}, "/tests/0/items: The domain has no item 'parcel'"),
        (
            {"carrying": ["battery"]},
            "/tests/0/carrying: The domain has no item 'battery' that can be carried",
        ),
        ({"start": "gate"}, "/tests/0/start: A grid's scenario has"),
    ],
)
def test_bad_scenarios_are_refused_by_name(scenario, message):
    assert refusal("tests/difficulty", "delivery", tests=[scenario]).startswith(message)
