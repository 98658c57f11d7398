"""The workers of one host, watched from outside.

Quick workers take every job first. One that turns out long starts again with the long workers,
so the calls behind it go on. Workers are forked from this process with everything imported,
which makes it cheap to kill one that is stuck in a numerical call.
"""

import gc
import logging
import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

from redis import RedisError
from rq import Queue, worker_registration
from rq.utils import now

from teachd.cache import Cache
from worker import processes
from worker.board import LEASE_SECONDS, Board, connect, failure
from worker.rq_worker import Worker
from worker.store import RedisStore

TICK_SECONDS = 0.05
BEAT_SECONDS = 1
# A quick worker gives up a job after this long if others are waiting, and after the second in any case.
QUICK_SECONDS_WHEN_BUSY = 1
QUICK_SECONDS = 3
# How long a worker has to notice that its job was taken away, before it is killed.
NOTICE_SECONDS = 0.3
SHUTDOWN_SECONDS = 3
LONG_NICENESS = 10
# scipy loads these on first use. That suits the command line, but no job should wait for it.
LAZY_MODULES = ("scipy.optimize", "scipy.special")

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


class _Seat:
    """One worker and its process."""

    def __init__(self, options: PoolOptions, *, quick: bool) -> None:
        board = Board(connect(options.redis_url, patient=True))
        cache = Cache(options.cache_mb * 2**20, RedisStore(board, options.cache_seconds))
        self.worker = Worker(board, cache, quick=quick)
        self.process = processes.start(partial(_work, self.worker, options), signal.SIGKILL)
        self.worker.pid, self.worker.hostname = self.process.pid, socket.gethostname()
        self.worker.birth_date = now()
        self.dropped: tuple[float, float] | None = None
        """The start of a job that was taken away, and when that was seen."""
        log.info(
            "worker started", extra={"worker_pid": self.process.pid, "queue": "quick" if quick else "long"}
        )

    @property
    def job_id(self) -> str:
        return self.worker.activity.job_id.decode()


def _work(worker: Worker, options: PoolOptions) -> None:
    if sys.platform == "linux":
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_AS, (options.memory_mb * 2**20,) * 2)
    if not worker.is_quick:
        os.nice(LONG_NICENESS)
    worker.work()


class Pool:
    def __init__(self, options: PoolOptions, functions: Iterable[str]) -> None:
        self.options = options
        self.board = Board(connect(options.redis_url))
        self.stopping = processes.StopRequest()
        for name in (*functions, *LAZY_MODULES):
            resolve_name(name)
        # The collector then leaves the shared pages alone, and has less to scan.
        gc.freeze()
        self.seats = [_Seat(options, quick=True) for _ in range(options.workers)]
        self.seats += [_Seat(options, quick=False) for _ in range(options.long_workers)]
        self.departed: list[_Seat] = []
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
        for index, seat in enumerate(self.seats):
            if not seat.process.is_alive():
                log.warning(
                    "worker ended", extra={"worker_pid": seat.process.pid, "code": seat.process.exitcode}
                )
                self.departed.append(seat)
                self.seats[index] = _Seat(self.options, quick=seat.worker.is_quick)
                self.next_beat = 0

    def _tend(self) -> None:
        try:
            if time.monotonic() >= self.next_beat:
                self._beat()
            for seat in self.seats:
                self._watch(seat)
        except RedisError as error:
            if self.connected:
                log.warning("Redis does not answer", extra={"cause": str(error)})
            self.connected = False

    def _beat(self) -> None:
        """Keep RQ's register of workers true, then give back the jobs of those not in it."""
        with self.board.redis.pipeline() as pipeline:
            for seat in self.departed:
                worker_registration.unregister(seat.worker, pipeline)
                pipeline.delete(seat.worker.key)
            for seat in self.seats:
                worker, queue = seat.worker, seat.worker.queues[0]
                worker.last_heartbeat = now()
                pipeline.hset(
                    worker.key, mapping=worker.serialize() | {"state": "busy" if seat.job_id else "idle"}
                )
                worker_registration.register(worker, pipeline)
                pipeline.sadd(Queue.redis_queues_keys, queue.key)
                by_queue = worker_registration.WORKERS_BY_QUEUE_KEY % queue.name
                for key in (worker.key, worker.redis_workers_keys, by_queue, Queue.redis_queues_keys):
                    pipeline.expire(key, LEASE_SECONDS)
            pipeline.execute()
        self.departed.clear()
        self.board.sweep()
        self.next_beat = time.monotonic() + BEAT_SECONDS
        self.connected = True

    def _watch(self, seat: _Seat) -> None:
        job_id, since, name = seat.job_id, seat.worker.activity.since, seat.worker.name
        seconds = time.monotonic() - since
        if not job_id or seconds < TICK_SECONDS:
            return
        if not self.board.holds(job_id, name):
            self._kill_if_deaf(seat, since)
        elif seconds > self.options.time_limit:
            detail = f"The job passed the time limit of {self.options.time_limit} s (TEACHD_TIME_LIMIT)."
            self.board.finish(job_id, name, "failed", failure(422, detail))
        elif seat.worker.is_quick and self._too_long_for_quick(seconds):
            self.board.move_to_long(job_id, name)

    def _too_long_for_quick(self, seconds: float) -> bool:
        return seconds > QUICK_SECONDS or (seconds > QUICK_SECONDS_WHEN_BUSY and self.board.quick.count > 0)

    def _kill_if_deaf(self, seat: _Seat, since: float) -> None:
        if not seat.dropped or seat.dropped[0] != since:
            seat.dropped = since, time.monotonic()
        elif time.monotonic() - seat.dropped[1] > NOTICE_SECONDS:
            seat.process.kill()

    def _shut_down(self) -> None:
        """Running work gets a moment to finish. The rest goes back on the queue, with no death counted."""
        processes.stop([seat.process for seat in self.seats], SHUTDOWN_SECONDS)
        self.departed, self.seats = self.departed + self.seats, []
        try:
            for seat in self.departed:
                self.board.release(seat.job_id, seat.worker.name)
            self._beat()
        except RedisError:
            log.warning("Redis does not answer, so running jobs go back when their leases end")
