import re

import numpy as np
import pytest

from teachd.operations import MUDDY
from tests import shelf
from tests.calls import PRESETS, call, refusal, teach

AROUND = ["right", "down", "down", "left", "left", "dropoff"]
THROUGH = ["down", "down", "left", "dropoff"]


def grade(domain, scenario, actions):
    return call("tests/grade", domain, answers=[{"scenario": scenario, "actions": actions}])["answers"][0]


def shown(domain, **options):
    return call("demonstrations/next", domain, **options)["demonstration"]


def corridor(**more):
    """Two rows, of which the upper one is shorter and has a puddle."""
    legend = {"G": {"goal": True}, "~": {"name": "puddle", "enter": {"puddle": 1}}}
    grid = {"map": [".~G", "..."], "legend": legend, "agent": [0, 0], "step": {"step": 1}} | more
    return {"features": ["puddle", "step"], "weights": [-3, -1], "prior": [[0, -1]], "grid": grid}


def test_a_demonstration_and_its_counterfactual_are_told_from_each_side():
    demonstration = shown("delivery", feature_scaffolding=True)
    first = demonstration["counterfactuals"][0]
    assert (
        demonstration["explanation"]
        == "The robot chose to walk 2 steps further to stay out of 1 patch of mud."
    )
    assert first["explanation"].startswith("You might have expected the robot to cross 1 more patch of mud")
    assert demonstration["point"] == first["point"] == "To the robot, 1 patch of mud costs at least 2 steps."
    assert first["sentence"] == "mud costs at least 2 actions"


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (AROUND, "To the robot, no route is better than yours."),
        (["up", *AROUND], "Your route is as good as the robot's, apart from 1 move that led nowhere."),
        (
            THROUGH,
            "You chose to cross 1 patch of mud to save 2 steps. To the robot, that is not worth it. "
            "It would rather walk 2 steps further.",
        ),
        (
            ["right", "left", *THROUGH],
            "You chose to cross 1 patch of mud to save 2 steps.* 2 moves that led nowhere.",
        ),
        (
            ["right", "right", "down", "down", "left", *AROUND[3:]],
            ".* walk 2 steps further, and get nothing for it.",
        ),
        (["down"], "Your route stops after 1 move, and the task is not finished yet."),
        (["down", "fly"], "Move 2 cannot be made at that point."),
        ([*THROUGH, "up"], "Move 5 comes after the task has ended."),
    ],
)
def test_a_grade_gives_its_reason(actions, words):
    assert re.fullmatch(words, grade("delivery", MUDDY, actions)["explanation"])


@pytest.mark.parametrize("seed", range(12))
def test_the_amounts_are_the_differences_between_the_routes(seed):
    domain = shelf.random_grid(seed, 5)
    for step in teach(domain):
        best = step["demonstration"]
        for other in filter(lambda one: "loop_start" not in one, best["counterfactuals"]):
            said = dict.fromkeys(domain["features"], 0)
            verbs = r"(cross|take|stay out of|save|and|,) (\d+) (?:more )?(a|b|step)"
            for verb, count, feature in re.findall(verbs, other["explanation"]):
                if verb not in ("and", ","):
                    sign = 1 if verb in ("cross", "take") else -1
                said[feature] = sign * int(count)
            assert (
                list(said.values()) == np.subtract(other["feature_counts"], best["feature_counts"]).tolist()
            )


@pytest.mark.parametrize("domain", [*PRESETS, shelf.random_table(3), shelf.random_table(4, chance=True)])
def test_routes_that_idle_or_never_end_come_last(domain):
    for step in teach(domain, belief={"constraints": []}):
        others = step["demonstration"]["counterfactuals"]
        assert [one["plausible"] for one in others] == sorted(
            (one["plausible"] for one in others), reverse=True
        )
        assert not any(one["plausible"] for one in others if "loop_start" in one)


