"""Each result object declares the fields of its schema."""

from typing import get_args

import pytest
from marshmallow import fields

from teachd.local import find_operation
from teachd.objects import fits, lesson, routes, teaching, tests
from teachd.objects.record import Record, field_types

RESULTS = {
    "demonstrations/next": teaching.Step,
    "beliefs/update": teaching.Update,
    "curricula": teaching.Curriculum,
    "domains/describe": teaching.Description,
    "domains/rules": teaching.Rules,
    "tests/select": tests.Selection,
    "tests/difficulty.tests": tests.Difficulty,
    "tests/grade.answers": routes.Grade,
    "lessons/next": lesson.LessonStep,
    "scenarios/design.demonstration": routes.Demonstration,
    "learners/fit": fits.LearnerFit,
    "weights/fit": fits.WeightsFit,
}


def nested_schema(field):
    return nested_schema(field.inner) if isinstance(field, fields.List) else getattr(field, "schema", None)


def record_in(hint):
    if isinstance(hint, type) and issubclass(hint, Record):
        return hint
    return next(filter(None, map(record_in, get_args(hint))), None)


def untrue(schema, kind):
    """The fields that a record lacks, or declares as always there when they may be left out."""
    declared = field_types(kind)
    for name, field in schema.fields.items():
        if name not in declared:
            yield f"{kind.__name__} lacks {name}"
        elif (
            not field.required and type(None) not in get_args(declared[name]) and kind is not teaching.Belief
        ):
            yield f"{kind.__name__}.{name} may be None"
        elif inner := record_in(declared[name]):
            yield from untrue(nested_schema(field), inner)


@pytest.mark.parametrize("place", RESULTS)
def test_a_record_declares_what_its_operation_gives(place):
    path, _, part = place.partition(".")
    schema = find_operation(path).result()
    assert set(untrue(nested_schema(schema.fields[part]) if part else schema, RESULTS[place])) == set()
