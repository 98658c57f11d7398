"""The function that RQ calls for each run, and what it needs in a worker's process."""

import ctypes
import logging
import time
from contextvars import ContextVar
from multiprocessing.sharedctypes import RawValue
from pkgutil import resolve_name
from typing import Any

from rq import get_current_job

from teachd import digests, progress
from teachd.cache import Cache
from teachd.errors import InputError
from teachd.problems import Problem
from worker.job_store import JobStore, Work, failure

REPORT_SECONDS = 0.05
OUT_OF_MEMORY = "The job passed the memory limit (TEACHD_MEMORY_MB). Ask for less, or raise the limit."
INTERNAL_FAULT = "The job met a fault in teachd. The worker's log has the place, under this job's id."

log = logging.getLogger("teachd.worker")


class Activity(ctypes.Structure):
    """The job that a worker is running, in memory that it shares with the pool."""

    _fields_ = (("job_id", ctypes.c_char * 128), ("since", ctypes.c_double))


class JobTakenAway(BaseException):
    """The job is no longer this worker's."""


class JobFailed(Exception):
    """Makes RQ count the run as failed. The cause may quote the request, so only the caller gets it."""


class Runner:
    """Runs jobs in one worker's process, and keeps its caches between them."""

    def __init__(self, jobs: JobStore, cache: Cache, worker_name: str, *, quick: bool) -> None:
        self.jobs = jobs
        self.cache = cache
        self.domains = digests.KnownDomains(jobs.domain_text)
        self.worker_name = worker_name
        self.is_quick = quick
        self.activity = RawValue(Activity)

    def run(self, job_id: str, run_id: str) -> str:
        """Returns "succeeded", "failed", or "dropped" if the job was canceled or goes on elsewhere."""
        if not (work := self.jobs.claim(job_id, run_id, self.worker_name)):
            return "dropped"
        self.activity.since = time.monotonic()
        self.activity.job_id = job_id.encode()
        try:
            status, body = self._outcome(job_id, work)
            self.jobs.finish(job_id, self.worker_name, status, body)
        except JobTakenAway:
            state = self.jobs.read(job_id)
            status = "failed" if state and state.status == "failed" else "dropped"
        self.activity.job_id = b""
        milliseconds = round((time.monotonic() - self.activity.since) * 1000, 1)
        log.info("job ended", extra=_log_fields(job_id, work) | {"status": status, "ms": milliseconds})
        return status

    def _outcome(self, job_id: str, work: Work) -> tuple[str, bytes]:
        try:
            domain = self.domains.named(**work.domain) if work.domain else None
            with progress.listening(_JobListener(self, job_id)):
                return "succeeded", digests.compute(
                    resolve_name(work.function), work.request, domain, self.cache
                )
        except InputError as error:
            return "failed", failure(422, **Problem.of(error).errors[0])
        except MemoryError:
            return "failed", failure(422, OUT_OF_MEMORY)
        except Exception:
            log.exception("job raised", extra=_log_fields(job_id, work))
            return "failed", failure(500, INTERNAL_FAULT)


current_runner: ContextVar[Runner] = ContextVar("current_runner")


def run(job_id: str) -> str:
    rq_job = get_current_job()
    assert rq_job
    status = current_runner.get().run(job_id, rq_job.id)
    if status == "failed":
        raise JobFailed
    return status


class _JobListener(progress.Listener):
    def __init__(self, runner: Runner, job_id: str) -> None:
        self.runner = runner
        self.job_id = job_id
        self.reported = time.monotonic()

    def report(self, fraction: float) -> None:
        if time.monotonic() - self.reported >= REPORT_SECONDS:
            self.reported = time.monotonic()
            fraction = min(1.0, max(0.0, float(fraction)))
            if not self.runner.jobs.report(self.job_id, self.runner.worker_name, fraction):
                raise JobTakenAway

    def expect_long(self) -> None:
        if self.runner.is_quick:
            self.runner.jobs.move_to_long(self.job_id, self.runner.worker_name)
            raise JobTakenAway


def _log_fields(job_id: str, work: Work) -> dict[str, Any]:
    function = work.function.replace(":", ".")
    return {"job_id": job_id.partition("-")[0], "function": function, "request_id": work.request_id}
