"""The `teachd` command."""

import json
import socket
import subprocess
import sys

import pytest

from service.cli import COMMANDS
from teachd import local, presets
from tests.live import ROOT, TEACHD, environment

REQUEST = {"domain": {"preset": "delivery", "weights": [-3, 3.5, -1]}}
AS_YAML = "domain:\r\n  preset: delivery\r\n  weights: [-3, 35e-1, -1]\r\n"


def teachd(*arguments, variables=(), **options):
    variables = environment() | dict(variables)
    return subprocess.run(
        [*TEACHD, *arguments], capture_output=True, text=True, cwd=ROOT, env=variables, timeout=60, **options
    )


def refusal(*arguments, **options):
    ended = teachd(*arguments, **options)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr.startswith("Error: ")
    return ended.stderr


def test_help_lists_the_commands_without_importing_them():
    ended = teachd("--help", variables={"PYTHONPROFILEIMPORTTIME": "1"})
    assert all(f"  {name} " in ended.stdout for name in COMMANDS)
    imported = {line.split("|")[-1].strip() for line in ended.stderr.splitlines()}
    assert imported & {"click", "flask", "marshmallow", "numpy", "redis"} == {"click"}


def test_run_reads_files_and_standard_input_and_needs_no_redis(tmp_path):
    (tmp_path / "request.json").write_text(json.dumps(REQUEST), "utf-8-sig")
    from_file = teachd("run", "domains/describe", tmp_path / "request.json", variables={"PATH": ""})
    from_input = teachd("run", "/v1/domains/describe", "-", input=AS_YAML)
    assert (
        json.loads(from_file.stdout)
        == json.loads(from_input.stdout)
        == local.run("domains/describe", REQUEST)
    )


def test_json_on_standard_input_may_escape_an_emoji():
    domain = presets.load("delivery") | {"description": "\U0001f916"}
    ended = teachd("run", "domains/describe", "-", input=json.dumps(domain))
    assert json.loads(ended.stdout) == local.run("domains/describe", {"domain": domain})


def test_a_domain_file_in_capitals_is_still_known_for_one():
    assert "/domain/PRESET: Unknown field" in refusal("run", "curricula", "-", input="PRESET: delivery")


def test_run_names_what_is_wrong():
    assert "demonstrations/next" in refusal("run", "next", "absent.json")
    assert "'absent.json' is neither a file" in refusal("run", "curricula", "absent.json")
    faults = refusal("run", "curricula", "-", input="{a: 1, b: 1, c: 1, d: 1}")
    assert all(faults.count(f"/{name}: ") == 1 for name in ("a", "b", "c", "d", "domain"))


def test_serve_prints_a_curl_line_that_works(service):
    [line] = [line for line in service.output.splitlines() if line.lstrip().startswith("curl")]
    job = json.loads(subprocess.check_output(line, shell=True, env=environment() | {"no_proxy": "*"}))
    assert job["status"] == "succeeded"


def test_serve_without_a_redis_names_the_line_to_run():
    install = "brew install" if sys.platform == "darwin" else "apt-get install"
    assert f"{install} redis" in refusal("serve", "--port", "0", variables={"PATH": ""})


def test_serve_on_a_taken_port_says_so():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal("serve", "--port", str(taken.getsockname()[1]))


@pytest.mark.parametrize("command", ["api", "worker"])
def test_the_parts_need_a_redis(command):
    assert "TEACHD_REDIS_URL" in refusal(command)


@pytest.mark.parametrize("command", ["serve", "api"])
def test_listening_beyond_loopback_without_keys_is_refused(command, tmp_path):
    variables = {"TEACHD_REDIS_URL": f"unix://{tmp_path}/unused"}
    assert "TEACHD_API_KEYS" in refusal(command, "--host", "0.0.0.0", "--port", "0", variables=variables)
