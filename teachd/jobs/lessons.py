"""The next step of a lesson."""

from dataclasses import replace

import numpy as np

from teachd.cache import Cache
from teachd.errors import within
from teachd.jobs import explaining, learners, reading, writing
from teachd.jobs.reading import Json
from teachd.learners.events import ANSWER, DEMONSTRATION, Event
from teachd.learners.ideal import IdealLearner
from teachd.learners.learner import after_all
from teachd.learners.runs import Runs
from teachd.lessons.classroom import Classroom
from teachd.lessons.lesson import FINISHED, Lesson
from teachd.lessons.showings import Showing
from teachd.lessons.standing import Standing
from teachd.mdp.domain import Domain
from teachd.mdp.routes import plain_numbers
from teachd.teaching import grading
from teachd.teaching.counterfactuals import Counterfactual
from teachd.teaching.models import EXACT, ONE_STEP, exact_is_affordable
from teachd.teaching.teacher import Step, Teacher, make_room
from teachd.words import constraints as trade_offs
from teachd.words import lessons as sentences
from teachd.words.vocabulary import Vocabulary

# The most that `progress` reads while a step remains.
NEARLY_DONE = 0.95


def lesson_step(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    teacher, events = _teacher(request, domain), learners.history(request, domain)
    untaught = learners.ideal_learner(request, domain, teacher.model)
    with within("history"):
        ideal = after_all(untaught, events)
    before = after_all(untaught, events[:-1])
    person = learners.person(request, domain)
    lesson = Lesson(Classroom.after(teacher, events, request["attempts"], untaught, person))
    cue, words, standing = lesson.cue(), explaining.vocabulary(domain), lesson.standing
    written = {
        "step": cue.kind,
        "heading": sentences.cue(cue.kind, bool(cue.showing and cue.showing.review)),
        "belief": writing.belief(domain, ideal.belief),
        "dropped": writing.rows(ideal.dropped_since(before)),
        "masked_features": [domain.features[feature] for feature in np.flatnonzero(lesson.masked(cue))],
        "options": writing.teaching_options(teacher, request) | {"attempts": standing.attempts},
        **_tallies(events),
        **_progress(standing, cue.kind == FINISHED),
        "mastery": _mastery(words, lesson, domain.weights),
    }
    if events and events[-1].kind == ANSWER:
        robot, state = domain.situation(events[-1].entry["scenario"])
        written["grade"] = writing.grade(robot, grading.judge(robot, state, events[-1].entry), domain)
    if cue.showing:
        return written | _demonstration(words, teacher, cue.showing, [ideal, untaught], request)
    if cue.test is not None:
        return written | _test(lesson, cue.test)
    return written | _outcome(words, lesson, written["score"], domain.weights)


def _teacher(request: Json, domain: Domain) -> Teacher:
    """On a large map with chance, even one start's exact cone can take hundreds of plans."""
    teacher = reading.teacher(request, domain)
    robot = teacher.robot
    slow = robot.graph.chances is not None and teacher.model.name == EXACT and not exact_is_affordable(robot)
    return replace(teacher, model=reading.model(request, ONE_STEP)) if slow else teacher


def _tallies(events: list[Event]) -> Json:
    answers = [event for event in events if event.kind == ANSWER]
    return {
        "score": {"right": sum(answer.optimal for answer in answers), "asked": len(answers)},
        "effort": {
            "watched": sum(event.actions for event in events if event.kind == DEMONSTRATION),
            "walked": sum(answer.actions for answer in answers),
        },
        "slips": [place for place, event in enumerate(events) if event.slipped],
    }


def _progress(standing: Standing, finished: bool) -> Json:
    units = max(len(standing.rows), 0 if finished else 1)
    if finished:
        return {"unit": units, "units": units, "progress": 1.0}
    return {
        "unit": min(standing.units, units - 1),
        "units": units,
        "progress": NEARLY_DONE * standing.progress,
    }


def _mastery(words: Vocabulary, lesson: Lesson, weights: np.ndarray) -> list[Json]:
    standing = lesson.standing
    marks = {
        "taught": standing.taught,
        "confirmed": standing.confirmed,
        "misconception": standing.misconceived,
    }
    return [
        {
            "constraint": plain_numbers(row),
            "sentence": trade_offs.sentence(words, row, weights, weights),
            "topic": trade_offs.topic(words, row),
            "chance": float(standing.chances[number]),
            "mastered": not lesson.missing[number],
            **{name: bool(values[number]) for name, values in marks.items()},
        }
        for number, row in enumerate(standing.rows)
    ]


def _outcome(words: Vocabulary, lesson: Lesson, score: Json, weights: np.ndarray) -> Json:
    missing = lesson.standing.rows[lesson.missing]
    # With no scene to show, nothing could be taught or checked.
    mastered = bool(lesson.room.teacher.allowed.any()) and not len(missing)
    return {
        "mastered": mastered,
        "missing": [trade_offs.sentence(words, row, weights, weights) for row in missing],
        "outcome": sentences.outcome(words, score["right"], score["asked"], mastered, missing),
    }


def _test(lesson: Lesson, test: int) -> Json:
    scenes = lesson.room.scenes
    return {
        "test": scenes.robot.world.scenario(scenes.starts[test]),
        "seen_before": not lesson.questions.is_new(test),
        "p_correct": lesson.questions.p_correct(test),
        **learners.written(lesson.standing.person.forecast(scenes.choices[test])),
    }


def _demonstration(
    words: Vocabulary, teacher: Teacher, showing: Showing, viewers: list[IdealLearner], request: Json
) -> Json:
    """Its counterfactuals are those of the first viewer to whom its point is news."""
    robot, (start, point, review, route) = teacher.robot, showing
    viewer = next((one for one in viewers if one.belief.cuts(point[None])[0]), viewers[-1])
    rows = teacher.model.cones(robot, np.array([start]), viewer.belief).rows
    step = Step(start, rows, *make_room(viewer.belief, rows, robot, teacher.model.seed), [], viewer.belief)
    mistake = None
    if route:
        (missed,) = Runs.of([route]).missed(robot)
        mistake = Counterfactual(route, robot.counts.values[start] - missed, _erring(robot.weights, missed))
    shown = writing.demonstration(viewer.domain, teacher, step, request, point, mistake)
    said = shown.get("point") or trade_offs.point(words, point, robot.weights)
    return {"demonstration": shown, "point": said, "review": review}


def _erring(weights: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """The robot's weights, changed just enough to prefer the mistake clearly."""
    direction = missed * (weights**2 + 1e-6 * (weights @ weights))
    changed = weights - direction * (1.25 * (missed @ weights) / (missed @ direction))
    return changed / np.linalg.norm(changed)
