"""What the API says around a result: the job's envelope, problems, presets and health."""

from marshmallow import Schema, fields, validate

from teachd.schemas.fields import doc

STATUSES = ("queued", "running", "succeeded", "failed", "canceled")


class FaultSchema(Schema):
    pointer = fields.String(required=True, metadata=doc("A JSON pointer into the request."))
    detail = fields.String(required=True)


class ProblemSchema(Schema):
    """An RFC 9457 problem document."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True, metadata=doc("The cause."))
    errors = fields.List(fields.Nested(FaultSchema), required=True, metadata=doc("The bad fields, if any."))


class JobSchema(Schema):
    """A job. It has a `result` once it has succeeded, and an `error` once it has failed."""

    id = fields.String(required=True, metadata=doc("The same for the same request."))
    status = fields.String(required=True, validate=validate.OneOf(STATUSES))
    progress = fields.Float(required=True, metadata=doc("The share of the current stage that is done."))
    ticket = fields.String(metadata=doc("With a 202: cancels this request, though others share the job."))
    result = fields.Dict(metadata=doc("The result of the operation that made the job."))
    error = fields.Nested(ProblemSchema)


class PresetSummarySchema(Schema):
    name = fields.String(required=True)
    description = fields.String(required=True)


class PresetListSchema(Schema):
    presets = fields.List(fields.Nested(PresetSummarySchema), required=True)


class HealthSchema(Schema):
    status = fields.String(required=True)
