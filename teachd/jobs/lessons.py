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
from teachd.lessons.lesson import ASK, FINISHED, Cue, Lesson
from teachd.lessons.standing import Standing
from teachd.mdp.domain import Domain
from teachd.mdp.routes import plain_numbers
from teachd.teaching import grading
from teachd.teaching.counterfactuals import Counterfactual
from teachd.teaching.models import EXACT, JOINED, exact_is_affordable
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
    lesson = Lesson.after(teacher, events, request["attempts"], untaught, learners.person(request, domain))
    cue, words, standing = lesson.cue(), explaining.vocabulary(domain), lesson.standing
    written = {
        "step": cue.kind,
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
    if cue.kind == FINISHED:
        return written | _outcome(words, lesson, written["score"], domain.weights)
    if cue.kind == ASK:
        return written | _test(lesson, cue) | {"heading": sentences.cue(cue.kind)}
    return written | _demonstration(words, lesson, cue, [ideal, untaught], request)


def _teacher(request: Json, domain: Domain) -> Teacher:
    """On a large map with chance, even one start's exact cone can take hundreds of plans."""
    teacher = reading.teacher(request, domain)
    robot = teacher.robot
    slow = robot.graph.chances is not None and teacher.model.name == EXACT and not exact_is_affordable(robot)
    return replace(teacher, model=reading.model(request, JOINED)) if slow else teacher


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
    units = max(len(standing.rows), not finished)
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
    mastered = bool(lesson.teacher.allowed.any()) and not len(missing)
    return {
        "heading": sentences.cue(FINISHED),
        "mastered": mastered,
        "missing": [trade_offs.sentence(words, row, weights, weights) for row in missing],
        "outcome": sentences.outcome(words, score["right"], score["asked"], mastered, missing),
    }


def _test(lesson: Lesson, cue: Cue) -> Json:
    place = int(lesson.scenes.starts.searchsorted(cue.start))
    return {
        "test": lesson.teacher.robot.world.scenario(cue.start),
        "seen_before": not lesson.questions.is_new(place),
        "p_correct": lesson.questions.p_correct(place),
        **learners.written(lesson.standing.person.forecast(lesson.scenes.choices[place])),
    }


def _demonstration(
    words: Vocabulary, lesson: Lesson, cue: Cue, viewers: list[IdealLearner], request: Json
) -> Json:
    """Its counterfactuals are those of the first viewer to whom its point is news."""
    assert cue.point is not None
    teacher, robot, point = lesson.teacher, lesson.teacher.robot, cue.point
    viewer = next((one for one in viewers if one.belief.cuts(point[None])[0]), viewers[-1])
    belief = viewer.belief
    rows = teacher.model.cones(robot, np.array([cue.start]), belief).rows
    step = Step(cue.start, rows, *make_room(belief, rows, robot, teacher.model.seed), [], belief)
    mistake = None
    if cue.mistake:
        (missed,) = Runs.of([cue.mistake]).missed(robot)
        mistake = Counterfactual(
            cue.mistake, robot.counts.values[cue.start] - missed, _erring(robot.weights, missed)
        )
    shown = writing.demonstration(viewer.domain, teacher, step, request, point, mistake)
    return {
        "heading": sentences.cue(cue.kind, cue.review),
        "demonstration": shown,
        "point": shown.get("point") or trade_offs.point(words, point, robot.weights),
        "review": cue.review,
    }


def _erring(weights: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """The robot's weights, changed just enough to prefer the mistake clearly."""
    direction = missed * (weights**2 + 1e-6 * (weights @ weights))
    changed = weights - direction * (1.25 * (missed @ weights) / (missed @ direction))
    return changed / np.linalg.norm(changed)
