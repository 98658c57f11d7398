"""openapi.yaml is valid, current, and true of the live service."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from marshmallow import missing
from openapi_spec_validator import validate

from service.web.openapi import openapi_yaml
from teachd import local
from teachd.documents import parse_yaml
from teachd.operations import OPERATIONS
from tests.live import ROOT, Teachd

SPEC = parse_yaml(openapi_yaml())


def test_the_description_is_valid():
    validate(SPEC)


def test_the_committed_description_is_the_one_served(service):
    assert (ROOT / "openapi.yaml").read_text() == service.http.get("/openapi.yaml").text, "run `make openapi`"


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.path)
def test_each_example_works_alike_over_http_and_in_process(service, operation):
    described = SPEC["paths"][f"/v1/{operation.path}"]["post"]
    example = described["requestBody"]["content"]["application/json"]["example"]
    job = service.http.post(f"/v1/{operation.path}", json=example).json()
    assert job["status"] == "succeeded", job
    assert job["result"] == local.run(operation.path, example)
    validator_of(described["requestBody"]).validate(example)
    validator_of(described["responses"]["200"]).validate(job)
    validator_of(described["responses"]["200"]).validate(with_a_new_field(job))
    # The description is open to new fields, so the result's own schema checks that none is undeclared.
    assert operation.result().validate(job["result"]).keys() <= {"domain_digest"}


def validator_of(body):
    return Draft202012Validator(
        body["content"]["application/json"]["schema"] | {"components": SPEC["components"]}
    )


def with_a_new_field(value):
    """In every object of a reply but those that map the caller's own names."""
    if isinstance(value, list):
        return [with_a_new_field(item) for item in value]
    if not isinstance(value, dict):
        return value
    fixed = {
        name for schema in SPEC["components"]["schemas"].values() for name in schema.get("properties", ())
    }
    new = {"added_later": 1} if value and value.keys() <= fixed else {}
    return {name: with_a_new_field(part) for name, part in value.items()} | new


def test_a_request_may_have_a_map_as_text_or_a_digest_but_no_unknown_field():
    request = validator_of(SPEC["paths"]["/v1/scenarios/transitions"]["post"]["requestBody"])
    grid = {"map": "..\n.G", "legend": {"G": {"goal": True}}}
    request.validate({"domain": {"grid": grid}, "scenario": {"map": "G."}})
    request.validate({"domain": {"digest": "0" * 32}, "scenario": {"map": ["G."]}})
    assert not request.is_valid({"domain": {}, "scenario": {"map": 1}})
    assert not request.is_valid({"domain": {}, "scenario": {}, "sead": 1})


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.path)
def test_every_default_is_described(operation):
    def check(schema, reference):
        described = SPEC["components"]["schemas"][reference.rpartition("/")[2]]["properties"]
        for name, field in schema.fields.items():
            part = described[field.data_key or name]
            if (default := field.load_default) is not missing:
                assert part["default"] == json.loads(json.dumps(default() if callable(default) else default))
            if "$ref" in part:
                check(field.schema, part["$ref"])

    body = SPEC["paths"][f"/v1/{operation.path}"]["post"]["requestBody"]
    check(operation.request(), body["content"]["application/json"]["schema"]["$ref"])


@pytest.mark.slow
def test_schemathesis_finds_no_5xx_and_no_reply_outside_the_schema(tmp_path):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance"
    )
    with Teachd("serve", tmp_path, time_limit=5) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.yaml"]
        command += [
            "--checks",
            checks,
            "--phases",
            "examples,coverage,fuzzing",
            "--seed",
            "1",
            "--max-examples",
            "20",
        ]
        command += ["--suppress-health-check", "all", "--no-shrink"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
