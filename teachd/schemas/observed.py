"""What a real robot was seen to do: logged routes, a policy or a Q-table."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from teachd import limits
from teachd.schemas.fields import Many, Name, Names, Number, Vector, doc, fault
from teachd.schemas.scenarios import ScenarioSchema


class LoggedRouteSchema(Schema):
    """A `scenario` and `actions` or, on a grid in metres, `poses` alone."""

    scenario = fields.Nested(ScenarioSchema)
    actions = Names(limits.ROUTE_LENGTH)
    states = Names(
        limits.ROUTE_LENGTH + 1, metadata=doc("Where chance decides: the states passed, start first.")
    )
    poses = Many(
        Vector(2, 2),
        limits.ROUTE_LENGTH,
        2,
        metadata=doc("[x, y] in metres, at any rate. The last is the goal."),
    )

    @validates_schema
    def check_form(self, route: dict[str, Any], **_: Any) -> None:
        if "poses" in route and len(route) > 1:
            raise fault([min(route.keys() - {"poses"})], "Cannot stand beside `poses`.")
        if "poses" not in route and (missing := {"scenario", "actions"} - route.keys()):
            raise fault([min(missing)], "Required, unless the route is given as `poses`.")


class PolicySchema(Schema):
    """The robot's choices in one instance. States have the names that `scenarios/transitions` lists."""

    scenario = fields.Nested(ScenarioSchema, metadata=doc("Any in the instance. Default: the domain's own."))
    actions = fields.Dict(keys=Name(), values=Name(), metadata=doc("State to action."))
    values = fields.Dict(
        keys=Name(),
        values=fields.Dict(keys=Name(), values=Number()),
        metadata=doc("A Q-table: state to action to value. The robot takes the first highest on offer."),
    )

    @validates_schema
    def check_form(self, policy: dict[str, Any], **_: Any) -> None:
        if bool(policy.get("actions")) == bool(policy.get("values")):
            raise ValidationError("Give some states in exactly one of `actions` and `values`.")


class ObservedSchema(Schema):
    """What the real robot does. Lessons keep to the starts from which that is a best route."""

    routes = Many(fields.Nested(LoggedRouteSchema), limits.BATCH)
    policy = Many(fields.Nested(PolicySchema), limits.INSTANCES)

    @validates_schema
    def check_something_is_given(self, observed: dict[str, Any], **_: Any) -> None:
        if not (observed.get("routes") or observed.get("policy")):
            raise fault(["routes"], "Give at least one route, or a `policy`.")
