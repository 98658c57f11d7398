"""openapi.yaml is valid, current, and true of the live service."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from service.web.openapi import openapi_yaml
from teachd import local
from teachd.operations import OPERATIONS
from tests.live import ROOT, Teachd

SPEC = yaml.safe_load(openapi_yaml())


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
    schema = described["responses"]["200"]["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": SPEC["components"]}).validate(job)
    assert job["result"] == local.run(operation.path, example)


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
