"""A full Redis may cost cached results, and never an accepted job."""

import pytest

from tests.live import eventually
from tests.service.rig import ASYNC, FIRST, KEYS, SECOND, Trial, problem
from worker.connection import connect
from worker.job_store import JobStore
from worker.sweeper import Sweeper

MEMORY = 6 * 2**20


@pytest.fixture
def small(start_redis):
    redis = start_redis()
    redis.client.config_set("maxmemory", MEMORY, "maxmemory-policy", "volatile-lru")
    return redis


def evict_all_that_can_be(redis):
    redis.client.config_set("maxmemory", 1)
    eventually(lambda: not any(space["expires"] for space in redis.client.info("keyspace").values()))
    redis.client.config_set("maxmemory", MEMORY)


def test_waiting_and_running_jobs_and_their_domains_outlast_eviction(small, start):
    api = start("api", redis_url=small.url)
    trials = [
        Trial(api, "read_domain", domain={"text": "x" * size}).send() for size in (10, 200_000, 200_000)
    ]
    running = Trial(api, "wait_announced").send()
    evict_all_that_can_be(small)
    pool = start("worker", redis_url=small.url)
    for trial in trials:
        trial.result = {"value": len(trial.body["domain"]["text"])}
        assert trial.finishes()
    running.run(2)
    evict_all_that_can_be(small)
    eventually(lambda: api.http.get("/readyz").status_code == 200)
    assert running.finishes()
    assert (len(running.runs()), pool.logged("worker ended")) == (2, [])


def test_a_flood_of_results_strands_nothing(small, start):
    server = start(redis_url=small.url, long_workers=1)
    held = [Trial(server, "wait_announced").send() for _ in range(4)]
    for size in range(300_000, 300_060):
        assert len(Trial(server, "swell", value=size).post().json()["result"]["value"]) == size
    assert small.client.info("stats")["evicted_keys"] > 30
    for trial in held:
        trial.gate.touch()
    assert all(trial.finishes() for trial in held)


def test_a_job_that_can_never_fit_is_refused(small, start):
    assert "too large" in problem(Trial(start("api", redis_url=small.url), value="x" * 2_800_000).post(), 413)


def test_jobs_that_would_fill_redis_are_refused_and_one_key_leaves_room_for_another(small, start):
    api = start("api", redis_url=small.url, api_keys=",".join(KEYS))
    accepted = []
    while (reply := (trial := Trial(api, headers=FIRST, gate="x" * 100_000)).post(ASYNC)).status_code == 202:
        accepted.append(trial)
    assert "maxmemory" in problem(reply, 429)
    assert 5 < len(accepted) < 30
    accepted.append(Trial(api, headers=SECOND, gate="x" * 100_000).send())
    start("worker", redis_url=small.url)
    eventually(lambda: all(trial.runs() for trial in accepted))
    assert trial.post().json()["result"] == trial.result


@pytest.mark.slow
def test_a_result_larger_than_redis_holds_no_worker_up(small, start):
    server = start(redis_url=small.url, workers=1)
    assert Trial(server, "swell", value=2 * MEMORY).post().status_code in (200, 503)
    eventually(lambda: Trial(server).post().status_code == 200)
    assert not server.logged("worker ended")


@pytest.mark.parametrize("lost", ["rq:queue:*", pytest.param("rq:job:*", marks=pytest.mark.slow)])
def test_a_job_that_no_queue_holds_is_found_and_run(start_redis, start, lost):
    redis = start_redis()
    trial = Trial(start("api", redis_url=redis.url)).send()
    redis.client.delete(*redis.client.keys(lost))
    start("worker", redis_url=redis.url)
    assert trial.finishes()
    assert len(trial.runs()) == 1


def test_a_job_that_has_waited_a_day_is_given_up(start_redis, start):
    redis = start_redis()
    api = start("api", redis_url=redis.url)
    trial = Trial(api, domain={"text": ""}).send()
    redis.client.zadd("teachd:accepted", dict.fromkeys(redis.client.zrange("teachd:accepted", 0, -1), 0))
    Sweeper(JobStore(connect(redis.url))).sweep()
    problem(api.http.get(trial.location), 404)
    assert [key for key in redis.client.scan_iter() if redis.client.ttl(key) == -1] == [b"rq:queues"]
