"""From a request's body to a job in the queue."""

import hashlib
import secrets
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from service.settings import Settings
from service.web.errors import RETRY_SOON
from service.web.prefer import LONGEST_WAIT_SECONDS
from teachd.digests import KnownDomains, without_domain
from teachd.operations import OPERATIONS, Operation
from teachd.problems import Problem
from teachd.serializer import loads
from worker.job_store import JobState, JobStore, Refused
from worker.version import engine_version

JOB_LOST = "Redis has lost the job or its result. Send the request again."


class Caller(NamedTuple):
    owner: str
    """Whose jobs and domains may be read: a name for the API key, or one for all who need none."""
    name: str
    """Who takes turns and is held to the limits: the owner of a key, or else an address."""


class Submission(NamedTuple):
    job_id: str
    ticket: str
    state: JobState


def stored_id(job_id: str, owner: str) -> str:
    """The job's name in Redis. No other API key and no other version of the engine can spell it."""
    return f"{job_id}-{owner}-{engine_version()}"


def problem_of(failed: JobState) -> Problem:
    return Problem.at(**loads(failed.body))


class Dispatcher:
    def __init__(self, settings: Settings, jobs: JobStore) -> None:
        self.settings = settings
        self.jobs = jobs
        self.domains = KnownDomains(jobs.domain_text)
        self.serving: Callable[[], bool] = lambda: True

    def submit(self, operation: Operation, body: Any, caller: Caller, request_id: str) -> Submission:
        request = self.domains.load_request(operation.request, body, caller.owner)
        domain, rest = request.get("domain"), without_domain(request)
        content = f"{operation.path} {domain.key if domain else ''} ".encode() + rest
        job_id, ticket = hashlib.sha256(content).hexdigest()[:32], secrets.token_hex(8)
        try:
            state = self.jobs.submit(
                stored_id(job_id, caller.owner),
                rest,
                domain,
                caller.owner,
                function=operation.job,
                caller=caller.name,
                ticket=ticket,
                request_id=request_id,
                queue_limit=self.settings.queue_limit,
                result_seconds=self.settings.result_seconds,
                domain_seconds=self.settings.cache_seconds,
            )
        except Refused as refusal:
            raise self._problem(str(refusal)) from None
        return Submission(job_id, ticket, state)

    def _problem(self, reason: str) -> Problem:
        if reason == "too large":
            return Problem(413, "The request is too large for the memory that Redis has (its `maxmemory`).")
        if reason == "no room":
            detail = "Unfinished jobs fill their share of Redis's memory (its `maxmemory`)."
        else:
            limit = self.settings.queue_limit
            detail = f"The queue is at its limit of {limit:,} jobs for one caller (TEACHD_QUEUE_LIMIT)."
        return Problem(429, detail, headers=RETRY_SOON)

    def run(self, path: str, body: Any, caller: str = "study") -> dict[str, Any]:
        """An operation's result, for the API's own use. It waits a minute at most, and raises a Problem."""
        [operation] = (each for each in OPERATIONS if each.path == path)
        job_id, _, first = self.submit(operation, body, Caller(caller, caller), caller)
        state = self.wait(stored_id(job_id, caller), first, LONGEST_WAIT_SECONDS)
        if state and state.status == "succeeded":
            return loads(state.body)
        if state and state.status == "failed":
            raise problem_of(state)
        raise Problem(
            503, "The result is not ready. Try again shortly." if state else JOB_LOST, headers=RETRY_SOON
        )

    def wait(self, job_id: str, state: JobState | None, seconds: float) -> JobState | None:
        """The job's state once it has ended, the time is up, or this process is asked to stop."""
        deadline = time.monotonic() + seconds
        while state and not state.ended and self.serving() and time.monotonic() < deadline:
            state = self.jobs.wait_a_moment(job_id, deadline - time.monotonic())
        return state
