import numpy as np
import pytest
from scipy import special, stats

from teachd.cache import Cache
from teachd.jobs import learners, reading
from teachd.learners import population
from teachd.learners.events import events_of
from teachd.mdp.domain import Domain
from teachd.schemas.tests import DifficultyRequestSchema
from tests import shelf
from tests.calls import PRESETS, call, forget, refusal
from tests.library.learners.playing import MUDDY, RECKLESS, answered, forecast, shown

PLAIN = MUDDY | {"map": ["#...", "#...", "G..."]}
OTHER_MUD = {"map": ["#...", "#...", "G.m."], "agent": [3, 2], "items": {}, "carrying": ["package"]}
SIGNS = {"prior": [[-1, 0], [0, -1]]}


def p_person(history=(), test=OTHER_MUD, domain="delivery", **options):
    return forecast(domain, test, history, **options)["p_person"]


def test_a_demonstration_helps_in_part_and_again_when_repeated():
    chances = [p_person([shown(MUDDY)] * times) for times in range(4)]
    assert chances == sorted(chances) and chances[0] + 0.1 < chances[1] and chances[-1] < 0.9
    assert forecast("delivery", OTHER_MUD, [shown(MUDDY)])["p_correct"] == 1


def test_p_correct_after_a_history_is_that_of_the_updated_belief():
    history = [shown(MUDDY), answered(OTHER_MUD, RECKLESS), {"kind": "constraint", "constraint": [-1, 0, 0]}]
    belief = call("beliefs/update", "delivery", observations=history)["belief"]
    test = MUDDY | {"map": ["#...", "#mm.", "G..."], "items": {"battery": [3, 0]}}
    assert (
        forecast("delivery", test, history)["p_correct"]
        == forecast("delivery", test, belief=belief)["p_correct"]
    )


def test_what_was_shown_fades():
    later = [shown(MUDDY)] + [shown(PLAIN)] * 10
    assert p_person() < p_person(later) < p_person([shown(MUDDY)]) - 0.03
    lasting = {"forgetting": 0, "imitation": 0}
    assert p_person(later, learner=lasting) == pytest.approx(p_person(later[:1], learner=lasting), abs=1e-6)


def test_a_route_like_one_that_was_shown_is_likelier():
    def gain_from_imitation(history):
        return p_person(history, learner={"imitation": 3}) - p_person(history, learner={"imitation": 0})

    through_the_mud = MUDDY | {"map": ["#...", "#...", "Gm.."], "agent": [3, 2]}
    assert gain_from_imitation([shown(MUDDY)]) > 0.05 > -0.05 > gain_from_imitation([shown(through_the_mud)])
    assert gain_from_imitation([]) == 0


def test_answers_tell_about_the_person():
    right, wrong = answered(MUDDY, "delivery"), answered(MUDDY, RECKLESS)
    assert p_person([wrong]) + 0.05 < p_person() < p_person([right]) - 0.05
    assert p_person([shown(MUDDY), wrong] * 3 + [shown(MUDDY)] * 5) + 0.1 < p_person([shown(MUDDY)])


def test_being_told_counts_like_being_shown():
    assert p_person([{"kind": "constraint", "constraint": [-1, 0, 2]}]) > p_person() + 0.1
    assert p_person(belief={"constraints": [[0, 0, -1], [-1, 0, 2]]}) > p_person() + 0.1


@pytest.mark.parametrize(
    "worse", [{"uptake": 0.05}, {"noise": 2}, {"slip": 0.1}, {"effort": 10}, {"hunch": 0}]
)
def test_each_parameter_pulls_the_way_its_name_says(worse):
    assert p_person([shown(MUDDY)], learner=worse) < p_person([shown(MUDDY)]) - 0.005


def test_expectations_count_whether_stated_or_fitted():
    def expecting(mud):
        return p_person(domain={"preset": "delivery", "expectations": [mud, 0, -1]})

    assert expecting(-0.3) < p_person() < expecting(-8)
    assert (
        p_person(learner={"emphasis": {"mud": 4}}) > p_person() == p_person(learner={"emphasis": {"ice": 4}})
    )


def test_an_untaught_forecast_agrees_with_an_integral(monkeypatch):
    """Two routes and two costs: the ratio of the weights is all that matters."""
    monkeypatch.setattr(population, "NEAR_SHARE", 1e-12)
    domain = shelf.YARD | SIGNS | {"expectations": [-2.5, -1]}
    learner = {"spread": 0.5, "noise": 0.3, "slip": 0, "lure": 0}
    mud, step = np.array([2.5, 1])[:, None] * np.exp(0.5 * stats.t(6).rvs((2, 200_000), random_state=0))
    # The robot takes three clean steps. One action counts 1 of mud, and 2 steps on average.
    typical = 0.05 * mud + (3 + 0.05 * 2) * step
    expected = population.SHARES.T @ special.expit(population.CARE * (mud - 2 * step) / typical / 0.3)
    assert p_person(test=shelf.at("s"), domain=domain, learner=learner) == pytest.approx(
        expected.mean(), abs=0.01
    )


def test_the_units_of_a_feature_do_not_matter():
    def in_units(size):
        domain = shelf.choices([-3 / size, -1], [size, 1], [0, 3], [3 * size, 0]) | SIGNS
        return p_person([shown(shelf.at("s"))], shelf.at("s"), domain)

    assert in_units(1) == pytest.approx(in_units(1_000))


