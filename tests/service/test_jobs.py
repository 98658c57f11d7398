"""The envelope, waiting, joining, and the two queues."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.web.prefer import preferred_wait
from tests.live import eventually
from tests.service.rig import ASYNC, FIRST, KEYS, SECOND, Trial, problem


def test_a_waiting_caller_gets_the_result_from_a_worker(trials):
    trial = Trial(trials)
    reply = trial.post()
    assert reply.status_code == 200
    assert reply.json() == {
        "id": reply.json()["id"],
        "status": "succeeded",
        "progress": 1,
        "result": trial.result,
    }
    assert trial.runs() == trials.workers("quick")


def test_a_repeated_request_is_answered_from_the_cache_however_it_is_laid_out(trials):
    trial = Trial(trials)
    first = trial.post().json()
    trial.body = dict(reversed(trial.body.items()))
    assert trial.post(ASYNC).json() == first
    assert len(trial.runs()) == 1


def test_a_repeated_request_joins_the_running_job(trials):
    trial = Trial(trials, "wait_announced").send()
    trial.run(2)
    joined = trial.post({"Prefer": "wait=0.1"})
    assert (joined.status_code, joined.json()["status"]) == (202, "running")
    assert (joined.headers["Location"], joined.headers["Retry-After"]) == (trial.location, "1")
    assert eventually(lambda: trial.job()["progress"]) == 0.25
    assert trial.finishes()
    assert len(trial.runs()) == 2


def test_a_wait_outlasts_the_redis_socket_timeout(trials):
    trial = Trial(trials, "wait_announced").send()
    assert trial.post({"Prefer": "wait=6"}).status_code == 202
    assert trial.finishes()


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("", None),
        ("respond-async", 0),
        ("wait=5", 5),
        ('Wait = "5"; x=y', 5),
        ("respond-async, wait=2", 2),
        ("wait=" + "9" * 5000, 60),
        ("wait=-1, return=minimal", None),
    ],
)
def test_prefer(header, seconds):
    assert preferred_wait(header) == seconds


def test_a_fault_that_the_worker_finds_is_a_422_and_the_jobs_error(trials):
    trial = Trial(trials, "refuse").send()
    job = trial.job(wait=30)
    assert job["status"] == "failed"
    assert job["error"]["errors"] == [{"pointer": "/value", "detail": "The goal is out of reach."}]
    reply = trial.post()
    assert problem(reply, 422) == "/value: The goal is out of reach."
    assert reply.json() == job["error"]


def test_a_failure_is_not_cached(trials):
    trial = Trial(trials, "read_gate")
    problem(trial.post(), 500)
    trial.gate.write_text("mended")
    assert trial.post().json()["result"] == {"value": "mended"}


@pytest.mark.parametrize("job_id", ["0" * 32, "a:b", "%0Aé"])
@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_an_unknown_job_says_to_send_it_again(trials, method, job_id):
    assert "Send the request again" in problem(trials.http.request(method, f"/v1/jobs/{job_id}"), 404)


@pytest.mark.parametrize("do", ["wait_announced", "wait"])
def test_quick_calls_pass_more_long_jobs_than_there_are_workers(trials, do):
    long_trials = [Trial(trials, do).send() for _ in range(3)]
    assert Trial(trials).post().json()["status"] == "succeeded"
    assert all(trial.job()["status"] in ("queued", "running") for trial in long_trials)
    assert long_trials[0].run(2) in trials.workers("long")
    assert all(trial.finishes() for trial in long_trials)


def test_past_the_cap_on_waiters_a_caller_is_told_to_poll_unless_their_key_has_none(start):
    server = start(waiters=1, api_processes=1, api_keys=",".join(KEYS))
    trial = Trial(server, "wait_announced", FIRST)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(trial.post)
        trial.run(2)
        assert trial.post({"Prefer": "wait=60"}).status_code == 202
        assert Trial(server, headers=SECOND).post().status_code == 200
        assert not waiting.done()
        trial.gate.touch()
        assert waiting.result().json()["result"] == trial.result


def test_apis_and_workers_share_one_redis_with_no_stickiness(start_redis, start):
    url = start_redis().url
    first, second = start("api", redis_url=url), start("api", redis_url=url)
    assert "No worker" in problem(first.http.get("/readyz"), 503)
    trial = Trial(first, "share", value=[1, 2]).send()
    trial.http = second.http
    with start("worker", redis_url=url):
        assert trial.finishes()
        eventually(lambda: second.http.get("/readyz").status_code == 200)
    problem(first.http.get("/readyz"), 503)
    start("worker", redis_url=url)
    assert Trial(first, "share", value=[3]).post().json()["result"] == {"value": [1, 2]}
