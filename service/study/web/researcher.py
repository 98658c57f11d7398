"""The researcher's page, and the calls behind the study's key."""

import hmac
import time
from dataclasses import asdict

from flask import Blueprint, Response, request
from marshmallow import Schema, fields

from service.study import Json, course, screens
from service.study.erasing import erase
from service.study.export import Export
from service.study.folder import KEY
from service.study.places import Place, order_of
from service.study.reception import Reception, ScreenRequestSchema
from service.study.records import NO_CONSENT, Record
from service.study.web.participants import body_by
from service.web.replies import json_reply
from teachd.problems import Problem
from teachd.schemas.fields import Name


class PreviewRequestSchema(ScreenRequestSchema):
    arm = Name(required=True)
    record = fields.Dict()
    """As the last reply gave it. The browser keeps it, so that a preview stores nothing."""


class EraseRequestSchema(Schema):
    id = Name(required=True)


def install(parent: Blueprint, reception: Reception, key: str) -> None:
    study, export = reception.study, Export(reception.study, reception.store, reception.identities)
    blueprint = Blueprint("researcher", __name__, url_prefix="/study/researcher")
    parent.register_blueprint(blueprint)
    parent.add_url_rule("/study/researcher", "desk", lambda: parent.send_static_file("researcher.html"))

    @blueprint.before_request
    def admit() -> None:
        given = request.authorization.token if request.authorization else ""
        if not hmac.compare_digest((given or "").encode(), key.encode()):
            detail = f"Send the study's key as `Authorization: Bearer KEY`. It is in the folder's {KEY}."
            raise Problem(401, detail, headers={"WWW-Authenticate": "Bearer"})

    @blueprint.get("/progress")
    def progress() -> Response:
        facts = {"title": study.conduct["title"], "minutes": course.expected_minutes(study)}
        return json_reply(
            export.progress() | facts | {"codes": study.conduct["codes"], "exports": export.names}
        )

    @blueprint.get("/export/<name>")
    def exported(name: str) -> Response:
        response = Response(
            export.file(name), mimetype="text/csv" if name.endswith(".csv") else "application/json"
        )
        response.headers.set(
            "Content-Disposition", "attachment", filename="simulated-" * study.simulated + name
        )
        return response

    @blueprint.post("/erase")
    def erased() -> Response:
        name = body_by(EraseRequestSchema)["id"]
        return json_reply({"erased": erase(reception.store, reception.identities, name)})

    @blueprint.post("/preview")
    def preview() -> Response:
        return json_reply(_preview(reception, body_by(PreviewRequestSchema)))


def _preview(reception: Reception, asked: Json) -> Json:
    study, run, arm = reception.study, reception.run, asked["arm"]
    if arm not in study.design["arms"]:
        raise Problem.at("/arm", f"Must be one of {', '.join(study.design['arms'])}.")
    if "record" in asked:
        record = _preview_record(asked["record"])
        if "number" in asked and record.step["kind"] != "end":
            record = course.advance(study, record, asked["reply"], run, time.time())
    elif "agree" not in asked["reply"]:
        return screens.consent(study)
    elif not asked["reply"]["agree"]:
        return screens.ending(study, NO_CONSENT, on_platform=False)
    else:
        record = course.begin(study, "preview", Place(arm, 0), order_of(study, 0), time.time())
    return reception.show(record, asked, on_platform=False) | {"record": asdict(record)}


def _preview_record(record: Json) -> Record:
    try:
        return Record(**record)
    except TypeError as error:
        raise Problem.at("/record", "Must be as the last reply gave it.") from error
