"""Cancelling, and the limits on a job's time and memory."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.live import eventually, is_running
from tests.service.rig import Trial, problem


def cancel(trial, **query):
    return trial.http.delete(trial.location, params=query).json()["status"]


def test_a_canceled_job_that_is_queued_never_runs(start_redis, start):
    url = start_redis().url
    api = start("api", redis_url=url)
    trial = Trial(api).send()
    assert cancel(trial) == "canceled"
    start("worker", redis_url=url, workers=1)
    assert Trial(api).post().status_code == 200
    assert (trial.runs(), trial.job()["status"]) == ([], "canceled")
    assert trial.post().json()["result"] == trial.result


def test_work_that_reports_stops_and_keeps_its_worker(trials):
    trial = Trial(trials, "wait_announced").send()
    worker = trial.run(2)
    with ThreadPoolExecutor() as threads:
        polling = threads.submit(trial.job, wait=60)
        assert cancel(trial) == "canceled"
        assert polling.result(20)["status"] == "canceled"
    job_id = trial.job()["id"]
    eventually(lambda: any((e["pid"], e["job_id"]) == (worker, job_id) for e in trials.logged("job ended")))
    assert is_running(worker)


def test_canceling_stops_a_call_into_c(trials):
    trial = Trial(trials, "spin").send()
    worker = trial.run(2)
    assert cancel(trial) == "canceled"
    eventually(lambda: not is_running(worker) and len(trials.workers("long")) == 2)
    assert (len(trial.runs()), trial.job()["status"]) == (2, "canceled")


def test_finishing_does_not_overwrite_a_cancel(trials):
    trial = Trial(trials, "wait").send()
    trial.run(1)
    cancel(trial)
    trial.gate.touch()
    assert Trial(trials).post().status_code == 200
    assert trial.job()["status"] == "canceled"


def test_canceling_an_ended_job_keeps_its_result(trials):
    trial = Trial(trials, "wait").send()
    assert trial.finishes()
    assert cancel(trial) == "succeeded"


def test_one_callers_cancel_never_fails_anothers_request(trials):
    trial = Trial(trials, "wait_announced").send()
    mine = trial.ticket
    trial.send()
    for _ in range(2):
        assert "canceled" not in (cancel(trial), cancel(trial, ticket=mine), cancel(trial, ticket="made up"))
    assert trial.finishes()


def test_a_shared_job_stops_once_every_sender_has_withdrawn(trials):
    trial = Trial(trials, "wait_announced")
    tickets = [trial.send().ticket for _ in range(3)]
    assert [cancel(trial, ticket=ticket) == "canceled" for ticket in tickets] == [False, False, True]


def test_the_time_limit_stops_a_call_into_c_for_good(start):
    server = start(time_limit=1)
    trial = Trial(server, "spin")
    assert "time limit of 1 s" in problem(trial.post(), 422)
    eventually(lambda: not is_running(trial.run(2)))
    assert Trial(server).post().status_code == 200
    assert len(trial.runs()) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_running_out_of_memory_fails_the_job_alone(start):
    server = start(memory_mb=1024, workers=1)
    hungry, after = Trial(server, "allocate"), Trial(server)
    assert "memory limit" in problem(hungry.post(), 422)
    assert after.post().status_code == 200
    assert after.runs() == hungry.runs()
