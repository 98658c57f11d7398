"""Where participants arrive: one call says who they are, may carry a reply, and returns their screen."""

import time
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from marshmallow import Schema, fields, validate

from service.study import Json, Run, course, migration, screens
from service.study.folder import Study
from service.study.identities import Identities, code_handle, platform_handle
from service.study.invitations import code_of_packed, read_invitations
from service.study.places import Place, next_place, order_of
from service.study.records import ACTIVE, COMPLETED, NO_CONSENT, Record, status_of
from service.study.store import Standing, Store
from teachd.problems import Problem
from teachd.schemas.fields import Flag, Name, Whole

PLATFORM_FIELDS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
ID_PATTERN = r"[\w.@+=-]{1,128}\Z"
UNFILLED = "The link does not hold your participant id. Open the study from the platform that invited you."
UNKNOWN_LINK = "This link is cut short, or belongs to another study. Copy the whole of it and try again."


class WhoSchema(Schema):
    # A placeholder that the platform failed to fill in would give everyone the same record.
    PROLIFIC_PID = Name(validate=validate.Regexp(ID_PATTERN, error=UNFILLED))
    STUDY_ID = Name(validate=validate.Length(max=128))
    SESSION_ID = Name(validate=validate.Length(max=128))
    code = Name(validate=validate.Regexp(r"[0-9A-Za-z]{16,64}\Z", error=UNKNOWN_LINK))
    fresh = Flag(load_default=False)
    """The page has just made the code up, for someone who came with none."""
    link = Name()


class ScreenRequestSchema(Schema):
    number = Whole(0, 10**6)
    """Of the screen that is answered. A reply to any but the present one changes nothing."""
    reply = fields.Dict(load_default=dict)
    narrow = Flag(load_default=False)
    state = Name()
    """Asks for this state's picture in place of the screen."""


class StepRequestSchema(ScreenRequestSchema):
    who = fields.Nested(WhoSchema, required=True)
    kept = fields.Dict(load_default=dict)
    """What the version 1 page left in this browser."""


class Visitor(NamedTuple):
    handle: str
    platform: Json
    code: str | None


class Reception:
    def __init__(self, study: Study, run: Run) -> None:
        self.study, self.run = study, run
        self.store, self.identities = Store(study.folder), Identities(study.folder)
        self.invitations = read_invitations(study)

    def step(self, request: Json) -> Json:
        visitor, reply = _visitor(request["who"]), request["reply"]
        participant = self.identities.participant(visitor.handle)
        record = self.store.record(participant) if participant else None
        if record is None:
            self._check_welcome(visitor, request["who"]["fresh"])
            # Until they agree, nothing about them is stored.
            if request.get("number") == 0 and reply.get("agree") is False:
                return screens.ending(self.study, NO_CONSENT, bool(visitor.platform))
            if request.get("number") != 0 or reply.get("agree") is not True:
                return screens.consent(self.study)
            record = self._enrol(visitor)
        elif request.get("number") == len(record.events) and record.step["kind"] != "end":
            record = self.store.save(course.advance(self.study, record, reply, self.run, time.time()))
        if record and "link" in request["who"]:
            record = self._catch_up(record, request["kept"])
        if record is None:
            return screens.consent(self.study)
        screen = self.show(record, request, on_platform=bool(visitor.platform))
        return (
            screen
            | {"participant": record.participant}
            | ({"own_code": visitor.code} if visitor.code else {})
        )

    def show(self, record: Record, request: Json, *, on_platform: bool) -> Json:
        study, narrow = self.study, request["narrow"]
        if "state" in request:
            return screens.picture_of_state(study, record, self.run, request["state"], narrow=narrow)
        return screens.screen_of(study, record, self.run, narrow=narrow, on_platform=on_platform)

    def _check_welcome(self, visitor: Visitor, fresh: bool) -> None:
        if visitor.platform or visitor.handle in self.invitations:
            return
        if not fresh:
            raise Problem(404, UNKNOWN_LINK)
        if self.study.conduct["require_platform_id"]:
            raise Problem(403, UNFILLED)

    def _enrol(self, visitor: Visitor) -> Record:
        invitation = self.invitations.get(visitor.handle)
        named = invitation.participant if invitation else None
        participant = self.identities.register(visitor.handle, visitor.platform, named)

        def begin(standings: list[Standing]) -> Record:
            place = invitation.place if invitation else self._free_place(standings)
            order = invitation.order(self.study) if invitation else order_of(self.study, place.slot)
            return course.begin(self.study, participant, place, order, time.time())

        return self.store.enrol(participant, begin)

    def _free_place(self, standings: list[Standing]) -> Place:
        idle_before = self.study.idle_before()
        held = [
            Place(one.arm, one.slot)
            for one in standings
            if status_of(one.outcome, one.since, idle_before) in (ACTIVE, COMPLETED)
        ]
        return next_place(self.study, held, Counter(one.arm for one in standings))

    def _catch_up(self, record: Record, entries: Json) -> Record | None:
        """Take in the steps that were passed on the version 1 page, up to the first that cannot be read."""
        current: Record | None = record
        while current and (kept := migration.kept_reply(current.step, entries)):
            reply, now = kept[0], time.time()
            try:
                after = course.advance(
                    self.study, replace(current, since=now - kept[1]), reply, self.run, now
                )
            except Problem as problem:
                if problem.status == 422:
                    break
                raise
            current = self.store.save(after)
        return current


def _visitor(who: Json) -> Visitor:
    if "PROLIFIC_PID" in who:
        platform = {name: who[name] for name in PLATFORM_FIELDS if name in who}
        return Visitor(platform_handle(who["PROLIFIC_PID"]), platform, None)
    if not (code := code_of_packed(who["link"]) if "link" in who else who.get("code")):
        raise Problem.at("/who", UNFILLED)
    return Visitor(code_handle(code), {}, code)
