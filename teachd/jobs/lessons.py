"""The next step of a lesson."""

from teachd.belief.cones import EXACT_FEATURES
from teachd.cache import Cache, digest
from teachd.jobs import reading, writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain
from teachd.teaching import grading, lessons


def lesson_step(request: Json, cache: Cache) -> Json:
    domain, history = Domain(request["domain"], cache), request["history"]
    key = digest(domain.key, {name: request[name] for name in sorted(set(request) - {"domain", "history"})})
    start, teacher = reading.start(request, domain), reading.teacher(request, domain)
    lesson = lessons.Lesson(domain, teacher, start, request["attempts"], key)
    cue = lesson.replay(history)
    written = {
        "step": cue.kind,
        "belief": writing.belief(domain, lesson.belief()),
        "dropped": writing.rows(lesson.moments[-1].knowledge.dropped),
        "masked_features": [domain.features[feature] for feature in cue.masked],
        "unit": cue.unit,
        "options": writing.teaching_options(teacher, request) | {"attempts": lesson.attempts},
    }
    if len(domain.features) <= EXACT_FEATURES:
        written["units"] = lesson.unit_count()
    if history and history[-1]["kind"] == "answer":
        robot, state = domain.situation(history[-1]["scenario"])
        written["grade"] = writing.grade(robot, grading.judge(robot, state, history[-1]), domain)
    if cue.kind == lessons.ASK:
        assert cue.row is not None
        written["test"], written["seen_before"] = lesson.test(cue.row)
    elif cue.kind != lessons.FINISHED:
        written["demonstration"] = writing.demonstration(domain, teacher, lesson.demonstration(cue), request)
    return written
