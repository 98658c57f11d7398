"""A route for each operation, and the routes that follow a job."""

import re
import threading
from functools import partial
from typing import Any

import orjson
from flask import Flask, Response, g, request, url_for
from werkzeug.exceptions import RequestEntityTooLarge

from service.web.dispatch import JOB_LOST, Dispatcher, problem_of, stored_id
from service.web.errors import RETRY_SOON
from service.web.prefer import DEFAULT_WAIT_SECONDS, preferred_wait
from service.web.replies import json_reply
from teachd.documents import parse_json
from teachd.operations import OPERATIONS, Operation
from teachd.problems import Problem
from worker.job_store import JobState

UNKNOWN_JOB = "There is no such job: it has expired, or the queue was restarted. Send the request again."


def install(app: Flask, dispatcher: Dispatcher, waiters: int) -> None:
    routes = _JobRoutes(dispatcher, waiters)
    for operation in OPERATIONS:
        app.add_url_rule(
            f"/v1/{operation.path}", operation.id, partial(routes.post, operation), methods=["POST"]
        )
    app.add_url_rule("/v1/jobs/<job_id>", "getJob", routes.get)
    app.add_url_rule("/v1/jobs/<job_id>", "cancelJob", routes.delete, methods=["DELETE"])


class _JobRoutes:
    def __init__(self, dispatcher: Dispatcher, waiters: int) -> None:
        self.dispatcher = dispatcher
        self.most_waiters = waiters
        self.waiting: list[str] = []
        """The owner of each request that is waiting."""
        self.lock = threading.Lock()

    def post(self, operation: Operation) -> Response:
        job_id, ticket, first = self.dispatcher.submit(operation, parse_json(_body()), g.caller, g.request_id)
        state = self._wait(_key(job_id), first, DEFAULT_WAIT_SECONDS)
        if state is None:
            raise Problem(503, JOB_LOST, headers=RETRY_SOON)
        if state.status == "failed":
            raise problem_of(state)
        if state.ended:
            return json_reply(_envelope(job_id, state))
        headers = RETRY_SOON | {"Location": url_for("getJob", job_id=job_id)}
        return json_reply(_envelope(job_id, state) | {"ticket": ticket}, 202, headers)

    def get(self, job_id: str) -> Response:
        key = _key(job_id)
        return _report(job_id, self._wait(key, self.dispatcher.jobs.read(key), 0))

    def delete(self, job_id: str) -> Response:
        return _report(job_id, self.dispatcher.jobs.cancel(_key(job_id), request.args.get("ticket", "")))

    def _wait(self, key: str, state: JobState | None, default_seconds: float) -> JobState | None:
        """Past the cap on waiters, the caller is answered at once and polls. Each key may still have one."""
        seconds = preferred_wait(request.headers.get("Prefer", ""))
        owner = g.caller.owner
        with self.lock:
            if len(self.waiting) >= self.most_waiters and (owner in self.waiting or not self.most_waiters):
                return state
            self.waiting.append(owner)
        try:
            return self.dispatcher.wait(key, state, default_seconds if seconds is None else seconds)
        finally:
            self.waiting.remove(owner)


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
    if not re.fullmatch(r"[0-9a-f]{32}", job_id):
        raise Problem(404, UNKNOWN_JOB)
    g.job_id = job_id
    return stored_id(job_id, g.caller.owner)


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
        envelope["error"] = problem_of(state).document()
    return envelope
