"""A participant's reply to a step: checked, and graded if it is a route."""

from marshmallow import Schema, fields, validate

from service.study import Json, Run
from service.study.folder import Study
from service.study.records import Record
from teachd.problems import Problem
from teachd.schemas.fields import Name, Names, Whole
from teachd.validation import load_request

LONGEST_ROUTE = 10_000
LONGEST_COMMENT = 2_000
NO_SUCH_ROUTE = "This route cannot be taken here. Start it over."


class RouteReplySchema(Schema):
    actions = Names(LONGEST_ROUTE, 1, required=True)
    states = Names(LONGEST_ROUTE + 1)


class RatingsReplySchema(Schema):
    ratings = fields.Dict(Name(), Whole(1, 100), required=True)


class CheckReplySchema(Schema):
    choice = Name(required=True)


class CommentReplySchema(Schema):
    comment = Name(load_default="", validate=validate.Length(max=LONGEST_COMMENT))


def read(study: Study, record: Record, reply: Json, run: Run) -> Json:
    """What the event records of the reply. Steps that ask nothing record nothing."""
    match record.step["kind"]:
        case "test":
            return _graded(study, record, reply, run)[0] | _forecast(study, record, run)
        case "question":
            found, grade = _graded(study, record, reply, run)
            return found | {"comparison": grade}
        case "ratings":
            return _ratings(study, record.step["after"], reply)
        case "check":
            return _check(study.design["attention_checks"][record.step["index"]], reply)
        case "comment":
            return load_request(CommentReplySchema, reply)
    return {}


def _graded(study: Study, record: Record, reply: Json, run: Run) -> tuple[Json, Json]:
    answer = load_request(RouteReplySchema, reply) | {"scenario": record.step["scenario"]}
    try:
        request = {"domain": study.parts[record.step["domain"]]["domain"], "answers": [answer]}
        (grade,) = run("tests/grade", request)["answers"]
    except Problem as problem:
        raise Problem.at("/actions", NO_SUCH_ROUTE) if problem.status == 422 else problem from None
    if grade["status"] == "impossible":
        raise Problem.at("/actions", NO_SUCH_ROUTE)
    route = {name: grade["answer"][name] for name in ("actions", "states")}
    return route | {name: grade.get(name) for name in ("status", "optimal", "regret")}, grade


def _forecast(study: Study, record: Record, run: Run) -> Json:
    domain = record.step["domain"]
    return {
        "p_person": forecasts(study, record.arm, domain, record.history(domain), run)[record.step["test"] - 1]
    }


def forecasts(study: Study, arm: str, domain: str, history: list[Json], run: Run) -> list[float]:
    """`p_person` for each of a domain's tests, from the teaching alone."""
    part, options = study.parts[domain], study.design["arms"][arm]["options"]
    request = {
        "domain": part["domain"],
        "history": history,
        "tests": [one["scenario"] for one in part["tests"]],
    }
    request |= {"learner": options["learner"]} if "learner" in options else {}
    return [test["p_person"] for test in run("tests/difficulty", request)["tests"]]


def _ratings(study: Study, moment: str, reply: Json) -> Json:
    given, asked = load_request(RatingsReplySchema, reply)["ratings"], study.ratings_after(moment)
    if given.keys() != asked.keys() or max(given.values()) > study.design["rating_points"]:
        raise Problem.at(
            "/ratings", f"Rate each of {', '.join(asked)} from 1 to {study.design['rating_points']}."
        )
    return {"ratings": given}


def _check(check: Json, reply: Json) -> Json:
    choice = load_request(CheckReplySchema, reply)["choice"]
    if choice not in check["choices"]:
        raise Problem.at("/choice", "Must be one of the choices.")
    return {"choice": choice, "passed": choice == check["answer"]}