def test_a_person_is_drawn_to_a_boon_that_the_robot_passes_up():
    test = {"map": [".....G", "......", "......", "......"], "agent": [4, 0], "items": {"board": [4, 2]}}
    lured, sober = (forecast("skateboard", test, learner={"lure": lure}) for lure in (4, 0))
    assert "pickup" in lured["likeliest_wrong"]["actions"] and lured["p_person"] < sober["p_person"] - 0.1


DOMAINS = {
    **{preset: preset for preset in PRESETS},
    "sixteen features": shelf.random_grid(0, 8, features=16),
    "no goal": shelf.one_hot_grid(52, 4, 3),
    "slip": shelf.random_grid(2, 5, slip=0.1),
    "horizon": shelf.random_grid(1, 7) | {"discount": 0.9, "horizon": 3},
    "table": shelf.random_table(3, chance=True, discount=0.9),
}


@pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
def test_the_likeliest_wrong_answer_is_a_whole_wrong_answer_on_any_domain(domain):
    tests = [one["scenario"] for one in call("tests/select", domain, count=3)["tests"]]
    history = [shown(test) for test in tests[:2]]
    forecasts = call("tests/difficulty", domain, tests=tests, history=history)["tests"]
    failable = [(test, one) for test, one in zip(tests, forecasts, strict=True) if "likeliest_wrong" in one]
    assert failable
    for test, one in failable:
        answer = dict(one["likeliest_wrong"], scenario=test)
        assert 0 < answer.pop("chance") <= 1 - one["p_person"] < 1
        assert call("tests/grade", domain, answers=[answer])["answers"][0]["status"] == "suboptimal"
    forget()
    for test, one in zip(tests[-2:], forecasts[-2:], strict=True):
        assert forecast(domain, test, history)["p_person"] == pytest.approx(one["p_person"], rel=1e-9)


@pytest.mark.parametrize("seed", range(6))
def test_every_route_that_is_best_under_some_costs_is_weighed(seed):
    rng = np.random.default_rng(seed)
    counts = rng.integers(0, 9, (8, 2))
    request = DifficultyRequestSchema().load(
        {"domain": shelf.choices([-1.3, -1], *counts.tolist()), "tests": []}
    )
    (event,) = events_of(Domain(request["domain"], Cache()), [shown(shelf.at("s"))])
    best = {tuple(counts[np.argmin(counts @ [ratio, 1])]) for ratio in 1.3 * np.geomspace(0.11, 9, 200)}
    assert best <= set(map(tuple, event.choices.counts - event.choices.missed))


def test_gains_are_what_the_demonstration_then_brings():
    request = DifficultyRequestSchema().load(
        {"domain": {"preset": "delivery"}, "tests": [], "learner": {"imitation": 0}}
    )
    domain = Domain(request["domain"], Cache())
    robot, scenarios = domain.family(), [MUDDY, PLAIN, OTHER_MUD]
    person, ideal = (
        learners.person(request, domain),
        learners.ideal_learner(request, domain, reading.model(request)),
    )
    scenes = person.population.impression.of_scenes(
        robot, np.array([robot.world.find(one)[0] for one in scenarios])
    )
    events = events_of(domain, [shown(one) for one in scenarios])
    rises = [person.after(event).chances(scenes).mean() - person.chances(scenes).mean() for event in events]
    assert person.gains(scenes) == pytest.approx(rises, abs=1e-5) and rises[0] > 0.05
    bits = [np.log2(ideal.belief.fraction / ideal.after(event).belief.fraction) for event in events]
    assert ideal.gains(scenes) == pytest.approx(bits)


@pytest.mark.parametrize("measure", ["p_correct", "p_person"])
def test_tests_are_banded_by_either_chance(measure):
    history = [shown(MUDDY)]
    result = call("tests/select", "delivery", band_by=measure, history=history, edges=[0.2, 0.5])
    bands = {band["name"]: band for band in result["bands"]}
    assert [test["band"] for test in result["tests"]] == ["low"] * 2 + ["medium"] * 2 + ["high"] * 2
    for test in result["tests"]:
        assert bands[test["band"]]["lowest"] <= 1 - test[measure] <= bands[test["band"]]["highest"]
        assert test["p_person"] == pytest.approx(p_person(history, test["scenario"]))


def test_a_long_history_of_contradictions_still_gives_a_chance():
    history = [answered(MUDDY, "delivery"), answered(MUDDY, RECKLESS), shown(MUDDY)] * 300
    assert 0.1 < p_person(history) < 0.9


@pytest.mark.parametrize(
    ("learner", "fault"),
    [({"slip": 2}, "/learner/slip"), ({"memory": 1}, "/learner/memory"), ({"noise": 0}, "/learner/noise")],
)
def test_bad_parameters_are_refused(learner, fault):
    assert refusal("tests/difficulty", "delivery", tests=[MUDDY], learner=learner).startswith(fault)


@pytest.mark.parametrize("end", [0, 1])
def test_parameters_at_the_ends_of_their_ranges_give_chances(end):
    chances = dict.fromkeys(["hunch", "uptake", "forgetting", "slip"], end)
    sizes = dict.fromkeys(["goal_worth", "noise", "effort", "lure", "imitation"], [1e-6, 1e6][end]) | {
        "spread": 20 * end
    }
    history = [shown(MUDDY), answered(MUDDY, RECKLESS), answered(MUDDY, "delivery")]
    assert 0 <= p_person(history, learner=chances | sizes) <= 1
    assert call("lessons/next", "delivery", history=history, learner=chances | sizes)["step"] in (
        "show",
        "ask",
    )
