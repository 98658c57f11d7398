"""The examples' lessons, on clients generated from openapi.yaml."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.live import ROOT, Teachd

pytestmark = pytest.mark.shipping

KEY = "a-key-for-the-generated-clients"
SPEC = ROOT / "openapi.yaml"
BUILDS = {
    "python": [
        f"openapi-python-client generate --path '{SPEC}' --meta none --output-path teachd_client"
        " --fail-on-warning"
    ],
    "typescript": [
        f"openapi-generator-cli generate -g typescript-fetch -i '{SPEC}' -o client",
        "npm install --no-audit --no-fund",
        "npx tsc",
    ],
}
PROGRAMS = {"python": [sys.executable, "lesson.py"], "typescript": ["node", "dist/lesson.js"]}


@pytest.fixture(scope="module", params=BUILDS)
def lesson(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    built = shutil.ignore_patterns("*client", "node_modules", "dist")
    shutil.copytree(ROOT / "examples" / request.param, folder, dirs_exist_ok=True, ignore=built)
    variables = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "KEY": KEY}
    for command in BUILDS[request.param]:
        subprocess.run(command, shell=True, check=True, cwd=folder, env=variables)

    def run(domain, prefer="wait=10"):
        command = [*PROGRAMS[request.param], run.server.url, json.dumps(domain)]
        options = {"cwd": folder, "env": variables | {"PREFER": prefer}, "timeout": 120}
        return subprocess.run(command, capture_output=True, text=True, **options)

    with Teachd("serve", folder, api_keys=KEY) as run.server:
        yield run


def test_a_whole_lesson_is_the_same_polled_or_waited_for(lesson):
    polled = lesson({"preset": "delivery"}, "respond-async")
    assert polled.returncode == 0, polled.stderr
    assert {line.split()[0] for line in polled.stdout.splitlines()} == {
        "show:",
        "ask:",
        "feedback:",
        "finished",
    }
    assert 202 in {line["status"] for line in lesson.server.logged("request")}
    assert lesson({"preset": "delivery"}).stdout == polled.stdout


@pytest.mark.parametrize(("weights", "prefer"), [([0, 0, 0], "wait=10"), ([1, 1, 1], "respond-async")])
def test_an_error_reaches_the_caller_from_the_api_and_from_a_worker(lesson, weights, prefer):
    ended = lesson({"preset": "delivery", "weights": weights}, prefer)
    assert ended.returncode == 1
    assert ended.stderr.startswith("422: /domain/weights: ")
