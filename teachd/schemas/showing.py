"""Showing versus doing: routes chosen for an observer, and routes as an observer reads them."""

from typing import Any

from marshmallow import Schema, fields, post_load, validate, validates_schema

from teachd import limits
from teachd.schemas.beliefs import actions, visited_states
from teachd.schemas.domains import DomainRequestSchema
from teachd.schemas.fields import Many, Name, Number, Whole, doc, fault
from teachd.schemas.hypotheses import check_hypotheses, hypotheses
from teachd.schemas.scenarios import RouteSchema, ScenarioSchema

SHOWING_OPTIONS = ("alpha", "max_length", "min_probability")


def _alpha(**kwargs: Any) -> Number:
    return Number(
        validate=validate.Range(0), metadata=doc("How strongly showing prefers clear routes."), **kwargs
    )


def _min_probability(**kwargs: Any) -> Number:
    words = doc("A route counts if some hypothesis gives it more than this.")
    return Number(validate=validate.Range(0, 1, max_inclusive=False), metadata=words, **kwargs)


class ShowingOptionsSchema(Schema):
    temperature = Number(
        validate=validate.Range(0, min_inclusive=False),
        load_default=0.1,
        metadata=doc("Of the softmax planner, in units of reward."),
    )
    epsilon = Number(
        validate=validate.Range(0, 1), metadata=doc("In place of `temperature`: an epsilon-greedy planner.")
    )
    alpha = _alpha(load_default=1.0)
    max_length = Whole(
        1, limits.SHOWN_LENGTH, metadata=doc("Default: the longest of the hypotheses' own best routes.")
    )
    min_probability = _min_probability(load_default=0.0)


class ShowingRequestSchema(ShowingOptionsSchema, DomainRequestSchema):
    scenario = fields.Nested(ScenarioSchema, load_default=dict, metadata=doc("Default: a grid's own."))
    hypotheses = hypotheses("Default: the domain's.")

    @validates_schema
    def check_model(self, request: dict[str, Any], **_: Any) -> None:
        # Generated clients send every default, so the default temperature may stand beside `epsilon`.
        if "epsilon" in request and request["temperature"] != self.fields["temperature"].load_default:
            raise fault(["epsilon"], "Give `temperature` (softmax) or `epsilon` (epsilon-greedy), not both.")
        if "hypotheses" in request:
            check_hypotheses(request["hypotheses"], request["domain"])
        elif "hypotheses" not in request["domain"]:
            raise fault(["hypotheses"], "Required, since the domain has none of its own.")


class ChoiceOptionsSchema(ShowingOptionsSchema):
    count = Whole(1, limits.BATCH, load_default=10, metadata=doc("How many of the best routes to list."))


class ChooseRequestSchema(ChoiceOptionsSchema, ShowingRequestSchema):
    target = Name(metadata=doc("The hypothesis to show. Default: the first with the domain's weights."))

    @post_load
    def settle_target(self, request: dict[str, Any], **_: Any) -> dict[str, Any]:
        listed = request.get("hypotheses") or request["domain"]["hypotheses"]
        names = [hypothesis["name"] for hypothesis in listed]
        true = (each["name"] for each in listed if each["weights"] == request["domain"]["weights"])
        if request.setdefault("target", next(true, None)) not in names:
            why = "No hypothesis has exactly the domain's weights. " * (request["target"] is None)
            raise fault(["target"], f"{why}Must name one of the hypotheses ({', '.join(names)}).")
        return request


def per_hypothesis(description: str, **kwargs: Any) -> fields.List:
    return fields.List(Number(), metadata=doc(description), **kwargs)


def by_step(description: str) -> fields.List:
    return fields.List(fields.List(Number(), allow_none=True), metadata=doc(description))


def log_likelihoods(description: str) -> fields.List:
    return fields.List(Number(allow_none=True), metadata=doc(f"{description} Natural logs; null is zero."))


class ShowingResultSchema(Schema):
    scenario = fields.Nested(ScenarioSchema, required=True)
    hypotheses = fields.List(Name(), required=True, metadata=doc("The order of every list over hypotheses."))


class TrajectorySchema(RouteSchema):
    p_doing = Number(required=True, metadata=doc("That a plain planner with the target's reward takes it."))
    p_observing = Number(required=True, metadata=doc("An observer's posterior for the target (Eq. 3)."))
    p_showing = Number(required=True, metadata=doc("That a demonstrator of the target takes it (Eq. 6)."))
    posterior = per_hypothesis("The observer's posterior for every hypothesis.", required=True)
    reward = Number(required=True, metadata=doc("Discounted, under the target's weights."))
    reward_given_up = Number(required=True, metadata=doc("The best expected reward, less this route's."))
    loop_start = fields.Integer(metadata=doc("If the plain route never ends: where in `states` it repeats."))


class ChosenRoutesSchema(ShowingResultSchema):
    target = Name(required=True)
    considered = fields.Integer(required=True, metadata=doc("The routes that showing chooses among."))
    trajectories = fields.List(fields.Nested(TrajectorySchema), required=True, metadata=doc("Best first."))
    plain = fields.Nested(
        TrajectorySchema, required=True, metadata=doc("What a planner that only does takes.")
    )
    options = fields.Nested(ChoiceOptionsSchema, required=True)


class SeenRouteSchema(Schema):
    actions = actions(required=True)
    states = visited_states()


class ObserveRequestSchema(ShowingRequestSchema):
    """Any of `alpha`, `max_length` and `min_probability` adds the showing model to the result."""

    # Without defaults: generated clients would send them, and so always ask for the showing model.
    alpha = _alpha()
    min_probability = _min_probability()
    actions = actions(metadata=doc("One route, finished or not."))
    states = visited_states()
    routes = Many(fields.Nested(SeenRouteSchema), limits.BATCH, 1, metadata=doc("In place of `actions`."))

    @post_load
    def settle_showing(self, request: dict[str, Any], **_: Any) -> dict[str, Any]:
        is_wanted = not request.keys().isdisjoint(SHOWING_OPTIONS)
        return ShowingOptionsSchema().load({}) | request if is_wanted else request

    @validates_schema
    def check_routes(self, request: dict[str, Any], **_: Any) -> None:
        if ("actions" in request) == ("routes" in request):
            raise fault(["actions"], "Give exactly one of `actions` and `routes`.")
        if "states" in request and "routes" in request:
            raise fault(["states"], "Goes beside `actions`, inside each of the `routes`.")


class ReadingSchema(Schema):
    """A posterior is null where no hypothesis explains the route."""

    finished = fields.Boolean()
    posterior = per_hypothesis("Of an observer who takes the route for doing.", allow_none=True)
    posterior_by_step = by_step("The prior, then the posterior after each action.")
    log_p_doing = log_likelihoods("That doing begins with this route.")
    aware_posterior = per_hypothesis("Of an observer who knows that they are being shown.", allow_none=True)
    aware_posterior_by_step = by_step("The prior, then the aware posterior after each action.")
    log_p_showing = log_likelihoods("That showing begins with this route.")
    log_p_showing_stepwise = log_likelihoods("The same with showing as a choice in each state.")


class ObservedRoutesSchema(ReadingSchema, ShowingResultSchema):
    """For `actions` the reading's fields stand here; for `routes` there is one reading for each."""

    routes = fields.List(fields.Nested(ReadingSchema))
    considered = fields.Integer(metadata=doc("The routes that showing chooses among."))
    options = fields.Nested(ShowingOptionsSchema, required=True)
