"""Grading answers."""

from teachd import progress, tolerances
from teachd.cache import Cache
from teachd.errors import within, within_each
from teachd.jobs import writing
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain, by_robot
from teachd.teaching import grading
from teachd.teaching.horizon import refuse_endless_results


def grade(request: Json, cache: Cache) -> Json:
    answers, grades = request["answers"], []
    domain = Domain(request["domain"], cache)
    with within_each("answers", "scenario"):
        situations = domain.situations([one["scenario"] for one in answers])
    for robot, starts, _ in by_robot(situations):
        refuse_endless_results(robot, starts)
    for index, ((robot, start), answer) in enumerate(zip(situations, answers, strict=True)):
        progress.report(index / len(answers))
        with within("answers", index):
            grades.append(writing.grade(robot, grading.judge(robot, start, answer), domain))
    return {"answers": grades, "tolerance": tolerances.GRADE}
