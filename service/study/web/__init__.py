"""A study over HTTP. It takes the place of the playground, where a participant could find the answers."""

from functools import lru_cache
from pathlib import Path

import orjson
from flask import Blueprint, Flask, Response, request

from service.study import Json, Run
from service.study.folder import open_study, researcher_key
from service.study.reception import Reception
from service.study.web import participants, researcher
from service.web.playground import POLICY

PARTS = Path(__file__).parents[2] / "playground" / "parts"
KEPT_RESULTS = 1024
# Room for the longest link of version 1.
LONGEST_BODY = 4 * 2**20


def install(app: Flask, folder: Path, run: Run) -> None:
    study = open_study(folder)
    reception = Reception(study, _remembering(run, [part["domain"] for part in study.parts.values()]))
    blueprint = Blueprint("study", __name__, static_folder="../page", static_url_path="/study/page")
    blueprint.register_blueprint(Blueprint("parts", __name__, PARTS, "/study/parts"))
    blueprint.before_request(_limit_body)
    blueprint.after_request(_confine)
    participants.install(blueprint, reception)
    researcher.install(blueprint, reception, researcher_key(folder))
    app.register_blueprint(blueprint)


def _remembering(run: Run, domains: list[Json]) -> Run:
    """Most screens are the same for many participants, and need not pass the queue each time."""
    by_id = {id(domain): domain for domain in domains}

    @lru_cache(KEPT_RESULTS)
    def result(operation: str, request: bytes) -> Json:
        body = orjson.loads(request)
        return run(operation, body | {"domain": by_id[body["domain"]]})

    return lambda operation, body: result(operation, orjson.dumps(body | {"domain": id(body["domain"])}))


def _limit_body() -> None:
    request.max_content_length = LONGEST_BODY


def _confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["Referrer-Policy"] = "same-origin"
    if not str(request.endpoint).endswith(".static"):
        # Back must not bring up another participant's screen from the browser's memory.
        response.headers["Cache-Control"] = "no-store"
    return response
