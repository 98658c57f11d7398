"""The OpenAPI description, generated from the operations and their schemas."""

import inspect
import re
from functools import cache
from importlib.metadata import metadata
from typing import Any

import orjson
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields

from service.web.prefer import DEFAULT_WAIT_SECONDS, LONGEST_WAIT_SECONDS
from teachd import presets
from teachd.documents import yaml_text_of
from teachd.operations import OPERATIONS, Operation
from teachd.schemas.domains import DomainSchema
from teachd.schemas.fields import MapRows
from teachd.schemas.replies import HealthSchema, JobSchema, PresetListSchema, ProblemSchema

PROBLEMS = {
    400: ("Unreadable", "The body is not JSON."),
    401: ("Unauthorized", "The service has API keys, and none of them was sent."),
    403: ("ForbiddenOrigin", "The calling page's origin, or the host name, is not listed."),
    404: ("NotFound", "There is no such thing. For a job, send the request again."),
    413: ("TooLarge", "The body is over the size limit."),
    422: ("Invalid", "A field is wrong, or the work passes a limit."),
    429: ("TooMany", "The rate limit is passed, or the queue is full. Try again after `Retry-After`."),
    500: ("Fault", "A fault in the service."),
    503: ("Unavailable", "The service cannot take work now. Try again after `Retry-After`."),
}
TEXT = {"type": "string"}
WAITING_HEADERS = {
    "Location": {"description": "Where to poll.", "schema": TEXT},
    "Retry-After": {"description": "Seconds until polling is worth while.", "schema": TEXT},
}
PREFER = {
    "description": f"`wait=N` waits up to N seconds (at most {LONGEST_WAIT_SECONDS}) for the job to end, and "
    f"`respond-async` not at all. Without it a POST waits {DEFAULT_WAIT_SECONDS} s and a GET does not wait.",
    "schema": TEXT,
}
JOB_ID = {"in": "path", "name": "id", "schema": TEXT}
TICKET = {"in": "query", "name": "ticket", "schema": TEXT, "description": "From the 202 reply."}
DIGEST = {
    "type": "string",
    "description": "Alone, in place of the domain: a result's `domain_digest`. If the service no longer has "
    "that domain, the 422 has the pointer `/domain/digest`: send the domain again.",
}
DOMAIN_DIGEST = {"type": "string", "description": "A later request may send this as `domain.digest`."}


def _beyond_apispec(converter: Any, field: fields.Field, ret: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Defaults that a function makes, and maps as text."""
    if callable(field.load_default):
        ret["default"] = field.load_default()
    if isinstance(field, MapRows):
        rows = {name: ret.pop(name) for name in ("type", "items", "minItems", "maxItems")}
        ret["oneOf"] = [rows, TEXT]
    return {}


class _DescribedSchemas(MarshmallowPlugin):
    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        assert self.converter
        self.converter.add_attribute_function(_beyond_apispec)

    def schema_helper(self, *args: Any, **kwargs: Any) -> Any:
        described, schema = super().schema_helper(*args, **kwargs), kwargs.get("schema")
        kind = schema if isinstance(schema, type) else type(schema)
        if described and kind.__doc__:
            described["description"] = inspect.cleandoc(kind.__doc__)
        if described and issubclass(kind, DomainSchema):
            described["properties"]["digest"] = DIGEST
        if described and any(kind is each.result and "domain" in each.example for each in OPERATIONS):
            described["properties"]["domain_digest"] = DOMAIN_DIGEST
        return described


@cache
def openapi_yaml() -> bytes:
    package = metadata("teachd")
    spec = APISpec(
        "teachd",
        package["Version"],
        "3.1.0",
        [_DescribedSchemas()],
        info={"description": package["Summary"], "license": {"name": "MIT", "identifier": "MIT"}},
        security=[{}, {"apiKey": []}],
    )
    spec.components.security_scheme("apiKey", {"type": "http", "scheme": "bearer"})
    spec.components.parameter("Prefer", "header", PREFER)
    for name, description in PROBLEMS.values():
        spec.components.response(name, _reply(description, ProblemSchema, "application/problem+json"))
    for operation in OPERATIONS:
        spec.path(f"/v1/{operation.path}", operations={"post": _post(operation)})
    _add_jobs(spec)
    _add_lookups(spec)
    # Through JSON, so that shared values are written out and not as YAML aliases.
    plain = orjson.loads(orjson.dumps(spec.to_dict()))
    replies = [call["responses"] for path in plain["paths"].values() for call in path.values()]
    _open_up([replies, plain["components"]["responses"]], plain["components"]["schemas"], set())
    return yaml_text_of(plain).encode()


def _open_up(part: Any, schemas: dict[str, Any], opened: set[str]) -> None:
    """Allow unknown fields in every schema that `part` leads to, so that a new field breaks no client."""
    for name in re.findall(r'"#/components/schemas/(\w+)"', orjson.dumps(part).decode()):
        if name not in opened:
            opened.add(name)
            schemas[name].pop("additionalProperties", None)
            _open_up(schemas[name], schemas, opened)


def _reply(description: str, schema: type[Schema], kind: str = "application/json") -> dict[str, Any]:
    return {"description": description, "content": {kind: {"schema": schema}}}


def _problems(*statuses: int) -> dict[str, str]:
    return {str(status): PROBLEMS[status][0] for status in statuses}


def _post(operation: Operation) -> dict[str, Any]:
    name = f"{operation.id[0].upper()}{operation.id[1:]}JobSchema"
    job = type(name, (JobSchema,), {"result": fields.Nested(operation.result)})
    body = {"schema": operation.request, "example": operation.example}
    return {
        "operationId": operation.id,
        "summary": operation.summary,
        "tags": ["teaching"],
        "parameters": ["Prefer"],
        "requestBody": {"required": True, "content": {"application/json": body}},
        "responses": {
            "200": _reply("The job has ended.", job),
            "202": _reply("The job goes on.", job) | {"headers": WAITING_HEADERS},
            **_problems(400, 401, 403, 413, 422, 429, 500, 503),
        },
    }


def _call(tag: str, name: str, summary: str, schema: type[Schema], *problems: int) -> dict[str, Any]:
    responses = {"200": _reply("OK", schema), **_problems(*problems)}
    return {"operationId": name, "summary": summary, "tags": [tag], "responses": responses}


def _add_jobs(spec: APISpec) -> None:
    problems = (401, 403, 404, 503)
    get = _call("jobs", "getJob", "Read a job, or wait for it", JobSchema, *problems)
    delete = _call(
        "jobs", "cancelJob", "Cancel a job, unless another request shares it", JobSchema, *problems
    )
    job_id = JOB_ID | {"example": "0" * 32}
    spec.path(
        "/v1/jobs/{id}",
        operations={
            "get": get | {"parameters": [job_id, "Prefer"]},
            "delete": delete | {"parameters": [job_id, TICKET]},
        },
    )


def _add_lookups(spec: APISpec) -> None:
    name = {"in": "path", "name": "name", "schema": TEXT, "example": presets.names()[0]}
    preset = _call("presets", "getPreset", "Read a preset's full spec", DomainSchema, 401, 403, 404)
    gets = {
        "/v1/presets": _call("presets", "listPresets", "List the presets", PresetListSchema, 401, 403),
        "/v1/presets/{name}": preset | {"parameters": [name]},
        "/healthz": _call("health", "checkHealth", "Check that the process lives", HealthSchema, 403),
        "/readyz": _call("health", "checkReadiness", "Check Redis and the workers", HealthSchema, 403, 503),
    }
    for path, get in gets.items():
        spec.path(path, operations={"get": get})
