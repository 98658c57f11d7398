import json
import shutil

import pytest

import teachd
from service.study.folder import open_study
from service.study.study_file import ARMS, PAPERS_ARMS
from teachd import presets
from tests.study.taking import SMALL, Served, command, edit, new_study, rows_of


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    options = [word for arm in ARMS for word in ("--arm", arm)]
    return open_study(new_study(tmp_path_factory.mktemp("whole"), *options))


@pytest.mark.slow
def test_each_domain_has_the_papers_four_different_arms_of_one_length(study):
    assert list(study.parts) == ["delivery", "colored_tiles", "skateboard"]
    for part in study.parts.values():
        arms = [[one["scenario"] for one in part["demonstrations"][arm]] for arm in PAPERS_ARMS]
        assert len(set(map(json.dumps, arms))) == 4 and len(set(map(len, arms))) == 1
        assert part["demonstrations"]["designed"][0]["scenario"]["map"] != part["domain"]["grid"]["map"]


@pytest.mark.slow
def test_tests_are_tiered_and_have_a_right_key(study):
    for part in study.parts.values():
        low, medium, high = ([one["p_correct"] for one in part["tests"][n : n + 2]] for n in (0, 2, 4))
        assert [one["tier"] for one in part["tests"][::2]] == ["low", "medium", "high"]
        assert min(low) > max(medium) and min(medium) > max(high)
        answers = [{"scenario": test["scenario"]} | test["answer"] for test in part["tests"]]
        grades = teachd.run("tests/grade", {"domain": part["domain"], "answers": answers})["answers"]
        assert [grade["optimal"] for grade in grades] == [True] * 6


@pytest.mark.slow
def test_no_arm_shows_a_tests_route_from_its_start_and_no_test_repeats_another(study):
    for part in study.parts.values():
        shown = {
            (*one["scenario"]["agent"], *one["actions"])
            for arm in part["demonstrations"].values()
            for one in arm
        }
        asked = {(*test["scenario"]["agent"], *test["answer"]["actions"]) for test in part["tests"]}
        assert len(asked) == 6 and not asked & shown


def test_the_same_options_give_the_same_materials(folder, tmp_path):
    command("study", tmp_path / "again", *SMALL)
    assert (tmp_path / "again/materials.json").read_bytes() == (folder / "materials.json").read_bytes()
    assert (tmp_path / "again/researcher.key").read_text() != (folder / "researcher.key").read_text()
    assert (tmp_path / "again/researcher.key").stat().st_mode & 0o077 == 0


def test_options_never_overwrite_a_study(folder):
    before = (folder / "study.yaml").read_bytes()
    assert "exists, and a study may be running" in command("study", folder, "--seed", "1").stderr
    assert (folder / "study.yaml").read_bytes() == before


def test_edits_are_taken_up_until_someone_begins_and_words_at_any_time(folder):
    edit(folder, arms={"short": {"length": 1}, "told": {"explain": True}})
    assert command("study", folder).exit_code == 0
    served = Served(folder)
    assert {arm: len(some) for arm, some in served.study.parts["delivery"]["demonstrations"].items()} == {
        "short": 1,
        "told": 2,
    }
    served.take("anna", until="rules")
    edit(folder, consent="New words.", minutes=7, codes={"completed": "DONE"})
    assert command("study", folder).exit_code == 0
    assert Served(folder).step("ben") | {"text": "New words.", "minutes": 7} == Served(folder).step("ben")
    frozen = (folder / "materials.json").read_bytes()
    edit(folder, length=3)
    assert "in `length`, and 1 person has begun" in command("study", folder).stderr
    assert (folder / "materials.json").read_bytes() == frozen


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"consent": " "}, "/consent: Must not be empty"),
        ({"code": {}}, "Is it `codes`?"),
        ({"codes": {"completed": 123456}}, "/codes/completed: Must be a string. Put it in quotes."),
        ({"version": 3}, "reads version 2"),
        ({"domains": ["delivry"]}, "'delivry' is neither a preset"),
        ({"arms": {"My arm": {}}}, "lower-case letters"),
        ({"arms": {"slow": {"pace": 2}}}, "delivery: the arm slow: /pace"),
        ({"arms": {"loop": {"teaching": "lesson", "atempts": 2}}}, "the arm loop: /atempts: Unknown field"),
        ({"arms": {"loop": {"teaching": "lesson", "exclude": []}}}, "The study sets this"),
        (
            {"attention_checks": [{"question": "?", "choices": ["a", "b"], "answer": "c"}]},
            "one of the choices",
        ),
    ],
)
def test_faults_in_the_study_file_are_placed(folder, fields, message):
    edit(folder, **fields)
    refused = command("study", folder)
    assert refused.exit_code == 1 and message in refused.stderr


def test_an_empty_tier_is_named_and_nothing_is_written(tmp_path):
    refused = command("study", tmp_path, *SMALL, "--edges", "0.5", "0.5")
    assert "delivery: Too few tests" in refused.stderr and " 0 medium" in refused.stderr
    assert not list(tmp_path.iterdir())


def test_a_domain_file_moves_with_the_folder_and_twin_arms_are_pointed_out(tmp_path):
    # With two features nothing can be masked.
    grid = {"map": [".....", "...m.", "...mG"], "legend": {"G": {"goal": True}, "m": {"enter": {"mud": 1}}}}
    grid |= {"step": {"action": 1}, "optional": [{"tile": "m"}]}
    file = tmp_path / "Wet field: 1.json"
    file.write_text(json.dumps({"features": ["mud", "action"], "weights": [-3, -1], "grid": grid}))
    written = command("study", tmp_path / "a", "--domain", file, "--tests", "1", "--edges", "0.1", "0.5")
    assert "the arms counterfactual and both are the same." in written.stderr
    file.unlink()
    moved = shutil.move(tmp_path / "a", tmp_path / "b")
    assert command("study", moved).exit_code == 0
    assert Served(moved).take("anna")[-1]["outcome"] == "completed"


def test_a_preset_is_frozen_with_the_study(folder):
    assert open_study(folder).parts["delivery"]["domain"] == presets.load("delivery")


def test_personal_links_keep_their_arms(folder):
    assert command("study", folder, "--participants", "10", "--url", "https://lab.example/").exit_code == 0
    links, served = rows_of((folder / "links.csv").read_text()), Served(folder)
    assert [len({row["arm"] for row in links[first : first + 5]}) for first in (0, 5)] == [5, 5]
    address, _, code = links[7]["link"].partition("?code=")
    assert address == "https://lab.example/study"
    assert served.take({"code": code}, until="rules")[-1]["participant"] == "p008"
    assert served.store.record("p008").arm == links[7]["arm"]
    assert "links.csv exists" in command("study", folder, "--participants", "3").stderr
