"""Lessons, fits and pictures through the Python API."""

import base64
import json
import re
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import teachd
from examples.python.kitchen import Kitchen
from examples.python.kitchen import domain as kitchen

DELIVERY = teachd.Domain.load("delivery")


def test_the_robots_own_routes_pass_and_another_robots_do_not():
    right = kitchen.lesson().run(kitchen.route).step
    assert right.mastered
    assert right.score.right == right.score.asked > 0
    seen = []
    wrong = kitchen.lesson().run(kitchen.replace(weights={"spill": -20}).route, seen.append)
    assert not wrong.step.mastered
    assert seen == wrong.steps[:-1]
    assert next(step for step in seen if step.step == "feedback").grade.status == "suboptimal"


def test_a_lesson_resumes_from_its_stored_history():
    lesson = DELIVERY.lesson(seed=3)
    for _, step in zip(range(4), lesson, strict=False):
        if step.test:
            lesson.answer(DELIVERY.route(step.test).actions)
    assert DELIVERY.lesson(json.loads(json.dumps(lesson.history)), seed=3).step == lesson.step


def test_what_is_out_of_turn_or_refused_changes_nothing():
    lesson = kitchen.lesson()
    with pytest.raises(teachd.Problem, match="no test to answer"):
        lesson.answer(["fill a bowl"])
    with pytest.raises(teachd.Problem, match=r"Call lesson\.answer"):
        list(lesson)
    before = lesson.history
    for act in (lesson.watch, lambda: lesson.answer("fill a bowl"), lambda: lesson.simulate("clever")):
        with pytest.raises(teachd.Problem):
            act()
    assert lesson.history == before
    assert lesson.answer(kitchen.route(lesson.step.test)).grade.optimal


def test_a_learner_is_fitted_to_simulated_lessons_and_used_in_later_calls():
    lessons = [kitchen.lesson().simulate("noisy", seed) for seed in range(3)]
    assert lessons[0].history == kitchen.lesson().simulate("noisy", 0).history
    fit = kitchen.fit_learner([lessons[0].history, *lessons[1:]])
    assert (fit.people, fit.answers) == (3, sum(lesson.step.score.asked for lesson in lessons))
    test = kitchen.rules().scenario
    assert kitchen.difficulty(test, learner=fit) == kitchen.difficulty(test, learner=fit.learner)
    assert kitchen.difficulty(test, learner={"noise": 5}) != kitchen.difficulty(test)
    assert "forgetting" in fit._repr_html_()


def test_weights_are_fitted_to_a_domain_that_has_none(tmp_path):
    routes = [
        kitchen.route({"start": start}) for start in kitchen.as_dict()["tabular"]["instances"][0]["starts"]
    ]
    kitchen.replace(weights=None).save(tmp_path / "unweighted.yaml")
    unweighted = teachd.Domain.load(tmp_path / "unweighted.yaml")
    with pytest.raises(teachd.Problem, match="/domain/weights"):
        unweighted.curriculum()
    fit = unweighted.fit_weights(
        [{"scenario": routes[0].scenario, "actions": routes[0].actions}, *routes[1:]]
    )
    spill, tray, second = fit.domain.weights.values()
    assert (fit.agreement, 5 < spill / second < 6, 2 < tray / second < 3) == (1, True, True)
    assert fit.domain.lesson().run(kitchen.route).step.mastered


def test_weights_that_do_not_explain_the_robot_give_no_domain():
    def logged(metres):
        start = kitchen.scenario(start=Kitchen(metres, "no tray"))
        return {
            "scenario": start,
            "actions": ["fill a bowl", f"{'hurry' if metres == 4 else 'walk'} to the table"],
        }

    fit = kitchen.fit_weights(map(logged, (2, 4, 6)))
    with pytest.raises(teachd.Problem, match="would teach something false"):
        _ = fit.domain


def test_a_scene_is_designed_for_a_constraint_by_name():
    shown = DELIVERY.design_scene({"mud": -1, "action": 2}, size=(5, 5))
    assert [-1, 0, 2] in shown.constraints
    assert DELIVERY.grade(shown, shown).optimal


def pictures_in(shown):
    """The pictures that a notebook would show for an object."""
    bundle, _ = DisplayFormatter().format(shown)
    encoded = re.findall(r"base64,([^\"]+)", bundle.get("text/html", ""))
    return [
        ElementTree.fromstring(svg)
        for svg in [*map(base64.b64decode, encoded), bundle.get("image/svg+xml")]
        if svg
    ]


@pytest.mark.parametrize("domain", [DELIVERY, kitchen], ids=["grid", "table"])
def test_results_draw_themselves(domain):
    step, curriculum = domain.next_demonstration(), domain.curriculum()
    shown = step.demonstration
    grade = domain.grade(shown, shown.counterfactuals[0])
    one_each = [step, shown, shown.scenario, shown.counterfactuals[0], step.belief, grade, grade.answer]
    one_each += [domain.update(None, [shown]), domain.rules(), domain.lesson()]
    assert [len(pictures_in(one)) for one in one_each] == [1] * len(one_each)
    assert len(pictures_in(curriculum)) == len(curriculum)
    assert len(pictures_in(tests := domain.select_tests(step.belief, count=1))) == len(tests) > 0


def test_a_users_words_stay_text():
    marked = teachd.Domain.from_simulator(
        [0, 1],
        lambda state: ["<a>", "<b>"] if state < 2 else [],
        lambda state, action: (2, {"<script>": 1} if action == "<a>" else {"y": 1 + 2 * state}),
        weights={"<script>": -2, "y": -1},
        description="<script>",
    )
    for shown in (
        marked,
        marked.describe(),
        marked.rules(),
        marked.curriculum(),
        marked.lesson().run(marked.route),
    ):
        assert "&lt;script&gt;" in shown._repr_html_()
        assert "<script>" not in shown._repr_html_()


def test_what_is_too_large_to_draw_is_shown_as_text(monkeypatch):
    spec = kitchen.as_dict()
    spec["tabular"]["instances"][0]["coordinates"] = {name: [n, 0] for n, name in enumerate(kitchen.states)}
    scenario = teachd.Domain(spec).rules().scenario
    monkeypatch.setattr("teachd.limits.PICTURE_PLACES", 1)
    assert DisplayFormatter().format(scenario)[0] == {"text/plain": repr(scenario)}
