"""Demonstrations and curricula."""

from teachd.cache import Cache
from teachd.jobs import reading, writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain
from teachd.teaching import curricula, difficulty
from teachd.teaching.models import ONE_STEP
from teachd.teaching.teacher import Step, Teacher


def next_demonstration(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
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


def curriculum(request: Json, cache: Cache) -> Json:
    domain = Domain(request["domain"], cache)
    names = ["counterfactual_scaffolding", "search", "budget", "length"]
    names += ["search_seconds"] if request["search"] == "optimal" else []
    options = {name: request[name] for name in names if name in request}
    start = reading.start(request, domain)
    teacher = reading.teacher(request, domain, None if options["counterfactual_scaffolding"] else ONE_STEP)
    steps, proof = _planned(teacher, start, options)
    judging = reading.model(request)
    written = [
        writing.step(domain, teacher, step, request)
        | {"mean_p_correct": difficulty.mean_p_correct(judging, teacher.robot, step.after)}
        for step in steps
    ]
    final = steps[-1].after if steps else start.belief
    unsettled = teacher.candidates.unsettled(final)
    return {
        "steps": written,
        "belief": written[-1]["belief"] if steps else writing.belief(domain, *start),
        "complete": not teacher.has_news(final),
        "unteachable": writing.unteachable(domain, teacher.all_rows()),
        "options": writing.teaching_options(teacher, request) | options,
        **proof,
        **({"unsettled": writing.cone(unsettled)} if len(unsettled) else {}),
    }
