"""Every failure, answered as a problem document."""

import logging

from flask import Flask, Response, g, request
from redis import OutOfMemoryError, RedisError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from service.web.replies import json_reply
from teachd.problems import Problem

RETRY_SOON = {"Retry-After": "1"}

log = logging.getLogger("teachd.api")


def install(app: Flask) -> None:
    app.register_error_handler(Exception, _answer)


def _answer(error: Exception) -> Response:
    problem = _as_problem(error)
    return json_reply(problem.document(), problem.status, problem.headers, "application/problem+json")


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case OutOfMemoryError():
            detail = "Redis is full (its `maxmemory`). Try again shortly, or with a smaller request."
            return Problem(503, detail, headers=RETRY_SOON)
        case RedisError():
            log.warning(
                "Redis does not answer", extra={"request_id": g.request_id, "cause": type(error).__name__}
            )
            return Problem(503, "The queue (Redis) is out of reach. Try again shortly.", headers=RETRY_SOON)
        case RequestEntityTooLarge():
            megabytes = (request.max_content_length or 0) // 2**20
            return Problem(413, f"The body passes the limit of {megabytes} MB (TEACHD_BODY_MB).")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or []))
            return Problem(405, f"This path takes {allowed}.", headers={"Allow": allowed})
        case NotFound():
            return Problem(404, "There is nothing at this path. /docs lists the operations.")
        case HTTPException():
            return Problem(error.code or 500, error.description or error.name)
    log.error("request raised", exc_info=error, extra={"request_id": g.request_id})
    return Problem(500, f"The request met a fault in teachd. The log has the place, under {g.request_id}.")
