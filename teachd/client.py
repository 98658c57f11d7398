"""Operations computed by a running service."""

import hashlib
import threading
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Self

import httpx
from cachetools import LRUCache

from teachd import progress
from teachd.problems import Problem
from teachd.progress_bar import progress_bar
from teachd.serializer import dumps, loads, plain_request

Json = dict[str, Any]

# How long the service holds each request, and so how often progress is heard of.
WAIT_SECONDS = 1
# Beyond that wait: the time to connect, to send a large domain and to have it checked.
NETWORK_SECONDS = 60
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.1, 2.0
PASSING_FAULTS = {429, 502, 503, 504}
KEPT_DIGESTS = 256


class Client:
    """A teachd service at `url`. Threads may share it.

    `key` is an API key. `timeout` bounds a whole call, in seconds. A busy or restarting service is tried
    again for `retry_seconds`. `progress` shows a bar for long calls, by default on terminals and in
    notebooks.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        key: str | None = None,
        *,
        timeout: float | None = None,
        retry_seconds: float = 30,
        progress: bool | None = None,
    ) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/").removesuffix("/v1")
        self.timeout, self.retry_seconds, self.progress = timeout, retry_seconds, progress
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {key.strip()}"} if key else {}
        )
        self._http = httpx.Client(base_url=self.url, headers=headers)
        self._digests: LRUCache[bytes, str] = LRUCache(KEPT_DIGESTS)
        self._lock = threading.Lock()
        self._has_answered = False

    def run(self, operation: str, request: Any) -> Json:
        """The operation's `result`, as `teachd.run` gives it. A fault raises a Problem."""
        request = plain_request(request)
        call = _Call(self, f"/v1/{operation.strip('/').removeprefix('v1/')}")
        content = hashlib.sha256(dumps(request.get("domain"))).digest()
        with self._lock:
            digest = self._digests.get(content)
        with progress_bar(operation, self.progress):
            result = (digest and _by_digest(call, request, digest)) or call.result(request)
        with self._lock:
            self._digests[content] = result.get("domain_digest", "")
        return result

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Client({self.url!r})"


def _by_digest(call: "_Call", request: Json, digest: str) -> Json | None:
    """The result without sending the domain, or None if the service has forgotten it."""
    try:
        return call.result(request | {"domain": {"digest": digest}})
    except Problem as problem:
        if problem.field != "/domain/digest":
            raise
    return None


class _Call:
    """One request, followed to its end."""

    def __init__(self, client: Client, path: str) -> None:
        self.client, self.path = client, path
        self.deadline = time.monotonic() + (float("inf") if client.timeout is None else client.timeout)

    def result(self, request: Json) -> Json:
        body = dumps(request)
        # The same request gets the same answer, so sending it again is always safe.
        while (job := self._followed(self._send("POST", self.path, body))) is None:
            self._pause(FIRST_PAUSE_SECONDS)
        if job["status"] == "failed":
            raise Problem.from_document(job["error"])
        if job["status"] == "canceled":
            raise Problem(HTTPStatus.CONFLICT, "The job was canceled.")
        return job["result"]

    def _followed(self, job: Json) -> Json | None:
        """The job once it has ended, or None if the service has lost it."""
        address, ticket = f"/v1/jobs/{job['id']}", job.get("ticket", "")
        try:
            while job["status"] in ("queued", "running"):
                progress.report(job["progress"])
                asked = time.monotonic()
                job = self._send("GET", address)
                # A service with too many waiting callers answers at once.
                if job["status"] in ("queued", "running"):
                    self._pause(asked + WAIT_SECONDS / 2 - time.monotonic())
        except BaseException as error:
            if isinstance(error, Problem) and error.status == HTTPStatus.NOT_FOUND:
                return None
            with suppress(httpx.HTTPError):
                self.client._http.delete(address, params={"ticket": ticket}, timeout=WAIT_SECONDS)
            raise
        return job

    def _send(self, method: str, path: str, body: bytes | None = None) -> Json:
        last_try, pause = time.monotonic() + self.client.retry_seconds, FIRST_PAUSE_SECONDS
        while True:
            try:
                return self._send_once(method, path, body)
            except Problem as problem:
                self._pause(0)
                asked = problem.headers.get("Retry-After", "")
                seconds = max(pause, int(asked) if asked.isdecimal() else 0)
                # An address that has never answered is likelier mistyped than restarting.
                passing = problem.status in PASSING_FAULTS and self.client._has_answered
                if not passing or time.monotonic() + seconds > last_try:
                    raise
            self._pause(seconds)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _send_once(self, method: str, path: str, body: bytes | None) -> Json:
        left = max(self.deadline - time.monotonic(), 0)
        # The service must answer before the deadline, or there is no ticket to cancel the job with.
        headers = {"Prefer": f"wait={min(WAIT_SECONDS, left / 2):.3f}"}
        try:
            reply = self.client._http.request(
                method,
                path,
                content=body,
                headers=headers,
                timeout=min(left + FIRST_PAUSE_SECONDS, NETWORK_SECONDS),
            )
        except httpx.TransportError as error:
            detail = f"No answer from {self.client.url} ({error}). Is `teachd serve` running there?"
            raise Problem(HTTPStatus.SERVICE_UNAVAILABLE, detail) from error
        self.client._has_answered = True
        return _job_in(reply)

    def _pause(self, seconds: float) -> None:
        time.sleep(max(0, min(seconds, self.deadline - time.monotonic())))
        if time.monotonic() >= self.deadline:
            raise TimeoutError(f"{self.path} had no result within the timeout of {self.client.timeout} s.")


def _job_in(reply: httpx.Response) -> Json:
    """A proxy's error page is not JSON, and a wrong address may give anything."""
    document: Any = None
    with suppress(ValueError):
        document = loads(reply.content)
    headers = {"Retry-After": reply.headers.get("Retry-After", "")}
    match document:
        case {"id": str(), "status": str()} if reply.is_success:
            return document
        case {"status": int(), "detail": str()} if reply.is_error:
            raise Problem.from_document(document, headers)
    detail = f"{reply.url} answered {reply.status_code} {reply.reason_phrase}, and not as teachd does."
    raise Problem(reply.status_code, detail, headers=headers)
