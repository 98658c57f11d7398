"""A participant's way through a study: which step follows which. Nothing here stores anything."""

import logging
import math
from collections.abc import Iterator
from dataclasses import replace

from service.study import Json, Run, replies
from service.study.folder import Study
from service.study.places import Place
from service.study.records import COMPLETED, FAILED_ATTENTION, Record
from teachd.problems import Problem

# Guesses, for the length that participants are told. A pilot gives the true figure.
SECONDS = {"rules": 45, "practice": 30, "demonstration": 20, "lesson": 300, "test": 30, "comment": 90}
OTHER_SECONDS = 8
ROUTE = ("actions", "states", "feature_counts", "loop_start")

log = logging.getLogger("teachd.study")


def as_shown(demonstration: Json) -> Json:
    """The parts of a demonstration that a screen may use. The rest would give the weights away."""
    shown = {
        name: demonstration[name] for name in ("scenario", "explanation", "point") if name in demonstration
    }
    rivals = [rival for rival in demonstration["counterfactuals"][:1] if rival["plausible"]]
    return shown | route_of(demonstration) | ({"rival": route_of(rivals[0])} if rivals else {})


def route_of(route: Json) -> Json:
    return {name: route[name] for name in ROUTE if name in route}


def outline(study: Study, arm: str, order: list[Json]) -> list[Json]:
    """Every step after consent. A lesson stands as one, since its steps depend on the answers."""
    steps = [
        step | {"game": game, "domain": turn["domain"]}
        for game, turn in enumerate(order)
        for step in _game(study, arm, turn, game)
    ]
    steps += [{"kind": "comment"}, {"kind": "end", "outcome": COMPLETED}]
    return [step | {"place": place} for place, step in enumerate(steps)]


def _game(study: Study, arm: str, turn: Json, game: int) -> Iterator[Json]:
    yield {"kind": "rules"}
    if study.design["practice"]:
        yield {"kind": "practice"}
    if study.design["arms"][arm]["teaching"] == "lesson":
        yield {"kind": "lesson"}
    else:
        shown = study.parts[turn["domain"]]["demonstrations"][arm]
        for index, demonstration in enumerate(shown):
            yield {"kind": "demonstration", "index": index, "count": len(shown), **demonstration}
    if study.ratings_after("teaching"):
        yield {"kind": "ratings", "after": "teaching"}
    checks, games = len(study.design["attention_checks"]), len(study.parts)
    yield from (
        {"kind": "check", "index": n} for n in range(checks) if (2 * n + 1) * games // (2 * checks) == game
    )
    for index, number in enumerate(turn["tests"]):
        scenario = study.test(turn["domain"], number)["scenario"]
        yield {
            "kind": "test",
            "index": index,
            "count": len(turn["tests"]),
            "test": number,
            "scenario": scenario,
        }
        if study.ratings_after("test"):
            yield {"kind": "ratings", "after": "test", "index": index, "test": number}


def expected_minutes(study: Study) -> int:
    """One figure for all arms, since their own would tell them apart."""
    if "minutes" in study.conduct:
        return study.conduct["minutes"]
    order = [
        {"domain": name, "tests": [one["test"] for one in part["tests"]]}
        for name, part in study.parts.items()
    ]
    longest = max(sum(map(_seconds, outline(study, arm, order))) for arm in study.design["arms"])
    return 5 * math.ceil(longest / 300)


def progress_of(study: Study, record: Record) -> float:
    """The share of the expected time that lies behind."""
    steps, place = outline(study, record.arm, record.order), record.step["place"]
    seconds = [_seconds(step) for step in steps]
    behind = OTHER_SECONDS + sum(seconds[:place]) + record.step.get("share", 0) * seconds[place]
    return round(behind / (OTHER_SECONDS + sum(seconds)), 3)


def _seconds(step: Json) -> int:
    return SECONDS.get(step["kind"], OTHER_SECONDS)


def begin(study: Study, participant: str, place: Place, order: list[Json], now: float) -> Record:
    """The record of someone who has just agreed. It keeps the words that they agreed to."""
    consent = {"kind": "consent", "text": study.conduct["consent"], "time": now}
    return Record(participant, *place, order, outline(study, place.arm, order)[0], now, [consent])


def advance(study: Study, record: Record, reply: Json, run: Run, now: float) -> Record:
    """The record after a reply to its step."""
    step = {name: value for name, value in record.step.items() if name not in ("rival", "comparison")}
    found = replies.read(study, record, reply, run)
    comparison = found.pop("comparison", None)
    event = step | found | {"time": now, "seconds": round(max(0, now - record.since), 3)}
    record = replace(record, events=[*record.events, event], since=now)
    if step["kind"] == "question":
        kept = {name: event[name] for name in ("place", "share", "game", "domain", "scenario", "optimal")}
        return replace(record, step=kept | {"kind": "verdict", "comparison": comparison})
    return replace(record, step=_following(study, record, run))


def _following(study: Study, record: Record, run: Run) -> Json:
    steps, place = outline(study, record.arm, record.order), record.step["place"]
    if record.checks_failed > study.design["attention_failures_allowed"]:
        return steps[-1] | {"outcome": FAILED_ATTENTION}
    step = steps[place] if steps[place]["kind"] == "lesson" else steps[place + 1]
    if step["kind"] != "lesson":
        return step
    cue = _cue(study, record, step["domain"], run)
    return (steps[step["place"] + 1] if "lesson_end" in cue else step) | cue


def _cue(study: Study, record: Record, domain: str, run: Run) -> Json:
    """The next step of a lesson, or why it has ended."""
    arm, part, history = study.design["arms"][record.arm], study.parts[domain], record.history(domain)
    request = {"domain": part["domain"], "seed": study.design["seed"], "history": history}
    try:
        cue = run(
            "lessons/next", request | arm["options"] | {"exclude": [t["scenario"] for t in part["tests"]]}
        )
    except Problem as problem:
        if problem.status != 422:
            raise
        # The same history would be refused for ever, and the participant could never finish.
        log.error("lesson refused", extra={"participant": record.participant, "cause": problem.detail})
        return {"lesson_end": "refused"}
    if cue["step"] == "finished":
        return {"lesson_end": "mastered" if cue["mastered"] else "not_mastered"}
    if len(history) >= arm["max_steps"]:
        return {"lesson_end": "max_steps"}
    share = {"share": max(cue["progress"], len(history) / arm["max_steps"])}
    if cue["step"] == "ask":
        return share | {"kind": "question", "scenario": cue["test"]}
    return share | {
        "kind": "demonstration",
        "remedy": cue["step"] == "feedback",
        **as_shown(cue["demonstration"]),
    }
