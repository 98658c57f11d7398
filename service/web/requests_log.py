"""An id for each request, and its line in the log and in the metrics."""

import logging
import re
import secrets
import time
from functools import partial

from flask import Flask, Response, g, request

from service.web import metrics
from worker.job_store import JobStore

log = logging.getLogger("teachd.api")


def install(app: Flask, store: JobStore) -> None:
    app.before_request(_begin)
    app.after_request(partial(_end, store))


def _begin() -> None:
    g.began = time.perf_counter()
    given = request.headers.get("X-Request-Id", "")
    g.request_id = given if re.fullmatch(r"[\w.-]{1,64}", given, re.ASCII) else secrets.token_hex(8)


def _end(store: JobStore, response: Response) -> Response:
    response.headers["X-Request-Id"] = g.request_id
    response.headers["X-Content-Type-Options"] = "nosniff"
    # The route, not the path: what callers type stays out of the log.
    route = request.url_rule.rule if request.url_rule else ""
    seconds = time.perf_counter() - g.began
    line = {
        "request_id": g.request_id,
        "job_id": g.get("job_id"),
        "method": request.method,
        "route": route,
        "status": response.status_code,
        "ms": round(seconds * 1000, 1),
    }

    def record() -> None:
        in_api = route.startswith("/v1/")
        log.log(
            logging.INFO if in_api or response.status_code >= 400 else logging.DEBUG, "request", extra=line
        )
        if in_api:
            metrics.observe(store, route, response.status_code, seconds)

    response.call_on_close(record)
    return response
