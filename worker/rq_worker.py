"""RQ's non-forking worker, with its bookkeeping replaced by the board's atomic steps.

RQ's own takes some sixty commands a job, lets "finished" overwrite a cancel, and leaves keys that
never expire. The lease is renewed by the pool, which no numerical call can hold up.
"""

import ctypes
import logging
import time
from multiprocessing.sharedctypes import RawValue
from typing import Any

from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.job import Job
from rq.worker import WorkerStatus

from teachd import progress, serializer
from teachd.cache import Cache
from teachd.errors import InputError
from teachd.problems import Problem
from worker.board import Board, failure

REPORT_SECONDS = 0.1
OUT_OF_MEMORY = "The job passed the memory limit (TEACHD_MEMORY_MB). Ask for less, or raise the limit."
INTERNAL_FAULT = "The job met a fault in teachd. The worker's log has the place, under this job's id."

log = logging.getLogger("teachd.worker")


class Activity(ctypes.Structure):
    """What a worker is doing, in memory that it shares with the pool."""

    _fields_ = (("job_id", ctypes.c_char * 128), ("since", ctypes.c_double))


class Dropped(BaseException):
    """The job is no longer this worker's."""


class _JobListener(progress.Listener):
    def __init__(self, worker: "Worker", job_id: str) -> None:
        self.worker = worker
        self.job_id = job_id
        self.reported = time.monotonic()

    def report(self, fraction: float) -> None:
        if time.monotonic() - self.reported >= REPORT_SECONDS:
            self.reported = time.monotonic()
            if not self.worker.board.report(
                self.job_id, self.worker.name, min(1.0, max(0.0, float(fraction)))
            ):
                raise Dropped

    def expect_long(self) -> None:
        if self.worker.is_quick:
            self.worker.board.move_to_long(self.job_id, self.worker.name)
            raise Dropped


class Worker(SimpleWorker):
    def __init__(self, board: Board, cache: Cache, *, quick: bool) -> None:
        self.board = board
        self.cache = cache
        self.is_quick = quick
        self.activity = RawValue(Activity)
        super().__init__(
            [board.quick if quick else board.long],
            connection=board.redis,
            serializer=serializer,
            prepare_for_work=False,
            worker_ttl=1,  # RQ then blocks for a second at a time
        )

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: Any = None
    ) -> tuple[Job, Queue]:
        while True:
            try:
                found = Queue.dequeue_any(self.queues, timeout, self.connection, serializer=serializer)
            except DequeueTimeout:
                continue
            if found:
                return found

    def execute_job(self, job: Job, queue: Queue) -> None:
        self._state = WorkerStatus.BUSY
        if self.board.claim(job.id, self.name, queue):
            self.activity.since = time.monotonic()
            self.activity.job_id = job.id.encode()
            status = self._run(job)
            self.activity.job_id = b""
            milliseconds = round((time.monotonic() - self.activity.since) * 1000, 1)
            log.info("job ended", extra=_names(job) | {"status": status, "ms": milliseconds})
        self._state = WorkerStatus.IDLE

    def _run(self, job: Job) -> str:
        try:
            with progress.listening(_JobListener(self, job.id)):
                status, body = "succeeded", serializer.dumps(job.func(*job.args, self.cache))
        except Dropped:
            return "dropped"
        except InputError as error:
            status, body = "failed", failure(422, **Problem.of(error).errors[0])
        except MemoryError:
            status, body = "failed", failure(422, OUT_OF_MEMORY)
        except Exception:
            log.exception("job raised", extra=_names(job))
            status, body = "failed", failure(500, INTERNAL_FAULT)
        self.board.finish(job.id, self.name, status, body)
        return status

    def _leave_to_the_pool(self, *_: Any, **__: Any) -> None:
        """Registration, heartbeats and sweeps are the pool's work."""

    bootstrap = teardown = heartbeat = _leave_to_the_pool
    run_maintenance_tasks = check_for_suspension = set_shutdown_requested_date = _leave_to_the_pool


def _names(job: Job) -> dict[str, Any]:
    return {"job_id": job.id.partition("-")[0], "function": job.func_name, "request_id": job.description}
