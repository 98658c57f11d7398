"""Ho et al.'s second experiment."""

import json
import math
from statistics import mean, median

import pytest

from teachd.documents import read_document
from tests.calls import call
from tests.live import ROOT
from tests.reference import reference_file

DOMAIN = {"preset": "three_colors"}
TABLE_1 = read_document(ROOT / "examples/showing_table1.yaml")
CELLS = [(condition, truth) for condition, row in TABLE_1.items() for truth in row]


@pytest.fixture(scope="module")
def figures():
    return json.loads(reference_file("showing.json").read_text())


@pytest.fixture(scope="module")
def trials():
    return json.loads(reference_file("showing-human-demonstrations.json").read_text())["trials"]


@pytest.mark.parametrize(("max_length", "count"), [(7, 45), (9, 1_028), (11, 17_398)])
def test_the_number_of_routes(max_length, count):
    result = call("showing/choose", DOMAIN, temperature=0.2, max_length=max_length, min_probability=1e-10)
    assert result["considered"] == count


def test_showing_gives_up_reward_that_doing_keeps():
    result = call("showing/choose", DOMAIN, target="ooo", **TABLE_1["show"]["ooo"]["pedagogical"])
    best, plain = result["trajectories"][0], result["plain"]
    assert (plain["actions"], plain["reward_given_up"]) == (["right"] * 5, 0)
    assert plain["reward"] == pytest.approx(10 * 0.99**4)
    assert best["reward_given_up"] == pytest.approx(10 * 0.99**4 - 10 * 0.99**6)
    assert best["p_showing"] >= plain["p_showing"] > 0
    assert best["p_doing"] < plain["p_doing"]


@pytest.mark.parametrize(("condition", "truth"), CELLS)
def test_the_fit_to_people(condition, truth, figures, trials):
    cell = [trial for trial in trials if (trial["condition"], trial["reward_function"]) == (condition, truth)]
    routes = [{"actions": trial["actions"]} for trial in cell]
    results = {
        name: call("showing/observe", DOMAIN, routes=routes, **fit)
        for name, fit in TABLE_1[condition][truth].items()
    }

    def scores(model, field):
        logs = [route[field][results[model]["hypotheses"].index(truth)] for route in results[model]["routes"]]
        return [-math.inf if log is None else log for log in logs]

    stepwise, whole = scores("pedagogical", "log_p_showing_stepwise"), scores("pedagogical", "log_p_showing")
    found = {
        "n_trajectories": results["pedagogical"]["considered"],
        "median_ll_standard": median(scores("standard", "log_p_doing")),
        "median_ll_pedagogical": median(stepwise),
        "median_ll_whole_trajectory": median(whole),
        "humans_outside_trajectory_set": whole.count(-math.inf),
    }
    expected = figures["table1_fit"]["cells"][condition][truth]
    assert found == pytest.approx({name: expected[name] for name in found}, abs=1e-6)
    # In plain floats, a probability below about exp(-745) may come out as zero.
    zero, tiny = stepwise.count(-math.inf), sum(math.exp(log) == 0 for log in stepwise)
    assert zero <= expected["humans_with_zero_pedagogical_probability"] <= tiny


def test_the_likeliest_route_to_show(figures):
    for truth, expected in figures["most_probable_showing_path"].items():
        fit = TABLE_1["show"][truth]["pedagogical"]
        [best] = call("showing/choose", DOMAIN, target=truth, count=1, **fit)["trajectories"]
        assert best["actions"] == expected["actions"]
        assert [best["p_showing"], best["p_observing"]] == pytest.approx(
            [expected["p_showing"], expected["posterior"]], rel=1e-8
        )


def test_an_observer_learns_more_from_people_who_show(figures, trials):
    result = call(
        "showing/observe",
        DOMAIN,
        temperature=0.05,
        routes=[{"actions": trial["actions"]} for trial in trials],
    )
    on_truth = {"do": [], "show": []}
    for trial, reading in zip(trials, result["routes"], strict=True):
        truth = result["hypotheses"].index(trial["reward_function"])
        on_truth[trial["condition"]].append(reading["posterior"][truth])
    means = {condition: mean(values) for condition, values in on_truth.items()}
    assert means == pytest.approx(figures["observer"]["mean_posterior_true"], abs=1e-8)
