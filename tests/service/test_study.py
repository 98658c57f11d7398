import base64
import csv
import json
import zlib
from collections import Counter

import pytest
from click.testing import CliRunner

from service.cli import main
from service.study.assignments import assignments_of
from teachd import local


def write_study(folder, *options):
    return CliRunner().invoke(main, ["study", str(folder), *options])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    assert write_study(folder).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def materials(folder):
    return json.loads((folder / "materials.json").read_text())


@pytest.fixture(scope="module")
def assignments(folder):
    with (folder / "links.csv").open() as file:
        packed = [row["link"].partition("#study/")[2] for row in csv.DictReader(file)]
    return [json.loads(zlib.decompress(base64.urlsafe_b64decode(one + "=="))) for one in packed]


def test_each_domain_has_four_different_arms_of_one_length(materials):
    assert [part["name"] for part in materials["domains"]] == ["delivery", "colored_tiles", "skateboard"]
    for part in materials["domains"]:
        arms = part["demonstrations"].values()
        assert len({json.dumps(arm) for arm in arms}) == 4
        assert len({len(arm) for arm in arms}) == 1


def test_tests_are_tiered_unseen_and_have_a_right_key(materials):
    for part in materials["domains"]:
        tests = part["tests"]
        odds = [
            [test["p_correct"] for test in tests if test["tier"] == tier]
            for tier in ("low", "medium", "high")
        ]
        assert list(map(len, odds)) == [2, 2, 2]
        assert min(odds[0]) > max(odds[1]) and min(odds[1]) > max(odds[2])
        shown = [one["scenario"] for arm in part["demonstrations"].values() for one in arm]
        assert not any(test["scenario"] in shown for test in tests)
        answers = [{"scenario": test["scenario"]} | test["answer"] for test in tests]
        grades = local.run("tests/grade", {"domain": part["domain"], "answers": answers})["answers"]
        assert [grade["optimal"] for grade in grades] == [True] * 6


def test_every_arm_meets_every_order_of_domains_and_of_tiers_once(assignments):
    assert len({(one["arm"], *(part["name"] for part in one["domains"])) for one in assignments}) == 24
    first_rounds = {
        (one["arm"], part["name"], *(test["tier"] for test in part["tests"][:3]))
        for one in assignments
        for part in one["domains"]
    }
    assert len(first_rounds) == 4 * 3 * 6
    for first in range(0, 24, 4):
        assert set(Counter(one["arm"] for one in assignments[first : first + 4]).values()) == {1}


def test_a_link_holds_its_own_arm_and_neither_key_nor_weights(materials, assignments):
    parts = {part["name"]: part for part in materials["domains"]}
    for one in assignments:
        assert (one["format"], one["version"], one["study"]) == ("teachd-assignment", 1, materials["study"])
        assert '"weights"' not in json.dumps(one)
        for part in one["domains"]:
            assert part["demonstrations"] == parts[part["name"]]["demonstrations"][one["arm"]]
            assert sorted(test["test"] for test in part["tests"]) == [1, 2, 3, 4, 5, 6]
            assert set(part["tests"][0]) == {"test", "tier", "scenario", "p_correct", "overlap"}


def test_a_seed_fixes_the_study_and_more_participants_extend_it(folder, materials, assignments, tmp_path):
    write_study(tmp_path / "same", "--participants", "30")
    write_study(tmp_path / "other", "--seed", "1")
    frozen = [
        (each / "materials.json").read_bytes() for each in (folder, tmp_path / "same", tmp_path / "other")
    ]
    assert frozen[0] == frozen[1] != frozen[2]
    assert assignments_of(materials, 30)[:24] == assignments


def test_a_study_is_never_overwritten(folder):
    before = (folder / "links.csv").read_bytes()
    assert "exists, and a study may be running" in write_study(folder, "--seed", "1").stderr
    assert (folder / "links.csv").read_bytes() == before


def test_an_empty_tier_is_named_and_nothing_is_written(tmp_path):
    refused = write_study(tmp_path, "--domain", "delivery", "--edges", "0.5", "0.5")
    assert "delivery: Too few tests" in refused.stderr and " 0 medium" in refused.stderr
    assert not list(tmp_path.iterdir())


def test_arms_that_are_the_same_are_pointed_out(tmp_path):
    # With two features nothing can be masked.
    grid = {"map": [".....", "...m.", "...mG"], "legend": {"G": {"goal": True}, "m": {"enter": {"mud": 1}}}}
    grid |= {"step": {"action": 1}, "optional": [{"tile": "m"}]}
    file = tmp_path / "field.json"
    file.write_text(json.dumps({"features": ["mud", "action"], "weights": [-3, -1], "grid": grid}))
    written = write_study(tmp_path, "--domain", str(file), "--tests", "1", "--edges", "0.1", "0.5")
    assert "Warning: in field, the arms counterfactual and both are the same." in written.stderr
