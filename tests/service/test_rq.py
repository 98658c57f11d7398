"""RQ's own tools tell the truth, and each override is there because stock RQ fails a test."""

import re
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.worker import WorkerStatus

from teachd import serializer
from tests.live import eventually
from tests.service.rig import Trial
from worker.connection import connect
from worker.fair_queue import FairQueue
from worker.job_store import LEASE_SECONDS
from worker.rq_worker import Worker


def rq(redis, *arguments):
    command = [Path(sys.executable).with_name("rq"), *arguments, "--url", redis.url]
    return re.sub(r"teachd-\w+-", "", subprocess.check_output(command, text=True))


def info(redis):
    """The line of each queue, and each worker's without its name."""
    return sorted(re.sub(r"^worker .*?\) ", "", line) for line in rq(redis, "info", "--raw").splitlines())


def test_rq_info_tells_the_truth(start_redis, start):
    redis = start_redis()
    server = start(redis_url=redis.url, workers=1, long_workers=1)
    for do in ("echo", "echo", "refuse"):
        Trial(server, do).post()
    running, waiting = (Trial(server, "wait_announced").send() for _ in range(2))
    running.run(2)
    eventually(
        lambda: (
            info(redis)
            == [
                "busy long. jobs: 0 finished, 0 failed",
                "idle quick. jobs: 4 finished, 1 failed",
                "queue long 1, 1 executing, 0 finished, 0 failed",
                "queue quick 0, 0 executing, 4 finished, 1 failed",
            ]
        )
    )
    assert running.finishes()
    assert waiting.finishes()
    Trial(server, "crash").post()
    eventually(
        lambda: (
            info(redis)
            == [
                "idle long. jobs: 2 finished, 0 failed",
                "idle quick. jobs: 0 finished, 0 failed",
                "queue long 0, 0 executing, 2 finished, 0 failed",
                "queue quick 0, 0 executing, 4 finished, 3 failed",
            ]
        )
    )
    rq(redis, "suspend")
    Trial(server).post()  # RQ's workers look only between jobs
    held = Trial(server).send()
    assert held.job(wait=1.5)["status"] == "queued"
    rq(redis, "resume")
    assert held.finishes()


@pytest.mark.parametrize(
    ("kind", "order"), [(Queue, ["1-a", "2-a", "3-a", "1-b"]), (FairQueue, ["1-a", "1-b", "2-a", "3-a"])]
)
def test_only_our_queue_lets_callers_take_turns(start_redis, kind, order):
    queue = kind("jobs", start_redis().client)
    for run in ("1-a", "2-a", "3-a", "1-b"):
        queue.enqueue(print, job_id=run)
    assert queue.job_ids == order


@pytest.mark.parametrize("ours", [False, True])
def test_only_our_heartbeat_soon_shows_a_death_and_restores_a_lost_record(start_redis, ours):
    queue = FairQueue("jobs", connect(start_redis().url), serializer=serializer)
    worker = Worker(queue) if ours else SimpleWorker([queue], connection=queue.connection, worker_ttl=1)
    worker.hostname, worker.pid = "here", 1
    worker.register_birth()
    queue.connection.flushall()
    worker.heartbeat()
    assert (queue.connection.ttl(worker.key) <= LEASE_SECONDS) == ours
    assert SimpleWorker.count(queue=queue) == ours


@pytest.mark.parametrize("ours", [False, True])
def test_only_our_worker_stops_when_asked_just_as_a_job_has_ended(start_redis, ours):
    queue = FairQueue("jobs", connect(start_redis().url), serializer=serializer)
    worker = Worker(queue) if ours else SimpleWorker([queue], connection=queue.connection)
    worker.hostname, worker.pid = "here", 1
    worker.set_state(WorkerStatus.BUSY)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    worker.request_stop(signal.SIGTERM, None)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    with pytest.raises(StopRequested) if ours else nullcontext():
        assert worker.dequeue_job_and_maintain_ttl(timeout=None) is None


def test_rq_alone_lets_a_finish_overwrite_a_cancel(start_redis):
    """Which is why the job store, and not RQ, says how a job has ended."""
    queue = Queue("jobs", start_redis().client)
    job = queue.enqueue(print)
    worker = SimpleWorker([queue], connection=queue.connection)
    execution = worker.prepare_execution(job)
    queue.fetch_job(job.id).cancel()
    worker.perform_job(job, queue, execution)
    assert job.get_status() == "finished"
