"""The workers of one host, watched from outside, since nothing in a worker can interrupt a numerical call.

Quick workers take every job first. One that turns out long starts again with the long workers,
so the calls behind it go on. Workers are forked from this process with everything imported,
which makes it cheap to kill one that is stuck.
"""

import gc
import logging
import time
from collections.abc import Iterable
from pkgutil import resolve_name

from redis import RedisError
from rq import worker_registration
from rq.worker import WorkerStatus

from worker import processes
from worker.connection import connect
from worker.job_store import JobStore, failure
from worker.rq_worker import BEAT_SECONDS
from worker.sweeper import Sweeper
from worker.worker_process import PoolOptions, WorkerProcess

TICK_SECONDS = 0.03
# How long a quick worker keeps a job: at most, while another job waits, and while another caller's does.
QUICK_SECONDS = 3
QUICK_SECONDS_WHEN_BUSY = 1
QUICK_SECONDS_WHEN_SHARED = 0.25
SHUTDOWN_SECONDS = 3
# scipy loads these on first use. That suits the command line, but no job should wait for it.
LAZY_MODULES = ("scipy.optimize", "scipy.special")

log = logging.getLogger("teachd.pool")


class Pool:
    def __init__(self, options: PoolOptions, functions: Iterable[str]) -> None:
        self.options = options
        self.jobs = JobStore(connect(options.redis_url))
        self.sweeper = Sweeper(self.jobs)
        self.stopping = processes.StopRequest()
        for name in (*functions, *LAZY_MODULES):
            resolve_name(name)
        # The collector then leaves the shared pages alone, and has less to scan.
        gc.freeze()
        self.members = [WorkerProcess(options, quick=True) for _ in range(options.workers)]
        self.members += [WorkerProcess(options, quick=False) for _ in range(options.long_workers)]
        self.dead: list[WorkerProcess] = []
        self.next_beat = 0.0
        self.connected = True

    def run(self) -> None:
        try:
            while not self.stopping:
                self._replace_dead()
                self._tend()
                time.sleep(TICK_SECONDS)
        finally:
            self._shut_down()

    def _replace_dead(self) -> None:
        for index, member in enumerate(self.members):
            if not member.process.is_alive():
                log.warning(
                    "worker ended", extra={"worker_pid": member.process.pid, "code": member.process.exitcode}
                )
                self.dead.append(member)
                self.members[index] = WorkerProcess(self.options, quick=member.is_quick)

    def _tend(self) -> None:
        try:
            self._report_the_dead()
            for member in self.members:
                self._watch(member)
            if time.monotonic() >= self.next_beat:
                self._beat()
        except RedisError as error:
            if self.connected:
                log.warning("Redis does not answer", extra={"cause": str(error)})
            self.connected = False

    def _report_the_dead(self) -> None:
        while self.dead:
            member = self.dead[-1]
            self.jobs.lose_worker(member.job_id, member.name)
            with self.jobs.redis.pipeline() as pipeline:
                worker_registration.unregister(member.worker, pipeline)
                pipeline.execute()
            self.dead.pop()

    def _beat(self) -> None:
        self.next_beat = time.monotonic() + BEAT_SECONDS
        for member in self.members:
            if member.job_id and time.monotonic() - member.started > BEAT_SECONDS:
                member.worker.announce(self.jobs.redis, WorkerStatus.BUSY)
        self.sweeper.sweep()
        self.connected = True

    def _watch(self, member: WorkerProcess) -> None:
        job_id, started = member.job_id, member.started
        seconds = time.monotonic() - started
        if not job_id or seconds < TICK_SECONDS:
            return
        if not self.jobs.renew(job_id, member.name):
            member.stop_run(started)
        elif seconds > self.options.time_limit:
            detail = f"The job passed the time limit of {self.options.time_limit} s (TEACHD_TIME_LIMIT)."
            self.jobs.finish(job_id, member.name, "failed", failure(422, detail))
        elif seconds > QUICK_SECONDS_WHEN_SHARED and self._must_make_way(member, job_id, seconds):
            self.jobs.move_to_long(job_id, member.name)
            member.stop_run(started)

    def _must_make_way(self, member: WorkerProcess, job_id: str, seconds: float) -> bool:
        if member.is_quick and seconds > QUICK_SECONDS:
            return True
        if not all(other.is_taken for other in self.members if other.is_quick == member.is_quick):
            return False
        lead = self.jobs.compare_with_next(job_id, self.jobs.quick if member.is_quick else self.jobs.long)
        if lead is None:
            return False
        if member.is_quick:
            return seconds > QUICK_SECONDS_WHEN_BUSY or (lead.different_callers and lead.more_jobs >= 0)
        # With a lead of one, the two callers would take the worker from each other for ever.
        return lead.more_workers >= 2 and lead.is_newest_run

    def _shut_down(self) -> None:
        """Running work gets a moment to finish. The rest goes back on the queue, with no death counted."""
        processes.stop([member.process for member in self.members], SHUTDOWN_SECONDS)
        try:
            for member in self.members:
                self.jobs.release(member.job_id, member.name)
            self.dead += self.members
            self._report_the_dead()
        except RedisError:
            log.warning("Redis does not answer, so running jobs go back when their leases end")
