"""The jobs in Redis, as the API and the workers both see them. job_store.lua holds the rules.

A job is one request, shared by all who sent it. A run is one attempt at it, and is what RQ calls a job.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import chain
from typing import Any, NamedTuple

from redis import OutOfMemoryError, Redis
from rq import worker_registration

from teachd import serializer
from teachd.digests import CheckedDomain
from worker.fair_queue import FairQueue
from worker.version import engine_version

# A worker not heard of for this long is dead, and its job runs again.
LEASE_SECONDS = 5
FATAL_DEATHS = 2
# A larger domain is sent to Redis only if Redis says that it lacks it.
SMALL_DOMAIN_BYTES = 16_384


@dataclass(frozen=True)
class JobState:
    status: str
    progress: float = 0.0
    body: bytes = b""
    """JSON: the result of a job that succeeded, or the `failure` of one that failed."""

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running")


class Work(NamedTuple):
    """What a worker needs for a job. `domain` has the `owner` and `digest` of its domain, if any."""

    function: str
    request: bytes
    domain: dict[str, str]
    request_id: str


class Comparison(NamedTuple):
    """The caller of a running job, set against the caller whose job is next in the same queue."""

    different_callers: bool
    more_jobs: int
    more_workers: int
    is_newest_run: bool


class Refused(Exception):
    """A job is not accepted. The argument says why: "too many", "no room" or "too large"."""


def failure(status: int, detail: str, pointer: str = "") -> bytes:
    return serializer.dumps({"status": status, "detail": detail, "pointer": pointer})


class JobStore:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.queue_named = cache(lambda name: FairQueue(name, redis, serializer=serializer))
        self.quick: FairQueue = self.queue_named(f"teachd-{engine_version()}-quick")
        self.long: FairQueue = self.queue_named(f"teachd-{engine_version()}-long")
        self._script = redis.register_script((resources.files(__package__) / "job_store.lua").read_bytes())

    def step(self, *arguments: Any) -> Any:
        return self._script(args=arguments)

    def start_run(self, run: list[bytes] | None) -> None:
        """Hand RQ the run that a step has made, if any. Should that fail, the sweeper makes another."""
        if run:
            queue, run_id, job_id, seconds = map(bytes.decode, run)
            with suppress(OutOfMemoryError):
                self.queue_named(queue).add_run(run_id, job_id, int(seconds))

    def drop_run(self, run: list[bytes] | None) -> None:
        if run:
            self.queue_named(run[0].decode()).remove_run(run[1].decode())

    def submit(
        self, job_id: str, request: bytes, domain: CheckedDomain | None, owner: str, **details: Any
    ) -> JobState:
        """Queue the job, join it if it is under way, or find its result."""
        details |= {"queue": self.quick.name, "domain": _domain_key(owner, domain.key) if domain else ""}
        arguments = ("submit", job_id, serializer.dumps(details), request)
        text = domain.text if domain else b""
        reply = self.step(*arguments, text if len(text) <= SMALL_DOMAIN_BYTES else b"")
        if reply == b"no domain":
            reply = self.step(*arguments, text)
        if isinstance(reply, bytes):
            raise Refused(reply.decode())
        self.start_run(reply[1])
        return _state(reply[0])

    def domain_text(self, owner: str, digest: str) -> bytes | None:
        text: Any = self.redis.get(_domain_key(owner, digest))
        return text

    def read(self, job_id: str) -> JobState | None:
        reply = self.step("read", job_id)
        return reply and _state(reply)

    def wait_a_moment(self, job_id: str, seconds: float) -> JobState | None:
        """The job's state as soon as it ends, or after these seconds, or after one."""
        milliseconds = max(1, min(1000, int(seconds * 1000)))
        reply: Any = self.redis.xread({f"teachd:outcome:{job_id}": 0}, block=milliseconds)
        if not reply:
            return self.read(job_id)
        [(_, [(_, outcome)])] = reply
        return _state([outcome[b"status"], outcome[b"body"]])

    def cancel(self, job_id: str, ticket: str) -> JobState | None:
        state, run = self.step("cancel", job_id, ticket)
        self.drop_run(run)
        return state and _state(state)

    def claim(self, job_id: str, run_id: str, worker: str) -> Work | None:
        """None: the job has ended, or has a later run."""
        if not (reply := self.step("claim", job_id, run_id, worker, LEASE_SECONDS)):
            return None
        function, request, domain_key, request_id = reply
        domain = dict(zip(("owner", "digest"), domain_key.decode().split(":")[3:], strict=False))
        return Work(function.decode(), request, domain, request_id.decode())

    def renew(self, job_id: str, worker: str) -> bool:
        """Extend the lease, and say whether the job is still this worker's."""
        return bool(self.step("renew", job_id, worker, LEASE_SECONDS))

    def report(self, job_id: str, worker: str, progress: float) -> bool:
        """Record progress, and say whether the job is still this worker's."""
        return bool(self.step("report", job_id, worker, progress))

    def finish(self, job_id: str, worker: str, status: str, body: bytes) -> None:
        self.step("finish", job_id, worker, status, body)

    def move_to_long(self, job_id: str, worker: str) -> None:
        """Take the job from its worker, to start again when its caller's turn comes in the long queue."""
        self.start_run(self.step("restart", job_id, worker, self.long.name))

    def release(self, job_id: str, worker: str) -> None:
        """Put the job back at the front of its queue."""
        self.start_run(self.step("restart", job_id, worker))

    def lose_worker(self, job_id: str, worker: str) -> None:
        """Run a dead worker's job again, unless the job seems to be what kills them."""
        detail = f"The job's worker died {FATAL_DEATHS} times while running it, so it is given up."
        self.start_run(self.step("lose_worker", job_id, worker, FATAL_DEATHS, failure(500, detail)))

    def compare_with_next(self, job_id: str, queue: FairQueue) -> Comparison | None:
        """None: no job waits in the queue."""
        reply = self.step("compare_with_next", job_id, queue.key)
        return reply and Comparison(*reply)

    def count(self, amounts: dict[str, float]) -> None:
        """Add to the metrics' counters."""
        self.step("count", *chain(*amounts.items()))

    def counts(self) -> dict[str, float]:
        stored: Any = self.redis.hgetall("teachd:counters")
        return {name.decode(): float(value) for name, value in sorted(stored.items())}

    def count_call(self, caller: str, window_seconds: int) -> tuple[int, int]:
        """This caller's calls in the current window, and the seconds left of it."""
        return tuple(self.step("count_call", f"teachd:rate:{caller}", window_seconds))

    def live_workers(self, queue: FairQueue) -> int:
        keys = worker_registration.get_keys(queue)
        return self.redis.exists(*keys) if keys else 0


def _domain_key(owner: str, digest: str) -> str:
    return f"teachd:{engine_version()}:domain:{owner}:{digest}"


def _state(reply: list[bytes]) -> JobState:
    status, rest = reply[0].decode(), reply[1]
    if JobState(status).ended:
        return JobState(status, float(status == "succeeded"), rest)
    return JobState(status, float(rest))
