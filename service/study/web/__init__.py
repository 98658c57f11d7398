"""A study over HTTP. It takes the place of the playground, where a participant could find the answers."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson
from cachetools import LRUCache, cached
from flask import Blueprint, Flask, Response, request

from service.study import Json, Run
from service.study.folder import open_study, researcher_key
from service.study.reception import Reception
from service.study.web import participants, researcher
from service.web.playground import POLICY

PARTS = Path(__file__).parents[2] / "playground" / "parts"
# Of JSON text. As Python objects it takes several times as much.
KEPT_BYTES = 24 * 2**20
# Room for the longest link of version 1.
LONGEST_BODY = 4 * 2**20

QueuedRun = Callable[[str, Json, str], Json]
"""Takes an operation, its request and the name of the caller."""


def install(app: Flask, folder: Path, run: QueuedRun) -> None:
    study = open_study(folder)
    reception = Reception(study, _remembering(run))
    blueprint = Blueprint("study", __name__, static_folder="../page", static_url_path="/study/page")
    blueprint.register_blueprint(Blueprint("parts", __name__, PARTS, "/study/parts"))
    blueprint.before_request(_limit_body)
    blueprint.after_request(_confine)
    participants.install(blueprint, reception)
    researcher.install(blueprint, reception, researcher_key(folder))
    app.register_blueprint(blueprint)


def _remembering(run: QueuedRun) -> Run:
    """Most screens are the same for many participants, and need not pass the queue each time."""
    kept: LRUCache[Any, Json] = LRUCache(KEPT_BYTES, getsizeof=lambda result: len(orjson.dumps(result)))

    def key(operation: str, body: Json) -> tuple[str, bytes]:
        # A study's domains live as long as it does, and a large one is slow to write out.
        return operation, orjson.dumps(body | {"domain": id(body["domain"])})

    @cached(kept, key, threading.Lock())
    def result(operation: str, body: Json) -> Json:
        # Callers take turns in the queue, so a row of slow lesson steps holds up nobody's grade or picture.
        return run(operation, body, "study-" + operation.replace("/", "-"))

    return result


def _limit_body() -> None:
    request.max_content_length = LONGEST_BODY


def _confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["Referrer-Policy"] = "same-origin"
    if not str(request.endpoint).endswith(".static"):
        # Back must not bring up another participant's screen from the browser's memory.
        response.headers["Cache-Control"] = "no-store"
    return response
