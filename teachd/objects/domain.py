"""A domain, with a method for each thing that can be asked of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from teachd import local
from teachd.errors import InputError
from teachd.mdp.domain import kind_of
from teachd.objects.drawing import paragraph, table
from teachd.objects.fits import LearnerFit, WeightsFit
from teachd.objects.lesson import Answer, Lesson
from teachd.objects.record import Json, Record
from teachd.objects.routes import Demonstration, Grade, Route, Scenario
from teachd.objects.spec import Amounts, DomainSpec
from teachd.objects.teaching import Belief, Curriculum, Description, Rules, Step, Update
from teachd.objects.tests import Difficulty, Selection, Test
from teachd.problems import Problem
from teachd.progress_bar import progress_bar
from teachd.schemas.scenarios import ScenarioSchema
from teachd.serializer import plain
from teachd.validation import load_request

Observation = Demonstration | Grade | Json
"""What a learner has watched or answered, as an object or as an entry of the API's `history`."""
Place = Scenario | Test | Route | Json
"""A scenario, or something that has one."""


class Domain(DomainSpec):
    """A robot's task and its reward. It never changes, and threads may share it.

    The `options` of a method are further fields of its operation's request.
    """

    def run(self, operation: str, **fields: Any) -> Json:
        """Any operation on this domain, as plain JSON. A field that is None is left out."""
        request = {"domain": self._spec} | {
            name: value for name, value in fields.items() if value is not None
        }
        if self.client:
            return self.client.run(operation, request)
        with progress_bar(operation):
            return local.run(operation, request)

    def describe(self, **options: Any) -> Description:
        return Description(self.run("domains/describe", **options), self)

    def rules(self) -> Rules:
        return Rules(self.run("domains/rules"), self)

    def scenario(self, **fields: Any) -> Scenario:
        """Such as `scenario(map=["S.m", "..G"])`, or `scenario(start=state)` with a simulator's own state."""
        if "start" in fields:
            fields["start"] = self._state_name(fields["start"])
            if self.states and fields["start"] not in self.states:
                raise Problem.at("/start", f"No start of the simulator leads to {fields['start']!r}.")
        given = load_request(ScenarioSchema, plain(fields, ""))
        try:
            return Scenario(plain(kind_of(self._complete_spec).complete(given), ""), self)
        except InputError as error:
            raise Problem.of(error) from None

    def route(self, scenario: Place) -> Route:
        """What the robot does there."""
        return self.grade(scenario, []).nearest_optimal

    def belief(self, *constraints: Amounts, **options: Any) -> Belief:
        """The belief with exactly these constraints. With none, the domain's `prior`."""
        start = {"constraints": list(map(self.vector, constraints))} if constraints else None
        return self.update(start, [], **options).belief

    def next_demonstration(self, belief: Belief | Json | None = None, **options: Any) -> Step:
        """The demonstration that teaches most to a learner with this belief, by default the prior."""
        return Step(self._run_with_objects("demonstrations/next", belief=belief, **options), self)

    def update(
        self, belief: Belief | Json | None, observations: Iterable[Observation], **options: Any
    ) -> Update:
        """The belief after the learner has watched these demonstrations and given these answers."""
        entries = _entries(observations)
        return Update(self.run("beliefs/update", belief=belief, observations=entries, **options), self)

    def curriculum(self, belief: Belief | Json | None = None, **options: Any) -> Curriculum:
        return Curriculum(self._run_with_objects("curricula", belief=belief, **options), self)

    def grade(self, scenario: Place, answer: Answer) -> Grade:
        return self.grade_all([(scenario, answer)])[0]

    def grade_all(self, answers: Iterable[tuple[Place, Answer]]) -> list[Grade]:
        """Many pairs of a scenario and an answer, in one call."""
        sent = [self._answer(*pair) for pair in answers]
        grades = self.run("tests/grade", answers=sent)["answers"]
        return [
            Grade(grade | {"scenario": one["scenario"]}, self)
            for one, grade in zip(sent, grades, strict=True)
        ]

    def difficulty(self, test: Place, belief: Belief | Json | None = None, **options: Any) -> Difficulty:
        """The chance of a right answer. For a person's, give their `history` among the options."""
        return self.difficulties([test], belief, **options)[0]

    def difficulties(
        self, tests: Iterable[Place], belief: Belief | Json | None = None, **options: Any
    ) -> list[Difficulty]:
        result = self._run_with_objects(
            "tests/difficulty", tests=list(map(_scenario, tests)), belief=belief, **options
        )
        return [Difficulty(test, self) for test in result["tests"]]

    def select_tests(self, belief: Belief | Json | None = None, **options: Any) -> Selection:
        result = self._run_with_objects("tests/select", belief=belief, **options)
        for test, route in zip(result["tests"], result["answer_key"], strict=True):
            route["scenario"] = test["scenario"]
        return Selection(result, self)

    def lesson(self, history: Iterable[Observation] = (), **options: Any) -> Lesson:
        """A new lesson, or the one that has this `history` so far."""
        return Lesson(self, _entries(history), plain(self._fields_of(options), ""))

    def design_scene(
        self, constraint: Amounts, size: Sequence[int] | None = None, **options: Any
    ) -> Demonstration:
        """The plainest map, of at most `size` columns and rows, on which the robot shows this constraint."""
        result = self._run_with_objects("scenarios/design", constraint=constraint, size=size, **options)
        return Demonstration(result["demonstration"], self)

    def fit_learner(self, histories: Iterable[Lesson | Iterable[Observation]], **options: Any) -> LearnerFit:
        """The parameters of the model of a person, from one lesson or history for each person."""
        entries = [one.history if isinstance(one, Lesson) else _entries(one) for one in histories]
        return LearnerFit(self._run_with_objects("learners/fit", histories=entries, **options), self)

    def fit_weights(self, routes: Iterable[Route | Json] = (), policy: Iterable[Json] = ()) -> WeightsFit:
        """The weights behind a robot's routes, its policy or both. The domain's own play no part."""
        logged = [self._answer(one, one) if isinstance(one, Route) else self._logged(one) for one in routes]
        given = {"routes": logged, "policy": [policy] if isinstance(policy, Mapping) else list(policy)}
        observed = plain({name: entries for name, entries in given.items() if entries}, "")
        return WeightsFit(self.run("weights/fit", **observed) | {"observed": observed}, self)

    def _logged(self, route: Json) -> Json:
        return self._answer(route["scenario"], route) if "scenario" in route else route

    def _run_with_objects(self, operation: str, **options: Any) -> Json:
        return self.run(operation, **self._fields_of(options))

    def _fields_of(self, options: Json) -> Json:
        """Options that may hold objects, as the request has them."""
        readers: Json = {
            "exclude": lambda places: list(map(_scenario, places)),
            "history": _entries,
            "constraint": self.vector,
            "learner": lambda fit: fit.learner if isinstance(fit, LearnerFit) else fit,
        }
        return {
            name: readers[name](value) if name in readers and value is not None else value
            for name, value in options.items()
        }

    def _answer(self, scenario: Place, answer: Answer) -> Json:
        if isinstance(answer, Record):
            answer = answer._only("actions", "states")
        fields = dict(answer) if isinstance(answer, Mapping) else {"actions": answer}
        for field, name in (("actions", self._action_name), ("states", self._state_name)):
            if isinstance(fields.get(field), Iterable) and not isinstance(fields[field], str):
                fields[field] = list(map(name, fields[field]))
        return plain(fields | {"scenario": _scenario(scenario)}, "")

    def _repr_html_(self) -> str:
        weights = table(["feature", "weight"], [[*pair] for pair in self.weights.items()])
        return paragraph(self._spec.get("description")) + weights


def _scenario(place: Place) -> Scenario | Json:
    return place.scenario if isinstance(place, Test | Route | Grade) else place


def _entries(observations: Iterable[Observation]) -> list[Json]:
    return plain(
        [one.observation() if isinstance(one, Demonstration | Grade) else one for one in observations],
        "/history",
    )
