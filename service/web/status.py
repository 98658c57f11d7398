"""Health checks."""

from flask import Flask, Response

from service.web.errors import RETRY_SOON
from service.web.replies import json_reply
from teachd.problems import Problem
from worker.job_store import JobStore


def install(app: Flask, store: JobStore) -> None:
    @app.get("/healthz")
    def health() -> Response:
        return json_reply({"status": "ok"})

    @app.get("/readyz")
    def readiness() -> Response:
        if not store.live_workers(store.quick):
            raise Problem(
                503, "No worker of this version is alive. Start `teachd worker`.", headers=RETRY_SOON
            )
        return json_reply({"status": "ok"})
