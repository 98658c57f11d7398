"""Pictures of scenarios and of beliefs."""

from typing import Any

from marshmallow import Schema, fields, validates_schema

from teachd import limits
from teachd.schemas.beliefs import BeliefRequestSchema, actions, visited_states
from teachd.schemas.domains import ScenarioRequestSchema
from teachd.schemas.fields import Choice, Flag, Many, Name, Vector, Whole, check_length, doc, fault
from teachd.schemas.scenarios import ScenarioSchema


def columns() -> Whole:
    return Whole(1, limits.PICTURE_ROUTES, load_default=2, metadata=doc("Panels in a row."))


def width() -> Whole:
    return Whole(280, 10_000, metadata=doc("Pixels to fit, by wrapping panels and not by shrinking text."))


class DrawnRouteSchema(Schema):
    label = Name(metadata=doc("The panel's heading."))
    actions = actions(metadata=doc("Default: the robot's own."))
    states = visited_states()
    loop_start = Whole(0, limits.ROUTE_LENGTH, metadata=doc("As a counterfactual has it, if it never ends."))
    feature_counts = Vector(
        metadata=doc("For the caption: expected and discounted, as a demonstration or a grade has them.")
    )

    @validates_schema
    def check_actions(self, route: dict[str, Any], **_: Any) -> None:
        for field in ("states", "loop_start"):
            if field in route and "actions" not in route:
                raise fault(["actions"], f"Required beside `{field}`.")


class ScenarioPictureRequestSchema(ScenarioRequestSchema):
    routes = Many(
        fields.Nested(DrawnRouteSchema),
        limits.PICTURE_ROUTES,
        load_default=list,
        metadata=doc("One panel each: the first solid, the others dashed. With none, the bare scene."),
    )
    note = Name(load_default="", metadata=doc("Written below the panels."))
    columns = columns()
    width = width()
    crop = Flag(load_default=True, metadata=doc("Of a large map, show only the part that matters."))
    view = Choice(
        ["steps", "graph"], metadata=doc("For a table. Default: its map if it has one, else steps.")
    )
    weights = Vector(metadata=doc("For a grid: mark what each tile and item is worth under these."))

    @validates_schema
    def check_counts(self, request: dict[str, Any], **_: Any) -> None:
        features = request["domain"]["features"]
        if "weights" in request:
            check_length(request["weights"], features, "weights")
        for index, route in enumerate(request["routes"]):
            if "feature_counts" in route:
                check_length(route["feature_counts"], features, "routes", index, "feature_counts")


class BeliefPictureRequestSchema(BeliefRequestSchema):
    test = fields.Nested(ScenarioSchema, metadata=doc("Also draw the weights behind the robot's route here."))
    true_weights = Flag(load_default=True, metadata=doc("Mark the true weights."))
    columns = columns()
    width = width()


class PictureSchema(Schema):
    svg = Name(required=True, metadata=doc("A whole SVG document, with no script, style or link."))