def test_a_free_loop_does_not_earn_what_the_goal_does():
    rows = [
        ("s", "wait", "s", [1, 0]),
        ("s", "go", "end", [0, 1], 0.8),
        ("s", "go", "end", [1, 0], 0.2),
        ("s", "jump", "end", [1, 0]),
    ]
    wording = {"goal": {"more": "reach the goal", "less": "miss the goal"}}
    lake = shelf.table([0, 1], rows, wording=wording) | {"features": ["step", "goal"]}
    demonstration = shown(lake)
    jump, wait = demonstration["counterfactuals"]
    assert "reach the goal 80% of the time instead of 0%" in demonstration["explanation"]
    assert "does not care about steps" in jump["explanation"]
    assert (wait["tied"], wait["plausible"], wait["sentence"]) == (False, False, "step is no reward")
    assert not re.search("cost|equally|as good", " ".join(map(str, [*wait.values(), *jump.values()])))


def test_a_tie_is_called_one():
    demonstration = shown(shelf.choices([-2, -1], [1, 1], [0, 3]) | {"features": ["mud", "step"]})
    assert "equally good" in demonstration["explanation"] and demonstration["counterfactuals"][0]["tied"]


def test_a_table_says_where_the_routes_part():
    table = shelf.YARD["tabular"] | {"action_names": {"a0": "cross", "a1": "go round"}}
    assert shown(shelf.YARD | {"tabular": table})["explanation"] == (
        "At the start, the robot chose “go round” and not “cross”. "
        "It chose to take 2 more actions to avoid 1 mud."
    )


def test_under_a_discount_a_later_reward_is_told_as_later():
    direct = grade("three_colors", {}, ["right"] * 5)["explanation"]
    assert direct.startswith("You chose to cross 1 purple tile to reach the goal 4 moves sooner.")
    assert "does not care about orange tiles or cyan tiles" in direct


def test_under_chance_amounts_are_called_averages():
    demonstration = shown(corridor(slip=0.2))
    assert demonstration["summary"].endswith("on average") and "(on average)" in demonstration["explanation"]


def test_a_floor_plan_speaks_in_metres():
    zone = {"zones": ["puddle"], "step": {"step": 1, "puddle": 1}}
    domain = corridor(resolution=0.5, diagonal=True, legend={"G": {"goal": True}, "~": zone})
    wet = grade(domain, {}, ["right", "right"])
    assert wet["explanation"].startswith("You chose to cross 0.5 m of puddle to save 0.41 m of travel.")
    assert wet["nearest_optimal"]["summary"] == "1.41 m of travel"


def test_giving_up_is_told_as_such():
    domain = corridor(exit={"quit": 1}) | {"features": ["puddle", "step", "quit"], "weights": [-3, -1, -9]}
    assert grade(domain | {"prior": []}, {}, ["exit"])["explanation"].startswith(
        "You chose to give up to save 4 steps"
    )


def test_a_domain_gives_its_own_units_and_phrases():
    wording = {
        "puddle": {"singular": "pool of water", "more": "wade through {}"},
        "step": {"unit": "s", "per_count": 1.5, "singular": "driving", "more": "drive {} longer"},
    }
    assert grade(corridor() | {"wording": wording}, {}, ["right", "right"])["explanation"] == (
        "You chose to wade through 1 pool of water to save 3 s of driving. "
        "To the robot, that is not worth it. It would rather drive 3 s longer."
    )


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ({"Puddle": {}}, "/domain/wording/Puddle: Not one of the features"),
        ({"puddle": {"more": "cross {n}"}}, "Write {} once"),
        ({"puddle": {"per_count": 2}}, "/domain/wording/puddle/unit: Required beside"),
        ({"puddle": {"plural": ""}}, "Must have 1 to 200 characters"),
    ],
)
def test_faults_in_the_wording_are_named(wording, message):
    assert message in refusal("domains/rules", corridor() | {"wording": wording})
