"""Who is in the analysis, and who is left out and why."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from service.study import Json
from service.study.analysis.answers import Sources
from service.study.records import ACTIVE, FAILED_ATTENTION, IDLE
from service.study.study_file import ARMS
from teachd.problems import Problem

OF_AN_ARM = ("teaching", "scenes", "counterfactual_scaffolding", "feature_scaffolding")
UNFINISHED = {ACTIVE: "Still at work", IDLE: "Dropped out"}


class Person(NamedTuple):
    participant: str
    arm: str
    answers: list[Json]


class Excluded(NamedTuple):
    participant: str
    arm: str
    reason: str


@dataclass(frozen=True)
class Sample:
    study: str
    simulated: bool
    arms: dict[str, Json]
    """What kind of teaching each arm had."""
    people: list[Person]
    excluded: list[Excluded]
    notes: list[str]

    def in_arm(self, arm: str) -> list[Person]:
        return [person for person in self.people if person.arm == arm]

    @property
    def answers(self) -> list[Json]:
        return [answer for person in self.people for answer in person.answers]

    @property
    def scale_points(self) -> int:
        return self.people[0].answers[0]["scale_points"]

    @property
    def ratings(self) -> list[str]:
        return sorted(self.people[0].answers[0]["ratings"])


def sample_of(sources: Sources) -> Sample:
    rows, notes = _without_copies(sources.rows), list(sources.notes)
    if copies := len(sources.rows) - len(rows):
        notes.append(f"{copies} rows were given twice, and count once.")
    _require_one(rows, "The files are of several studies", "study")
    _require_one(rows, "Simulated participants cannot be analysed with people", "simulated")
    if sources.study and (own := sources.study.materials["study"]) != rows[0]["study"]:
        raise Problem(422, f"{rows[0]['place']} is of {rows[0]['study']}, and the folder is of {own}.")
    by_person, by_arm = _grouped(rows, "participant"), _grouped(rows, "arm")
    for participant, answers in by_person.items():
        _require_one(answers, f"{participant} is in two arms", "arm")
    for arm, answers in by_arm.items():
        for column in OF_AN_ARM:
            _require_one(answers, f"The arm {arm} has two values of {column}", column)
    people, excluded = _sifted(sources, by_person, rows)
    if not people:
        raise Problem(422, f"Nobody is left to analyse. {excluded[0].participant}: {excluded[0].reason}.")
    usual_first = sorted(by_arm, key=lambda arm: ([*ARMS, arm].index(arm), arm))
    arms = {arm: {column: by_arm[arm][0][column] for column in OF_AN_ARM} for arm in usual_first}
    return Sample(rows[0]["study"], bool(rows[0]["simulated"]), arms, people, excluded, notes)


def _grouped(rows: list[Json], column: str) -> dict[str, list[Json]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


def _without_copies(rows: list[Json]) -> list[Json]:
    """In an order that does not depend on that of the files or their rows."""
    kept: dict[tuple, Json] = {}
    for row in rows:
        first = kept.setdefault((row["study"], row["participant"], row["domain"], row["test"]), row)
        if any(first[column] != row[column] for column in ("arm", "tier", "optimal", "ratings", "actions")):
            what = f"{row['participant']}'s answer to test {row['test']} of {row['domain']}"
            raise Problem(422, f"{first['place']} and {row['place']} disagree on {what}.")
    return [kept[key] for key in sorted(kept)]


def _require_one(rows: list[Json], fault: str, column: str) -> None:
    if other := next((row for row in rows if row[column] != rows[0][column]), None):
        raise Problem(
            422,
            f"{fault}: " + "; ".join(f"{row['place']} has {row[column]}" for row in (rows[0], other)) + ".",
        )


def _sifted(
    sources: Sources, by_person: dict[str, list[Json]], rows: list[Json]
) -> tuple[list[Person], list[Excluded]]:
    planned, ratings = _planned(sources, by_person, rows), {name for row in rows for name in row["ratings"]}
    people, excluded = [], []
    silent = {
        one["participant"]: [one] for one in sources.people if one["participant"].lower() not in by_person
    }
    for participant, its_rows in sorted((by_person | silent).items()):
        answers, first = by_person.get(participant, []), its_rows[0]
        if reason := _reason(first["status"], answers, planned, ratings):
            excluded.append(Excluded(participant, first["arm"], reason))
        else:
            people.append(Person(participant, first["arm"], answers))
    return people, excluded


def _planned(sources: Sources, by_person: dict[str, list[Json]], rows: list[Json]) -> int:
    """How many tests each participant was to take. A version 1 file does not say, so the others must."""
    if sources.study:
        return sum(len(part["tests"]) for part in sources.study.parts.values())
    takers = Counter((row["domain"], row["test"]) for row in rows)
    # A test that one person alone has is more likely a slip of the hand.
    met = sum(count > 1 or len(by_person) < 3 for count in takers.values())
    return max(row["tests_planned"] or met for row in rows)


def _reason(status: str, answers: list[Json], planned: int, ratings: set[str]) -> str | None:
    if status == FAILED_ATTENTION:
        return "Failed the attention checks"
    if len(answers) != planned:
        return f"{UNFINISHED.get(status, 'Incomplete')}: {len(answers)} of {planned} tests"
    if missing := sorted({name for one in answers for name in ratings if one["ratings"].get(name) is None}):
        return f"{UNFINISHED.get(status, 'Incomplete')}: a rating of {', '.join(missing)} is missing"
    return None
