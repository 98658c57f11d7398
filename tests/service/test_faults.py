"""No accepted job is lost or hangs, whichever process dies."""

import os
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.live import ROOT, eventually, is_running
from tests.service.rig import Trial, problem

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends orphans")


def test_a_killed_workers_job_runs_again(trials):
    trial = Trial(trials, "wait_announced").send()
    os.kill(trial.run(2), signal.SIGKILL)
    trial.run(3)
    assert trial.finishes()


def test_a_job_that_kills_two_workers_fails(trials):
    trial = Trial(trials, "crash")
    assert "worker died 2 times" in problem(trial.post(), 500)
    assert len(trial.runs()) == 2
    assert Trial(trials).post().status_code == 200


@linux_only
def test_the_job_of_a_lost_host_runs_on_another_within_ten_seconds(start_redis, start):
    url = start_redis().url
    api, lost = start("api", redis_url=url), start("worker", redis_url=url)
    trial = Trial(api, "wait_announced").send()
    trial.run(2)
    survivor = start("worker", redis_url=url)
    lost.popen.kill()
    assert eventually(lambda: trial.runs()[2:], seconds=10)[0] in survivor.workers("long")
    assert trial.finishes()


def test_a_job_that_was_popped_and_never_claimed_comes_back(start_redis, start):
    redis = start_redis()
    trial = Trial(start("api", redis_url=redis.url)).send()
    [queue] = redis.client.keys("rq:queue:*")
    redis.client.lmove(queue, queue + b":intermediate")
    start("worker", redis_url=redis.url)
    assert trial.finishes()


def test_a_call_into_c_that_outlasts_the_lease_runs_once(trials):
    trial = Trial(trials, "spin").send()
    assert trial.job(wait=7)["status"] == "running"
    assert len(trial.runs()) == 2
    trials.http.delete(trial.location)


def test_a_frozen_worker_loses_its_job(trials):
    trial = Trial(trials, "wait").send()
    frozen = trial.run(1)
    os.kill(frozen, signal.SIGSTOP)
    assert trial.finishes()
    eventually(lambda: not is_running(frozen))


@pytest.mark.parametrize("durable", [False, True])
def test_all_recover_from_a_redis_restart(start_redis, start, durable):
    redis = start_redis(durable)
    api, pool = start("api", redis_url=redis.url), start("worker", redis_url=redis.url)
    trial = Trial(api, "wait_announced").send()
    trial.run(2)
    redis.kill()
    trial.gate.touch()
    for reply in (Trial(api).post(), api.http.get(trial.location), api.http.get("/readyz")):
        assert "Redis" in problem(reply, 503)
        assert reply.headers["Retry-After"] == "1"
    assert api.http.get("/healthz").status_code == 200

    redis.start()
    eventually(lambda: api.http.get("/readyz").status_code == 200)
    if durable:
        assert trial.finishes()
    else:
        assert "Send the request again" in problem(api.http.get(trial.location), 404)
    assert trial.post().json()["result"] == trial.result
    assert not pool.logged("worker ended")


def test_sigterm_puts_running_work_back_and_counts_no_death(start_redis, start):
    url = start_redis().url
    api = start("api", redis_url=url)
    trial = Trial(api, "wait_announced").send()
    for run in (2, 3):
        pool = start("worker", redis_url=url)
        trial.run(run)
        assert pool.stop() == 0
        assert trial.job()["status"] == "queued"
    start("worker", redis_url=url)
    assert trial.finishes()


def test_sigterm_lets_short_work_finish(start_redis, start):
    url = start_redis().url
    api, pool = start("api", redis_url=url), start("worker", redis_url=url, long_workers=1)
    trial = Trial(api, "wait_announced").send()
    trial.run(2)
    pool.popen.terminate()
    eventually(lambda: not pool.workers("quick"))
    assert trial.finishes()


def test_a_stopping_api_tells_its_waiters_to_poll(start_redis, start):
    redis = start_redis()
    api = start("api", redis_url=redis.url)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(Trial(api).post)
        eventually(lambda: redis.client.keys("teachd:job:*"))
        assert api.stop() == 0
        assert waiting.result().status_code == 202


@pytest.mark.parametrize("child", ["redis", "workers", "api"])
def test_serve_restarts_a_child_that_dies(start, child):
    server = start()
    killed = server.child(child)
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: server.child(child) != killed)
    eventually(lambda: httpx.get(f"{server.url}/readyz", trust_env=False).status_code == 200)
    assert Trial(server).post({"Connection": "close"}).json()["status"] == "succeeded"


@pytest.mark.parametrize(
    "number", [signal.SIGTERM, signal.SIGINT, pytest.param(signal.SIGKILL, marks=linux_only)], ids=str
)
def test_serve_leaves_no_process_behind(start, number):
    server = start()
    assert Trial(server).post().status_code == 200
    descendants = server.descendants()
    assert len(descendants) >= 8
    server.popen.send_signal(number)
    assert server.popen.wait(30) == (-number if number == signal.SIGKILL else 0)
    eventually(lambda: not any(is_running(process.pid) for process in descendants))


def test_another_version_reads_no_cache_and_takes_no_job(start_redis, start, tmp_path):
    for package in ("teachd", "service", "worker", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package)
    with (tmp_path / "teachd/errors.py").open("a") as source:
        source.write("# changed\n")
    url = start_redis().url
    old, new = start(redis_url=url), start(redis_url=url, cwd=tmp_path)
    assert Trial(old, "share", value=[1]).post().json()["result"] == {"value": [1]}
    trial = Trial(new, "share", value=[2])
    assert trial.post().json()["result"] == {"value": [2]}
    trial.http = old.http
    assert trial.post().json()["result"] == {"value": [1]}
