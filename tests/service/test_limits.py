"""Refusals that name their limit, and a Redis that cannot fill up."""

import re

import pytest

from teachd import limits
from tests.live import ROOT, eventually
from tests.service.rig import Trial, problem


def test_a_body_of_32_mb_is_taken(trials):
    trial = Trial(trials, value="x" * 32 * 2**20)
    assert trial.post().json()["result"] == trial.result


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(start, chunked):
    body = b"{}" + b" " * 2**20
    reply = start(body_mb=1).http.post("/v1/trial", content=iter([body]) if chunked else body)
    assert "limit of 1 MB" in problem(reply, 413)


def test_a_full_queue_refuses_new_work_but_lets_callers_join(start_redis, start):
    api = start("api", redis_url=start_redis().url, queue_limit=2)
    first, _ = Trial(api).send(), Trial(api).send()
    reply = Trial(api).post()
    assert "limit of 2 jobs" in problem(reply, 429)
    assert reply.headers["Retry-After"] == "1"
    first.send()


def test_the_rate_limit_holds_for_each_key_across_processes(start):
    keys = ["a" * 16, "b" * 16]
    server = start(rate_limit=3, api_keys=",".join(keys))
    first, second = ({"Authorization": f"Bearer {key}", "Connection": "close"} for key in keys)
    replies = [Trial(server, headers=first).post() for _ in range(4)]
    assert [reply.status_code for reply in replies[:3]] == [200] * 3
    assert "3 requests a minute" in problem(replies[3], 429)
    assert 1 <= int(replies[3].headers["Retry-After"]) <= 60
    assert Trial(server, headers=second).post().status_code == 200


def test_every_key_expires(start_redis, start):
    redis = start_redis()
    server = start(redis_url=redis.url, long_workers=1)
    for do in ("echo", "refuse", "crash", "raise"):
        Trial(server, do).post()
    Trial(server, "share", value=[1]).post()
    running, _, canceled = (Trial(server, "wait_announced").send() for _ in range(3))
    running.run(2)
    eventually(lambda: canceled.runs() and canceled.job()["status"] == "queued")
    server.http.delete(canceled.location)
    lifetimes = {key: redis.client.ttl(key) for key in redis.client.scan_iter()}
    assert len(lifetimes) > 15
    assert [key for key, seconds in lifetimes.items() if seconds == -1] == []


def test_a_result_expires(start):
    trial = Trial(start(result_seconds=1))
    location = f"/v1/jobs/{trial.post().json()['id']}"
    eventually(lambda: trial.http.get(location).status_code == 404)
    assert trial.post().status_code == 200
    assert len(trial.runs()) == 2


def test_the_manual_gives_every_limit_of_the_mathematics():
    manual = (ROOT / "docs/deployment.md").read_text()
    documented = re.findall(r"\| ([\d,e]+) +\| `limits\.(\w+)`", manual)
    in_code = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert {name: float(value.replace(",", "")) for value, name in documented} == in_code
