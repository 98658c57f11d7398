"""Keys, origins, and what stays private."""

import stat
from pathlib import Path

import psutil
import pytest

from tests.live import Teachd, eventually
from tests.service.rig import FIRST, KEYS, SECOND, TRIALS, Trial, problem

LISTED = "https://study.example.org"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    settings = {"api_keys": ", ".join(KEYS), "cors_origins": LISTED + "/", "log_level": "debug"}
    with Teachd("serve", tmp_path_factory.mktemp("guarded"), TRIALS, **settings) as running:
        yield running


@pytest.mark.parametrize("value", [None, "Bearer", f"Bearer {KEYS[0]}x", f"Basic {KEYS[0]}", b"Bearer \xe9"])
@pytest.mark.parametrize("call", ["POST /v1/trial", "GET /v1/presets", "DELETE /v1/jobs/0", "GET /metrics"])
def test_a_call_without_a_valid_key_is_refused(guarded, call, value):
    reply = guarded.http.request(*call.split(), headers={"Authorization": value} if value else {})
    assert "API key" in problem(reply, 401)
    assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/openapi.yaml", "/docs"])
def test_health_and_the_description_need_no_key(guarded, path):
    assert guarded.http.get(path).status_code == 200


def test_one_key_never_sees_anothers_jobs(guarded):
    trial = Trial(guarded, "wait_announced", FIRST).send()
    problem(guarded.http.get(trial.location, headers=SECOND), 404)
    problem(guarded.http.delete(trial.location, headers=SECOND), 404)
    assert trial.finishes()
    problem(guarded.http.get(trial.location, headers=SECOND), 404)
    assert trial.post(SECOND).json()["result"] == trial.result
    assert len(trial.runs()) == 4


def test_a_listed_origin_passes_preflight_and_can_read_errors(guarded):
    asking = {"Origin": LISTED, "Access-Control-Request-Method": "POST"}
    preflight = guarded.http.options("/v1/trial", headers=asking)
    assert preflight.status_code == 200
    assert {"Prefer", "Authorization"} <= set(preflight.headers["Access-Control-Allow-Headers"].split(", "))
    refused = Trial(guarded).post({"Origin": LISTED})
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (401, LISTED)
    assert "Location" in refused.headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize("origin", ["https://other.example.org", LISTED + ".example.com", "null"])
def test_an_unlisted_origin_is_refused_before_any_work(guarded, origin):
    trial = Trial(guarded, headers=FIRST)
    reply = trial.post({"Origin": origin})
    assert "TEACHD_CORS_ORIGINS" in problem(reply, 403)
    assert "Access-Control-Allow-Origin" not in reply.headers
    assert trial.runs() == []


def test_the_services_own_page_may_call_it_but_not_under_a_borrowed_name(trials, guarded):
    assert Trial(trials).post({"Origin": trials.url}).status_code == 200
    named = {"Origin": "http://site.example.org", "Host": "site.example.org"}
    problem(Trial(trials).post(named), 403)
    assert Trial(guarded, headers=FIRST).post(named).status_code == 200


@pytest.mark.parametrize("path", ["/v1/presets", "/metrics", "/healthz", "/"])
def test_without_keys_a_foreign_host_name_is_refused(trials, guarded, path):
    for name in ("site.example.org", "localhost.example.org:8000", "127.0.0.1.example.org", "192.0.2.1"):
        assert "TEACHD_ALLOW_ANONYMOUS" in problem(trials.http.get(path, headers={"Host": name}), 403)
        assert guarded.http.get(path, headers=FIRST | {"Host": name}).status_code == 200
    for name in ("localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"):
        assert trials.http.get(path, headers={"Host": name}).status_code == 200


@pytest.mark.parametrize("settings", [{"allow_anonymous": "true"}, {"cors_origins": LISTED}], ids=str)
def test_without_keys_a_name_can_be_allowed(start_redis, start, settings):
    api = start("api", redis_url=start_redis().url, **settings)
    assert api.http.get("/v1/presets", headers={"Host": "study.example.org"}).status_code == 200


@pytest.mark.parametrize(
    "name",
    ["[", "[::1", "a]:1", "localhost:x", "a b", "me@localhost", "a..b", "x" * 300, b"\xe9"],
    ids=range(9),
)
def test_a_malformed_host_is_the_callers_fault(trials, name):
    for origin in ({}, {"Origin": "http://["}):
        assert Trial(trials).post({"Host": name} | origin).status_code in (400, 403)


def test_logs_hold_neither_requests_nor_keys(guarded):
    for do in ("echo", "refuse", "raise"):
        last = Trial(guarded, do, FIRST, value="secret -3.14159").post()
    request_id = last.headers["X-Request-Id"]
    eventually(lambda: any(line["request_id"] == request_id for line in guarded.logged("request")))
    assert guarded.logged("job raised")[-1]["exception"] == "ValueError"
    assert not any(secret in guarded.output for secret in ("3.14159", *KEYS))


def test_only_the_api_listens_and_only_on_loopback(trials):
    listening = {
        connection.laddr
        for process in trials.descendants()
        for connection in process.net_connections("inet")
        if connection.status == psutil.CONN_LISTEN
    }
    assert [f"http://{address.ip}:{address.port}" for address in listening] == [trials.url]
    assert trials.url.startswith("http://127.0.0.1:")


def test_the_private_redis_is_its_owners_alone_and_goes_with_the_service(start):
    server = start()
    folder = Path(psutil.Process(server.child("redis")).cwd())
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())] == [0o700, 0o600]
    server.stop()
    assert not folder.exists()
