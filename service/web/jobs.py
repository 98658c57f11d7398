"""A route for each operation, and the routes that follow a job."""

import hashlib
import re
import secrets
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from flask import Flask, Response, g, request, url_for
from werkzeug.exceptions import RequestEntityTooLarge

from service.settings import Settings
from service.web.errors import RETRY_SOON
from service.web.prefer import DEFAULT_WAIT_SECONDS, preferred_wait
from service.web.replies import json_reply
from teachd.documents import parse_json
from teachd.operations import OPERATIONS, Operation
from teachd.problems import Problem
from teachd.validation import load_request
from worker.board import Board, JobState
from worker.version import engine_version

UNKNOWN_JOB = "There is no such job: it has expired, or the queue was restarted. Send the request again."


def install(app: Flask, settings: Settings, board: Board) -> None:
    jobs = app.extensions["jobs"] = Jobs(settings, board)
    for operation in OPERATIONS:
        app.add_url_rule(
            f"/v1/{operation.path}", operation.id, partial(jobs.post, operation), methods=["POST"]
        )
    app.add_url_rule("/v1/jobs/<job_id>", "getJob", jobs.get)
    app.add_url_rule("/v1/jobs/<job_id>", "cancelJob", jobs.delete, methods=["DELETE"])


class Jobs:
    def __init__(self, settings: Settings, board: Board) -> None:
        self.settings = settings
        self.board = board
        self.waiters = threading.Semaphore(settings.waiters)
        self.serving: Callable[[], bool] = lambda: True

    def post(self, operation: Operation) -> Response:
        payload = orjson.dumps(load_request(operation.request, parse_json(_body())))
        job_id = hashlib.sha256(operation.path.encode() + payload).hexdigest()[:32]
        key, ticket = _key(job_id), secrets.token_hex(8)
        job = self.board.create(key, operation.job, payload, self.settings.result_seconds, g.request_id)
        state = self.board.submit(job, ticket, self.settings.queue_limit)
        if state is None:
            detail = f"The queue is at its limit of {self.settings.queue_limit:,} jobs (TEACHD_QUEUE_LIMIT)."
            raise Problem(429, detail, headers=RETRY_SOON)
        state = self._wait(key, state, DEFAULT_WAIT_SECONDS)
        if state is None:
            raise Problem(503, "The queue was restarted. Send the request again.", headers=RETRY_SOON)
        if state.status == "failed":
            raise _problem(state)
        if state.ended:
            return json_reply(_envelope(job_id, state))
        headers = RETRY_SOON | {"Location": url_for("getJob", job_id=job_id)}
        return json_reply(_envelope(job_id, state) | {"ticket": ticket}, 202, headers)

    def get(self, job_id: str) -> Response:
        key = _key(job_id)
        return _report(job_id, self._wait(key, self.board.read(key), 0))

    def delete(self, job_id: str) -> Response:
        return _report(job_id, self.board.cancel(_key(job_id), request.args.get("ticket", "")))

    def _wait(self, key: str, state: JobState | None, default_seconds: float) -> JobState | None:
        """Past the cap on waiters, and at shutdown, the caller is answered at once and polls."""
        seconds = preferred_wait(request.headers.get("Prefer", ""))
        deadline = time.monotonic() + (default_seconds if seconds is None else seconds)
        if self.waiters.acquire(blocking=False):
            try:
                while state and not state.ended and self.serving() and time.monotonic() < deadline:
                    state = self.board.wait_a_moment(key, deadline - time.monotonic())
            finally:
                self.waiters.release()
        return state


def _body() -> bytes:
    """The body whatever its content type, since `curl -d` calls everything a form."""
    body = request.get_data(cache=False)
    # Werkzeug cuts a chunked body off at the limit, and raises only if it is read further.
    if request.content_length is None and len(body) == request.max_content_length:
        raise RequestEntityTooLarge
    if not body.strip():
        raise Problem(400, 'The body is empty. Send JSON, such as {"domain": {"preset": "delivery"}}.')
    return body


def _key(job_id: str) -> str:
    """The job's name in Redis. No other API key and no other version of the engine can spell it."""
    if not re.fullmatch(r"[0-9a-f]{32}", job_id):
        raise Problem(404, UNKNOWN_JOB)
    g.job_id = job_id
    return f"{job_id}-{g.owner}-{engine_version()}"


def _report(job_id: str, state: JobState | None) -> Response:
    if state is None:
        raise Problem(404, UNKNOWN_JOB)
    headers = {"Cache-Control": "no-store"} | ({} if state.ended else RETRY_SOON)
    return json_reply(_envelope(job_id, state), headers=headers)


def _envelope(job_id: str, state: JobState) -> dict[str, Any]:
    envelope: dict[str, Any] = {"id": job_id, "status": state.status, "progress": state.progress}
    if state.status == "succeeded":
        envelope["result"] = orjson.Fragment(state.body)
    elif state.status == "failed":
        envelope["error"] = _problem(state).document()
    return envelope


def _problem(state: JobState) -> Problem:
    return Problem.at(**orjson.loads(state.body))
