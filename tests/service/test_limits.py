"""Refusals that name their limit, and a Redis that keeps nothing for ever."""

import re

import pytest

from teachd import limits
from tests.live import ROOT, eventually
from tests.service.rig import FIRST, KEYS, SECOND, Trial, problem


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


def test_one_keys_full_queue_leaves_room_for_another(start_redis, start):
    api = start("api", redis_url=start_redis().url, queue_limit=1, api_keys=",".join(KEYS))
    Trial(api, headers=FIRST).send()
    problem(Trial(api, headers=FIRST).post(), 429)
    Trial(api, headers=SECOND).send()


def test_the_rate_limit_holds_for_each_key_across_processes(start):
    server = start(rate_limit=3, api_keys=",".join(KEYS))
    first, second = (headers | {"Connection": "close"} for headers in (FIRST, SECOND))
    replies = [Trial(server, headers=first).post() for _ in range(4)]
    assert [reply.status_code for reply in replies[:3]] == [200] * 3
    assert "3 requests a minute" in problem(replies[3], 429)
    assert 1 <= int(replies[3].headers["Retry-After"]) <= 60
    assert Trial(server, headers=second).post().status_code == 200


def test_once_all_jobs_have_ended_every_key_expires_but_the_lists_of_queues_and_workers(start_redis, start):
    redis = start_redis()
    server = start(redis_url=redis.url, long_workers=1)
    for do in ("echo", "refuse", "crash", "raise"):
        Trial(server, do, domain={"text": do}).post()
    Trial(server, "share", value=[1]).post()
    running, stopped, canceled = (Trial(server, "wait_announced").send() for _ in range(3))
    eventually(lambda: len(running.runs() + stopped.runs() + canceled.runs()) == 4)
    for trial in (canceled, stopped, running):
        server.http.delete(trial.location)

    def lasting():
        keys = [key.decode() for key in redis.client.scan_iter() if redis.client.ttl(key) == -1]
        return [key for key in keys if not key.startswith(("rq:queues", "rq:workers"))]

    assert redis.client.dbsize() > 15
    eventually(lambda: not lasting())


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
