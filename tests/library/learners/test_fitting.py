from dataclasses import asdict

import numpy as np
import pytest

from benchmarks import particle_filter, people_2021
from teachd import progress
from teachd.cache import Cache
from teachd.learners import fitting
from teachd.learners.simulated import KINDS, simulated
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from teachd.schemas.learners import LearnerSchema
from tests.calls import call, refusal
from tests.library.learners.playing import MUDDY, RECKLESS, answered, forecast, shown
from tests.reference import reference_file

DEFAULTS = LearnerSchema().load({})
SIGNS = {"constraints": [[-1, 0, 0], [0, 1, 0], [0, 0, -1]]}


def muddy_tests():
    chosen = call("tests/select", "delivery", constraint=[-1, 0, 2], count=4)["tests"]
    return [test["scenario"] for test in chosen]


def fit(people):
    """To people who take the short way through the mud."""
    history = [shown(MUDDY), *(answered(test, RECKLESS) for test in muddy_tests()[:3])]
    return call("learners/fit", "delivery", belief=SIGNS, histories=[history] * people)


def test_a_small_pilot_stays_near_the_defaults_and_a_large_one_moves_them():
    small, large = fit(1), fit(100)
    assert (large["people"], large["answers"]) == (100, 300)
    assert all(0.75 < small["learner"][name] / DEFAULTS[name] < 1.33 for name in fitting.DOUBT)
    assert large["learner"]["effort"] > 2 * small["learner"]["effort"] > 2 * DEFAULTS["effort"]
    assert large["log_loss"]["fitted"] < small["log_loss"]["fitted"] < small["log_loss"]["before"]
    unseen = muddy_tests()[3]
    assert (
        forecast("delivery", unseen, [shown(MUDDY)], belief=SIGNS, learner=large["learner"])["p_person"] < 0.2
    )
    assert 0 < forecast("skateboard", {}, learner=large["learner"])["p_person"] < 1


def test_intervals_hold_the_fit_and_narrow_with_data():
    def width(result):
        low, high = (result["uncertainty"][end] for end in ("low", "high"))
        assert all(low[name] < result["learner"][name] < high[name] for name in fitting.DOUBT)
        return high["effort"] / low["effort"]

    assert width(fit(100)) < width(fit(1))


@pytest.mark.parametrize("histories", [[], [[]], [[shown(MUDDY)]]])
def test_with_no_answers_the_fit_is_the_start(histories):
    result = call("learners/fit", "delivery", histories=histories, learner={"noise": 0.5})
    assert {name: result["learner"][name] for name in fitting.DOUBT} == pytest.approx(
        {name: DEFAULTS[name] for name in fitting.DOUBT} | {"noise": 0.5}
    )
    assert "log_loss" not in result


def test_the_reported_loss_is_that_of_p_person():
    wandering = shown(MUDDY) | {
        "kind": "answer",
        "actions": ["right", "right", "down", "left", "left", "down", "left", "dropoff"],
    }
    before = call("learners/fit", "delivery", histories=[[wandering]])["log_loss"]["before"]
    assert before == pytest.approx(-np.log(1 - forecast("delivery", MUDDY)["p_person"]))


def test_a_fit_reports_progress_that_never_falls():
    heard = []

    class Listener(progress.Listener):
        report = heard.append

    with progress.listening(Listener()):
        fit(7)
    fitted = heard[len(heard) - heard[::-1].index(min(heard)) :]
    assert len(set(fitted)) > 20 and min(heard) >= 0 and max(heard) <= 1


def test_a_fault_is_placed_by_person_and_entry():
    histories = [[], [shown(MUDDY), shown({"agent": [9, 9]})]]
    assert refusal("learners/fit", "delivery", histories=histories).startswith("/histories/1/1/scenario")
    histories = [[{"kind": "constraint", "constraint": [1]}]]
    assert refusal("learners/fit", "delivery", histories=histories).startswith("/histories/0/0/constraint")


@pytest.mark.parametrize("kind", KINDS)
def test_simulated_learners_answer_repeatably_and_learn(kind):
    domain = Domain(DomainSchema().load({"preset": "delivery"}), Cache())

    def answers(seed, demonstrations):
        learner = simulated(kind, domain, seed)
        for _ in range(demonstrations):
            learner.watch(MUDDY)
        return {"scenario": MUDDY, **learner.answer(MUDDY)}

    def right(demonstrations):
        graded = call("tests/grade", "delivery", answers=[answers(seed, demonstrations) for seed in range(8)])
        return sum(one["optimal"] for one in graded["answers"])

    assert answers(0, 1) == answers(0, 1) and right(0) < right(2)


def test_the_baseline_has_its_authors_constants():
    assert particle_filter.enough(np.array([1, 2, 10, 50, 100])).astype(int).tolist() == [
        20,
        21,
        72,
        249,
        448,
    ]
    points = particle_filter.rings(100_000)
    assert np.bincount(particle_filter.cells(points)) / len(points) == pytest.approx([1 / 406] * 406, rel=0.2)
    row = np.array([2, 3, 6]) / 7
    particles = particle_filter.ParticleFilter(np.random.default_rng(0)).update([row])
    assert particles.weights[particles.points @ row >= 0].sum() == pytest.approx(0.698, abs=0.02)


@pytest.fixture(scope="module")
def games():
    reference_file("people-2021.json")
    return people_2021.games().values()


@pytest.mark.slow
def test_the_shipped_defaults_are_those_of_the_script(games):
    fitted = asdict(people_2021.fitted_defaults([game.pilot() for game in games]))
    assert fitted.pop("emphasis") == DEFAULTS["emphasis"]
    assert fitted == pytest.approx({name: DEFAULTS[name] for name in fitted}, rel=0.1)


@pytest.mark.slow
def test_people_and_scenes_left_out_of_the_fit_are_predicted(games):
    losses = []
    for fitted, predicted in [(0, 1), (1, 0)]:
        parameters = people_2021.fitted_defaults([game.pilot(fitted) for game in games])
        losses += [-np.log(fitting.predictions(game.pilot(predicted), parameters)[:, 0]) for game in games]
    assert np.concatenate(losses).mean() < 0.52
