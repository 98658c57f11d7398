"""Every operation, declared once. Routes, OpenAPI and the command line follow from this list."""

from dataclasses import dataclass
from typing import Any

from marshmallow import Schema

from teachd.schemas import (
    beliefs,
    design,
    domains,
    drafts,
    fitting,
    grading,
    learners,
    lessons,
    pictures,
    rules,
    showing,
    teaching,
    tests,
)


@dataclass(frozen=True)
class Operation:
    path: str
    """Below /v1/, and the name that `teachd run` takes."""
    id: str
    """The method's name in generated clients."""
    summary: str
    request: type[Schema]
    result: type[Schema]
    job: str
    """The job function, as module:name. Only workers import it."""
    example: dict[str, Any]


DELIVERY = {"preset": "delivery"}
MUDDY = {"map": ["#...", "#m..", "G..."], "agent": [1, 0], "items": {}, "carrying": ["package"]}

OPERATIONS = [
    Operation(
        "demonstrations/next",
        "nextDemonstration",
        "Choose the most informative demonstration",
        teaching.NextRequestSchema,
        teaching.NextSchema,
        "teachd.jobs.teaching:next_demonstration",
        {"domain": DELIVERY},
    ),
    Operation(
        "beliefs/update",
        "updateBelief",
        "Update a belief with demonstrations, answers and constraints",
        beliefs.UpdateRequestSchema,
        beliefs.UpdateSchema,
        "teachd.jobs.beliefs:update",
        {"domain": DELIVERY, "observations": [{"kind": "demonstration", "scenario": MUDDY}]},
    ),
    Operation(
        "tests/difficulty",
        "testDifficulty",
        "Say how hard tests are for a belief",
        tests.DifficultyRequestSchema,
        tests.DifficultiesSchema,
        "teachd.jobs.tests:difficulty",
        {"domain": DELIVERY, "tests": [MUDDY]},
    ),
    Operation(
        "tests/select",
        "selectTests",
        "Choose unlike tests by difficulty, or tests of one constraint",
        tests.SelectRequestSchema,
        tests.SelectionSchema,
        "teachd.jobs.tests:select",
        {"domain": DELIVERY, "count": 1},
    ),
    Operation(
        "tests/grade",
        "gradeAnswers",
        "Grade a learner's answers",
        grading.GradeRequestSchema,
        grading.GradesSchema,
        "teachd.jobs.grading:grade",
        {
            "domain": DELIVERY,
            "answers": [{"scenario": MUDDY, "actions": ["down", "down", "left", "dropoff"]}],
        },
    ),
    Operation(
        "curricula",
        "planCurriculum",
        "Plan a whole series of demonstrations",
        teaching.CurriculumRequestSchema,
        teaching.CurriculumSchema,
        "teachd.jobs.teaching:curriculum",
        {"domain": DELIVERY, "search": "optimal"},
    ),
    Operation(
        "lessons/next",
        "nextLessonStep",
        "Say what a lesson does next: show, ask, correct or finish",
        lessons.LessonRequestSchema,
        lessons.LessonStepSchema,
        "teachd.jobs.lessons:lesson_step",
        {"domain": DELIVERY, "history": []},
    ),
    Operation(
        "learners/fit",
        "fitLearner",
        "Fit the model of a person to a pilot's histories",
        learners.FitRequestSchema,
        learners.FittedSchema,
        "teachd.jobs.learners:fit",
        {
            "domain": DELIVERY,
            "histories": [
                [{"kind": "answer", "scenario": MUDDY, "actions": ["down", "down", "left", "dropoff"]}]
            ],
        },
    ),
    Operation(
        "weights/fit",
        "fitWeights",
        "Find the weights behind a robot's routes or policy",
        fitting.WeightsFitRequestSchema,
        fitting.WeightsFitSchema,
        "teachd.jobs.fitting:fit",
        {"domain": DELIVERY, "routes": [{"scenario": MUDDY, "actions": ["down", "down", "left", "dropoff"]}]},
    ),
    Operation(
        "domains/describe",
        "describeDomain",
        "Count a domain's parts and say what it can teach",
        beliefs.DescribeRequestSchema,
        beliefs.DescriptionSchema,
        "teachd.jobs.domains:describe",
        {"domain": DELIVERY},
    ),
    Operation(
        "domains/rules",
        "describeRules",
        "Write a domain's rules for a learner, without its weights",
        domains.DomainRequestSchema,
        rules.RulesSchema,
        "teachd.jobs.rules:describe_rules",
        {"domain": DELIVERY},
    ),
    Operation(
        "scenarios/design",
        "designScenario",
        "Design the plainest map that teaches one constraint",
        design.DesignRequestSchema,
        design.DesignSchema,
        "teachd.jobs.design:design",
        {"domain": DELIVERY, "constraint": [-1, 0, 2], "size": [4, 4]},
    ),
    Operation(
        "domains/read",
        "readDomain",
        "Read a domain's YAML or JSON for an editor, and change it in place",
        drafts.ReadRequestSchema,
        drafts.DraftSchema,
        "teachd.jobs.drafts:read",
        {"preset": "delivery", "locate": ["/domain/weights"]},
    ),
    Operation(
        "scenarios/transitions",
        "listTransitions",
        "List every move that can be made in a scenario",
        domains.ScenarioRequestSchema,
        domains.TransitionTableSchema,
        "teachd.jobs.domains:transitions",
        {"domain": DELIVERY, "scenario": MUDDY},
    ),
    Operation(
        "pictures/scenario",
        "drawScenario",
        "Draw a scenario, with routes side by side",
        pictures.ScenarioPictureRequestSchema,
        pictures.PictureSchema,
        "teachd.jobs.pictures:scenario",
        {"domain": DELIVERY, "scenario": MUDDY, "routes": [{}, {"actions": ["down", "down", "left"]}]},
    ),
    Operation(
        "pictures/belief",
        "drawBelief",
        "Draw a belief, and its overlap with a test",
        pictures.BeliefPictureRequestSchema,
        pictures.PictureSchema,
        "teachd.jobs.pictures:belief",
        {"domain": DELIVERY, "test": MUDDY},
    ),
    Operation(
        "showing/choose",
        "chooseRoute",
        "Rank a scenario's routes by how well they show a reward",
        showing.ChooseRequestSchema,
        showing.ChosenRoutesSchema,
        "teachd.jobs.showing:choose",
        {"domain": {"preset": "two_goals"}, "target": "X", "temperature": 0.02},
    ),
    Operation(
        "showing/observe",
        "observeRoutes",
        "Read routes as an observer would",
        showing.ObserveRequestSchema,
        showing.ObservedRoutesSchema,
        "teachd.jobs.showing:observe",
        {"domain": {"preset": "two_goals"}, "temperature": 0.02, "actions": ["up", "right"]},
    ),
]
