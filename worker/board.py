"""The jobs in Redis, as the API and the workers both see them. board.lua holds the rules."""

from dataclasses import dataclass
from importlib import resources
from itertools import chain
from typing import Any

import orjson
from redis import Redis
from redis.backoff import ConstantBackoff
from redis.retry import Retry
from rq import Queue, Worker, worker_registration
from rq.job import Job

from teachd import serializer
from worker.version import engine_version

# A worker not heard of for this long is dead, and its job runs again.
LEASE_SECONDS = 5
FATAL_DEATHS = 2
# Blocking reads last a second, so a longer silence means that Redis is gone.
SILENCE_SECONDS = 5
COUNTERS = "teachd:counters"


@dataclass(frozen=True)
class JobState:
    status: str
    progress: float = 0.0
    body: bytes = b""
    """JSON: the result of a job that succeeded, or the `failure` of one that failed."""

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running")


def failure(status: int, detail: str, pointer: str = "") -> bytes:
    return serializer.dumps({"status": status, "detail": detail, "pointer": pointer})


def connect(url: str, *, patient: bool = False) -> Redis:
    """A patient connection waits for Redis to come back. Any other raises at once."""
    return Redis.from_url(
        url,
        protocol=2,
        socket_timeout=SILENCE_SECONDS,
        socket_connect_timeout=2,
        max_connections=2**20,
        retry=Retry(ConstantBackoff(0.2), -1 if patient else 0),
    )


class Board:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        version = engine_version()
        self.quick = Queue(f"teachd-{version}-quick", redis, serializer=serializer)
        self.long = Queue(f"teachd-{version}-long", redis, serializer=serializer)
        self._outcomes = "teachd:outcome:"
        self._script = redis.register_script((resources.files(__package__) / "board.lua").read_bytes())
        self._keys = [
            self.quick.key,
            self.long.key,
            f"teachd:{version}:running",
            COUNTERS,
            Job.redis_job_namespace_prefix,
            self._outcomes,
            Worker.redis_worker_namespace_prefix,
        ]

    def _step(self, *arguments: Any) -> Any:
        return self._script(self._keys, arguments)

    def create(self, job_id: str, function: str, request: bytes, result_ttl: int, label: str) -> Job:
        return self.quick.create_job(
            function.replace(":", "."),
            args=[orjson.Fragment(request)],
            job_id=job_id,
            result_ttl=result_ttl,
            # RQ's own description would quote the request.
            description=label,
        )

    def submit(self, job: Job, ticket: str, queue_limit: int) -> JobState | None:
        """Queue the job, join it if it is under way, or find its result. None: the queue is full."""
        stored = {name: value for name, value in job.to_dict().items() if value != ""}
        return _state(self._step("submit", job.id, ticket, queue_limit, *chain(*stored.items())))

    def read(self, job_id: str) -> JobState | None:
        return _state(self._step("read", job_id))

    def wait_a_moment(self, job_id: str, seconds: float) -> JobState | None:
        """The job's state as soon as it ends, or after these seconds, or after one."""
        milliseconds = max(1, min(1000, int(seconds * 1000)))
        reply: Any = self.redis.xread({self._outcomes + job_id: 0}, block=milliseconds)
        if not reply:
            return self.read(job_id)
        [(_, [(_, outcome)])] = reply
        return _state([outcome[b"status"], outcome[b"body"]])

    def cancel(self, job_id: str, ticket: str) -> JobState | None:
        return _state(self._step("cancel", job_id, ticket))

    def claim(self, job_id: str, worker: str, queue: Queue) -> bool:
        return bool(self._step("claim", job_id, worker, queue.key, LEASE_SECONDS))

    def holds(self, job_id: str, worker: str) -> bool:
        return bool(self._step("holds", job_id, worker))

    def report(self, job_id: str, worker: str, progress: float) -> bool:
        """Record progress, and say whether the job is still this worker's."""
        return bool(self._step("holds", job_id, worker, progress))

    def finish(self, job_id: str, worker: str, status: str, body: bytes) -> None:
        self._step("finish", job_id, worker, status, body)

    def move_to_long(self, job_id: str, worker: str) -> None:
        self._step("move_to_long", job_id, worker)

    def release(self, job_id: str, worker: str) -> None:
        self._step("release", job_id, worker)

    def sweep(self) -> None:
        detail = f"The job's worker died {FATAL_DEATHS} times while running it, so it is given up."
        self._step("sweep", FATAL_DEATHS, failure(500, detail))

    def count(self, amounts: dict[str, float]) -> None:
        """Add to the metrics' counters."""
        self._step("count", *chain(*amounts.items()))

    def count_call(self, caller: str, window_seconds: int) -> tuple[int, int]:
        """This caller's calls in the current window, and the seconds left of it."""
        return tuple(self._step("count_call", f"teachd:rate:{caller}", window_seconds))

    def live_workers(self, queue: Queue) -> int:
        keys = worker_registration.get_keys(queue)
        return self.redis.exists(*keys) if keys else 0


def _state(reply: list[bytes] | None) -> JobState | None:
    if reply is None:
        return None
    status, rest = reply[0].decode(), reply[1]
    if JobState(status).ended:
        return JobState(status, float(status == "succeeded"), rest)
    return JobState(status, float(rest))
