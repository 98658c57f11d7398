"""The participants' page, and the one call that it makes."""

import gzip

from flask import Blueprint, Response, request
from marshmallow import Schema

from service.study import Json
from service.study.reception import Reception, StepRequestSchema
from service.web.replies import json_reply
from teachd.documents import parse_json
from teachd.validation import load_request

# A floor plan's table of moves takes megabytes, which a phone would wait for.
COMPRESS_ABOVE = 100_000


def body_by(schema: type[Schema]) -> Json:
    return load_request(schema, parse_json(request.get_data(cache=False)))


def install(blueprint: Blueprint, reception: Reception) -> None:
    # Links of version 1 lead to /. /study/session is the address while someone takes part.
    @blueprint.get("/")
    @blueprint.get("/study")
    @blueprint.get("/study/session")
    def page() -> Response:
        return blueprint.send_static_file("participant.html")

    @blueprint.post("/study/step")
    def step() -> Response:
        response = json_reply(reception.step(body_by(StepRequestSchema)))
        if len(response.data) > COMPRESS_ABOVE and request.accept_encodings["gzip"]:
            response.data, response.content_encoding = gzip.compress(response.data, 1), "gzip"
        return response
