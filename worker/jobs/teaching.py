"""Demonstrations, curricula and lessons."""

from worker import cache
from worker.belief.cones import EXACT_FEATURES
from worker.jobs import reading, writing
from worker.jobs.reading import Json
from worker.mdp.domain import Domain
from worker.teaching import curricula, difficulty, grading, lessons
from worker.teaching.models import ONE_STEP
from worker.teaching.teacher import Step, Teacher

# Where p_correct is estimated, a mean over all candidates needs few learners.
LEARNERS_FOR_A_MEAN = 32


def next_demonstration(request: Json) -> Json:
    domain = Domain(request["domain"])
    start, teacher = reading.start(request, domain), reading.teacher(request, domain)
    options = {"options": writing.teaching_options(teacher, request)}
    if step := teacher.next(*start):
        return writing.step(domain, teacher, step, request) | options
    belief = writing.belief(domain, *start)
    return {
        "done": True,
        "information_gain": 0.0,
        "belief": belief,
        "masked_features": [],
        "dropped": [],
    } | options


def _planned(teacher: Teacher, start: curricula.Start, options: Json) -> tuple[list[Step], Json]:
    length, budget, proof = options.get("length"), options.get("budget"), {}
    if not options["counterfactual_scaffolding"]:
        steps = curricula.baseline(teacher, start, length, budget)
    elif options["search"] == "optimal":
        steps, proof["proved_optimal"] = curricula.optimal(
            teacher, start, length or budget, options["search_seconds"]
        )
    else:
        steps = (
            curricula.matched(teacher, start, length) if length else curricula.greedy(teacher, start, budget)
        )
    return curricula.with_reviews(teacher, start, steps, length or 0), proof


def curriculum(request: Json) -> Json:
    domain = Domain(request["domain"])
    options: Json = {"counterfactual_scaffolding": True, "search": "greedy"}
    if request.get("search") == "optimal":
        options["search_seconds"] = 5.0
    options |= {name: request[name] for name in (*options, "budget", "length") if name in request}
    start = reading.start(request, domain)
    teacher = reading.teacher(request, domain, None if options["counterfactual_scaffolding"] else ONE_STEP)
    steps, proof = _planned(teacher, start, options)
    robot, judging, written = teacher.robot, reading.family_model(request, domain), []
    for step in steps:
        chances = difficulty.chances(judging, robot, robot.candidates, step.after, LEARNERS_FOR_A_MEAN)
        written.append(
            writing.step(domain, teacher, step, request) | {"mean_p_correct": float(chances.p_correct.mean())}
        )
    return {
        "steps": written,
        "belief": written[-1]["belief"] if steps else writing.belief(domain, *start),
        "complete": not teacher.has_news(steps[-1].after if steps else start.belief),
        "unteachable": writing.unteachable(
            domain, teacher.model.for_any_belief.cones(robot, robot.candidates, None)
        ),
        "options": writing.teaching_options(teacher, request) | options,
        **proof,
    }


def lesson_step(request: Json) -> Json:
    request = {"feature_scaffolding": True, "attempts": 3} | request
    domain, history = Domain(request["domain"]), request["history"]
    key = cache.digest(
        domain.key, {name: request[name] for name in sorted(set(request) - {"domain", "history"})}
    )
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
        ((robot, state),) = domain.situations([history[-1]["scenario"]], lambda _: "/history")
        written["grade"] = writing.grade(robot, grading.judge(robot, state, history[-1]))
    if cue.kind == lessons.ASK:
        assert cue.row is not None
        written["test"], written["seen_before"] = lesson.test(cue.row)
    elif cue.kind != lessons.FINISHED:
        written["demonstration"] = writing.demonstration(domain, teacher, lesson.demonstration(cue), request)
    return written
