"""One worker's process, as its pool sees it."""

import logging
import os
import resource
import signal
import socket
import sys
import time
from contextlib import suppress
from dataclasses import dataclass

from teachd.cache import Cache
from worker import processes
from worker.array_store import ArrayStore
from worker.connection import connect
from worker.job_store import JobStore
from worker.rq_worker import Worker
from worker.runner import Runner, current_runner

# How long a worker has to notice that its job was taken away, before it is killed.
QUICK_NOTICE_SECONDS, LONG_NOTICE_SECONDS = 0.2, 1
LONG_NICENESS = 10

log = logging.getLogger("teachd.pool")


@dataclass(frozen=True)
class PoolOptions:
    redis_url: str
    workers: int
    long_workers: int
    time_limit: int
    memory_mb: int
    cache_mb: int
    cache_seconds: int


class WorkerProcess:
    def __init__(self, options: PoolOptions, *, quick: bool) -> None:
        jobs = JobStore(connect(options.redis_url, patient=True))
        cache = Cache(options.cache_mb * 2**20, ArrayStore(jobs, options.cache_seconds))
        self.is_quick = quick
        self.worker = Worker(jobs.quick if quick else jobs.long)
        self.worker.hostname = socket.gethostname()
        self.name = self.worker.name
        self._runner = Runner(jobs, cache, self.name, quick=quick)
        self._unwanted_run, self._unwanted_since = 0.0, 0.0
        self.process = processes.start(lambda: self._work(options.memory_mb), signal.SIGKILL)
        self.worker.pid = self.process.pid
        log.info(
            "worker started", extra={"worker_pid": self.process.pid, "queue": "quick" if quick else "long"}
        )

    def _work(self, memory_mb: int) -> None:
        if sys.platform == "linux":
            with suppress(ValueError):  # the system's own limit is lower
                resource.setrlimit(resource.RLIMIT_AS, (memory_mb * 2**20,) * 2)
        if not self.is_quick:
            os.nice(LONG_NICENESS)
        self.worker.pid = os.getpid()
        current_runner.set(self._runner)
        self.worker.work()

    @property
    def job_id(self) -> str:
        """Empty while the worker is idle."""
        return self._runner.activity.job_id.decode()

    @property
    def started(self) -> float:
        """When its latest run began, on the monotonic clock."""
        return self._runner.activity.since

    @property
    def is_taken(self) -> bool:
        """False if the worker is idle, or is about to be because its job was taken away."""
        return bool(self.job_id) and self._unwanted_run != self.started

    def stop_run(self, started: float) -> None:
        """Called again and again while an unwanted run goes on. Kills a worker that fails to notice."""
        notice = QUICK_NOTICE_SECONDS if self.is_quick else LONG_NOTICE_SECONDS
        if self._unwanted_run != started:
            self._unwanted_run, self._unwanted_since = started, time.monotonic()
        elif time.monotonic() - self._unwanted_since > notice and self.started == started:
            self.process.kill()
