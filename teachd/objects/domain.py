"""A domain, with a method for each thing that can be asked of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from teachd import local
from teachd.errors import InputError
from teachd.mdp.domain import kind_of
from teachd.objects.arguments import (
    History,
    Known,
    Place,
    answer_fields,
    belief_field,
    history_field,
    scenario_field,
)
from teachd.objects.drawing import paragraph, table
from teachd.objects.fits import LearnerFit, WeightsFit
from teachd.objects.lesson import Answer, Lesson
from teachd.objects.record import Json
from teachd.objects.routes import Demonstration, Grade, Route, Scenario, graded
from teachd.objects.spec import Amounts, DomainSpec
from teachd.objects.teaching import Belief, Curriculum, Description, Rules, Step, Update
from teachd.objects.tests import Difficulty, Selection
from teachd.problems import Problem
from teachd.progress_bar import progress_bar
from teachd.schemas.scenarios import ScenarioSchema
from teachd.serializer import plain
from teachd.validation import load_request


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
        """The domain's size, and what showing everything would teach."""
        return Description(self.run("domains/describe", **options), self)

    def rules(self) -> Rules:
        """What a participant must be told before a lesson."""
        return Rules(self.run("domains/rules"), self)

    def scenario(self, start: Any = None, **fields: Any) -> Scenario:
        """Such as `scenario(map=["S.m", "..G"])`, or `scenario(state)` with a simulator's own state."""
        if start is not None:
            fields["start"] = self._state_name(start)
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
        return self.update(constraints or None, **options).belief

    def next_demonstration(self, belief: Known = None, **options: Any) -> Step:
        """The demonstration that teaches most to a learner with this belief, by default the prior."""
        return Step(self._run_with_objects("demonstrations/next", belief=belief, **options), self)

    def update(self, belief: Known = None, observations: History = (), **options: Any) -> Update:
        """The belief after the learner has watched these demonstrations and given these answers."""
        result = self._run_with_objects("beliefs/update", belief=belief, observations=observations, **options)
        return Update(result, self)

    def curriculum(self, belief: Known = None, **options: Any) -> Curriculum:
        """A whole series of demonstrations, by default until nothing is left to teach."""
        return Curriculum(self._run_with_objects("curricula", belief=belief, **options), self)

    def grade(self, scenario: Place, answer: Answer) -> Grade:
        """How good the answer is, and what the robot would do instead."""
        return self.grade_all([(scenario, answer)])[0]

    def grade_all(self, answers: Iterable[tuple[Place, Answer]]) -> list[Grade]:
        """Many pairs of a scenario and an answer, in one call."""
        sent = [self._answer(*pair) for pair in answers]
        grades = self.run("tests/grade", answers=sent)["answers"]
        return [Grade(grade | graded(one), self) for one, grade in zip(sent, grades, strict=True)]

    def difficulty(self, test: Place, belief: Known = None, **options: Any) -> Difficulty:
        """The chance of a right answer. For a person's, give their `history` among the options."""
        return self.difficulties([test], belief, **options)[0]

    def difficulties(self, tests: Iterable[Place], belief: Known = None, **options: Any) -> list[Difficulty]:
        """The difficulty of many tests, in one call."""
        result = self._run_with_objects("tests/difficulty", tests=tests, belief=belief, **options)
        return [Difficulty(test, self) for test in result["tests"]]

    def select_tests(self, belief: Known = None, **options: Any) -> Selection:
        """Easy, medium and hard tests for a learner with this belief, or tests of one `constraint`."""
        result = self._run_with_objects("tests/select", belief=belief, **options)
        for test, route in zip(result["tests"], result["answer_key"], strict=True):
            route["scenario"] = test["scenario"]
        return Selection(result, self)

    def lesson(self, history: History = (), **options: Any) -> Lesson:
        """A new lesson, or the one that has this `history` so far."""
        return Lesson(self, history_field(self, history), plain(self._fields_of(options), ""))

    def design_scene(
        self, constraint: Amounts, size: Sequence[int] | None = None, **options: Any
    ) -> Demonstration:
        """The plainest map, of at most `size` columns and rows, on which the robot shows this constraint."""
        result = self._run_with_objects("scenarios/design", constraint=constraint, size=size, **options)
        return Demonstration(result["demonstration"], self)

    def fit_learner(self, histories: Iterable[History], **options: Any) -> LearnerFit:
        """The parameters of the model of a person, from one lesson or history for each person."""
        return LearnerFit(self._run_with_objects("learners/fit", histories=histories, **options), self)

    def fit_weights(self, routes: Iterable[Route | Json] = (), policy: Iterable[Json] = ()) -> WeightsFit:
        """The weights behind a robot's routes, its policy or both. The domain's own play no part."""
        logged = list(map(self._logged, routes))
        given = {"routes": logged, "policy": [policy] if isinstance(policy, Mapping) else list(policy)}
        observed = plain({name: entries for name, entries in given.items() if entries}, "")
        return WeightsFit(self.run("weights/fit", **observed) | {"observed": observed}, self)

    def _logged(self, route: Route | Json) -> Json:
        if isinstance(route, Route):
            return self._answer(route, route)
        return self._answer(route["scenario"], route) if "scenario" in route else route

    def _run_with_objects(self, operation: str, **options: Any) -> Json:
        return self.run(operation, **self._fields_of(options))

    def _fields_of(self, options: Json) -> Json:
        """Options that may hold objects, as the request has them."""

        def scenarios(places: Iterable[Place]) -> list[Any]:
            return [scenario_field(self, place) for place in places]

        readers: Json = {
            "belief": partial(belief_field, self),
            "exclude": scenarios,
            "tests": scenarios,
            "history": partial(history_field, self),
            "observations": partial(history_field, self),
            "histories": lambda histories: [history_field(self, one) for one in histories],
            "constraint": self.vector,
            "learner": lambda fit: fit.learner if isinstance(fit, LearnerFit) else fit,
        }
        return {
            name: readers[name](value) if name in readers and value is not None else value
            for name, value in options.items()
        }

    def _answer(self, scenario: Place, answer: Answer) -> Json:
        return answer_fields(self, scenario, answer)

    def _repr_html_(self) -> str:
        weights = table(["feature", "weight"], [[*pair] for pair in self.weights.items()])
        return paragraph(self._spec.get("description")) + weights
