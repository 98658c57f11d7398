"""A study's records as tidy tables, and as histories for /v1/learners/fit."""

import json
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from service.study import Json, columns
from service.study.folder import Study
from service.study.identities import Identities
from service.study.records import ACTIVE, COMPLETED, FAILED_ATTENTION, IDLE, Record, status_of
from service.study.store import Store
from service.study.study_file import RATINGS, VERSION
from service.study.tables import csv_text
from teachd.problems import Problem

PLATFORM_IDS = "platform-ids.csv"
TEACHING = ("demonstration", "question", "verdict")
STATUSES = (COMPLETED, ACTIVE, IDLE, FAILED_ATTENTION)


class Export:
    def __init__(self, study: Study, store: Store, identities: Identities) -> None:
        self.study, self.store, self.identities = study, store, identities
        self.stamp = {"study": study.materials["study"], "simulated": study.simulated}

    @property
    def _fit_files(self) -> dict[str, str]:
        return {f"histories-{re.sub(r'[^A-Za-z0-9_-]', '_', name)}.json": name for name in self.study.parts}

    @property
    def names(self) -> list[str]:
        """The files that say nothing of who anyone is."""
        return ["answers.csv", "participants.csv", "events.csv", *self._fit_files]

    def file(self, name: str) -> str:
        match name:
            case "answers.csv":
                return csv_text(
                    [*columns.ANSWER_COLUMNS, *map(_column_of, self.study.design["ratings"])], self.answers()
                )
            case "participants.csv":
                return csv_text(columns.PARTICIPANT_COLUMNS, self.participants())
            case "events.csv":
                return csv_text(columns.EVENT_COLUMNS, self._events())
        if name == PLATFORM_IDS:
            ids = self.identities.platform_ids()
            rows = (
                row | ids[row["participant"]] for row in self.participants() if ids.get(row["participant"])
            )
            return csv_text(columns.PLATFORM_COLUMNS, rows)
        if name in self._fit_files:
            return json.dumps(self._fit_request(self._fit_files[name]))
        raise Problem(404, f"There is no such export. Choose from {', '.join([*self.names, PLATFORM_IDS])}.")

    def _status(self, record: Record) -> str:
        return status_of(record.step.get("outcome"), record.since, self.study.idle_before())

    def participants(self) -> Iterator[Json]:
        for record in self.store.records():
            yield self.stamp | {
                "participant": record.participant,
                "arm": record.arm,
                "status": self._status(record),
                "began": _clock(record.events[0]["time"]),
                "minutes": round((record.since - record.events[0]["time"]) / 60, 2),
                "tests_answered": len(record.of_kind("test")),
                "checks_failed": record.checks_failed,
                "comment": _comment(record),
            }

    def answers(self) -> Iterator[Json]:
        for record in self.store.records():
            person = self._person(record)
            for test in record.of_kind("test"):
                yield person | _teaching(record, test["domain"]) | self._answer(record, test)

    def _person(self, record: Record) -> Json:
        arm = self.study.design["arms"][record.arm]
        options, lesson = arm["options"], arm["teaching"] == "lesson"
        return self.stamp | {
            "version": VERSION,
            "participant": record.participant,
            "status": self._status(record),
            "arm": record.arm,
            "teaching": arm["teaching"],
            "scenes": options.get("scenes", "family"),
            "counterfactual_scaffolding": options.get("counterfactual_scaffolding", True),
            "feature_scaffolding": options.get("feature_scaffolding", lesson),
            "tests_planned": sum(len(turn["tests"]) for turn in record.order),
            "scale_points": self.study.design["rating_points"],
            "comment": _comment(record),
        }

    def _answer(self, record: Record, event: Json) -> Json:
        test = self.study.test(event["domain"], event["test"])
        row = {name: test[name] for name in ("test", "tier", "p_correct", "overlap")}
        row |= {
            name: event[name] for name in ("domain", "p_person", "actions", "states", "optimal", "regret")
        }
        for rated in record.of_kind("ratings", domain=event["domain"]):
            if rated.get("test") in (None, event["test"]):
                row |= {_column_of(name): point for name, point in rated["ratings"].items()}
        positions = {"domain_position": event["game"] + 1, "test_position": event["index"] + 1}
        return row | positions | {"test_seconds": event["seconds"]}

    def _events(self) -> Iterator[Json]:
        for record in self.store.records():
            for number, event in enumerate(record.events):
                data = {name: value for name, value in event.items() if name not in columns.EVENT_COLUMNS}
                known = {"participant": record.participant, "number": number, "time": _clock(event["time"])}
                yield event | self.stamp | known | {"data": data}

    def _fit_request(self, domain: str) -> Json:
        """A whole request. Those who failed the attention checks are left out."""
        histories = [
            record.history(domain, with_tests=True)
            for record in self.store.records()
            if self._status(record) != FAILED_ATTENTION and record.of_kind("test", "question", domain=domain)
        ]
        spec = self.study.parts[domain]["domain"]
        note = {"description": "SIMULATED participants. " + spec.get("description", "")}
        return {"domain": spec | note if self.study.simulated else spec, "histories": histories}

    def progress(self) -> Json:
        standings, idle_before = self.store.standings(), self.study.idle_before()
        people = [
            {
                "participant": one.participant,
                "arm": one.arm,
                "steps": one.events - 1,
                "last": _clock(one.since),
            }
            | {
                "status": status_of(one.outcome, one.since, idle_before),
                "minutes": (one.since - one.began) / 60,
            }
            for one in standings
        ]
        arms = [
            _tally(arm, [one for one in people if one["arm"] == arm]) for arm in self.study.design["arms"]
        ]
        return self.stamp | {"arms": arms, "participants": people}


def _tally(arm: str, people: list[Json]) -> Json:
    counts = Counter(one["status"] for one in people)
    minutes = [one["minutes"] for one in people if one["status"] == COMPLETED]
    median = {"median_minutes": statistics.median(minutes) if minutes else None}
    return {"arm": arm, "began": len(people)} | {status: counts[status] for status in STATUSES} | median


def _teaching(record: Record, domain: str) -> Json:
    ends = [one["lesson_end"] for one in record.events if "lesson_end" in one and one["domain"] == domain]
    return {
        "teaching_seconds": round(sum(one["seconds"] for one in record.of_kind(*TEACHING, domain=domain)), 3),
        "teaching_steps": len(record.history(domain)),
        "lesson_end": ends[0] if ends else "",
    }


def _column_of(rating: str) -> str:
    return rating if rating in RATINGS else columns.OWN_RATING + rating


def _comment(record: Record) -> str:
    return "".join(event["comment"] for event in record.of_kind("comment"))


def _clock(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
