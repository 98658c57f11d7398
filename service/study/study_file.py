"""study.yaml, the one file that the researcher edits."""

import re
from pathlib import Path
from typing import Any

from marshmallow import INCLUDE, Schema, fields, post_load, validate, validates_schema

from service.study import Json
from teachd import limits
from teachd.documents import read_document
from teachd.problems import Problem
from teachd.schemas.beliefs import seed
from teachd.schemas.fields import Choice, Flag, Many, Name, Names, Number, Vector, Whole, fault
from teachd.validation import load_request

VERSION = 2
MOST_PARTS = 24
PAPERS_DOMAINS = ["delivery", "colored_tiles", "skateboard"]
PAPERS_ARMS: dict[str, Json] = {
    "baseline": {"counterfactual_scaffolding": False, "feature_scaffolding": False},
    "feature": {"counterfactual_scaffolding": False, "feature_scaffolding": True},
    "counterfactual": {"counterfactual_scaffolding": True, "feature_scaffolding": False},
    "both": {"counterfactual_scaffolding": True, "feature_scaffolding": True},
}
ARMS: dict[str, Json] = PAPERS_ARMS | {
    "closed_loop": {"teaching": "lesson"},
    "designed": {"scenes": "designed"},
}
RATINGS = {
    "informativeness": {
        "after": "teaching",
        "question": "How much did these examples tell you about what earns a good score?",
        "lowest": "Nothing",
        "highest": "A great deal",
    },
    "mental_effort": {
        "after": "teaching",
        "question": "How hard did you have to think to see why the robot chose its routes?",
        "lowest": "Not at all",
        "highest": "Very hard",
    },
    "confidence": {
        "after": "test",
        "question": "How sure are you that no route scores better than yours?",
        "lowest": "Not at all",
        "highest": "Completely",
    },
}
# Request fields that the study fills in for every arm.
FILLED_IN = ("domain", "history", "exclude", "seed")
LESSON_STEPS = 20
IDLE_MINUTES = 20.0


def words(**kwargs: Any) -> Name:
    return Name(validate=validate.Regexp(r"\s*\S", error="Must not be empty."), **kwargs)


def plain_name() -> Name:
    error = "Must be lower-case letters, digits and _, beginning with a letter."
    return Name(validate=validate.Regexp(r"[a-z][a-z0-9_]{0,39}\Z", error=error))


def completion_code() -> Name:
    return Name(validate=validate.Regexp(r"[\w-]{1,64}\Z", re.ASCII, error="Must be letters and digits."))


class ArmSchema(Schema):
    """Any other field is an option of /v1/curricula or /v1/lessons/next, and that operation checks it."""

    class Meta:
        unknown = INCLUDE

    teaching = Choice(["curriculum", "lesson"], load_default="curriculum")
    explain = Flag()
    max_steps = Whole(1, limits.CURRICULUM_LENGTH)

    @post_load
    def complete(self, arm: Json, **_: Any) -> Json:
        if taken := set(arm) & set(FILLED_IN):
            raise fault([min(taken)], "The study sets this for every arm.")
        own = {name: arm.pop(name) for name in self.fields if name in arm}
        if own["teaching"] == "lesson":
            return {"explain": True, "max_steps": LESSON_STEPS} | own | {"options": arm}
        if "max_steps" in own:
            raise fault(["max_steps"], "Applies to `teaching: lesson`. A curriculum takes `length`.")
        return {"explain": False} | own | {"options": arm}


class TestsSchema(Schema):
    per_tier = Whole(1, 100, load_default=2)
    edges = Vector(2, 2)
    scenes = Choice(["family", "designed"])
    max_actions = Whole(1, limits.ROUTE_LENGTH)


class RatingSchema(Schema):
    after = Choice(["teaching", "test"], required=True)
    question = words(required=True)
    lowest = words(required=True)
    highest = words(required=True)


class AttentionCheckSchema(Schema):
    question = words(required=True)
    choices = Names(MOST_PARTS, 2, required=True)
    answer = Name(required=True)

    @validates_schema
    def check_answer(self, check: Json, **_: Any) -> None:
        if check["choices"].count(check["answer"]) != 1:
            raise fault(["answer"], f"Must be just one of the choices ({', '.join(check['choices'])}).")


class CodesSchema(Schema):
    completed = completion_code()
    no_consent = completion_code()
    failed_attention = completion_code()


class ConductSchema(Schema):
    """What may change while people take part."""

    version = fields.Integer(
        load_default=VERSION, validate=validate.Equal(VERSION, error="This teachd reads version {other}.")
    )
    title = words(load_default="Learn how a robot decides")
    consent = words(required=True)
    minutes = Whole(1, 600)
    codes = fields.Nested(CodesSchema, load_default=dict)
    require_platform_id = Flag(load_default=False)
    idle_minutes = Number(validate=validate.Range(0, min_inclusive=False), load_default=IDLE_MINUTES)


class DesignSchema(Schema):
    """What is frozen once someone has begun."""

    domains = Names(MOST_PARTS, 1, load_default=PAPERS_DOMAINS)
    arms = fields.Dict(plain_name(), fields.Nested(ArmSchema), validate=validate.Length(1, MOST_PARTS))
    length = Whole(1, limits.CURRICULUM_LENGTH)
    tests = fields.Nested(TestsSchema, load_default=lambda: TestsSchema().load({}))
    ratings = fields.Dict(plain_name(), fields.Nested(RatingSchema), load_default=RATINGS)
    rating_points = Whole(2, 11, load_default=5)
    attention_checks = Many(fields.Nested(AttentionCheckSchema), MOST_PARTS, load_default=list)
    attention_failures_allowed = Whole(0, MOST_PARTS, load_default=1)
    practice = Flag(load_default=True)
    seed = seed()

    @post_load
    def complete(self, design: Json, **_: Any) -> Json:
        names = [Path(source).stem.lower() for source in design["domains"]]
        if len(set(names)) < len(names):
            raise fault(["domains"], f"Two are named {max(names, key=names.count)!r}.")
        return {"arms": {name: ArmSchema().load(arm) for name, arm in PAPERS_ARMS.items()}} | design


class StudyFileSchema(ConductSchema, DesignSchema):
    pass


def read_study_file(path: Path, schema: type[Schema] = StudyFileSchema) -> Json:
    document = read_document(path)
    if not isinstance(document, dict):
        raise Problem(422, f"{path} must hold named fields, such as `consent` and `arms`.")
    try:
        return load_request(schema, document)
    except Problem as problem:
        raise Problem(422, f"{path}: {problem.detail}") from problem
