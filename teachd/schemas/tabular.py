"""Instances given as lists of transitions."""

from collections import Counter
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import chain, islice, repeat
from operator import ge, itemgetter
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from teachd import limits
from teachd.look_alikes import spelling, typed_plainly
from teachd.schemas import state_pictures
from teachd.schemas.fields import Many, Name, Names, Number, Vector, doc, fault

REPORTED_ROWS = 20
BLOCK = 1_000


class TransitionSchema(Schema):
    state = Name(required=True)
    action = Name(required=True)
    next_state = Name(required=True)
    features = Vector(required=True)
    probability = Number(
        load_default=1.0, validate=validate.Range(0, 1), metadata=doc("One action's probabilities sum to 1.")
    )


def _plainly_valid(rows: list[Any]) -> bool:
    """Column by column, so that the loops run in C."""
    try:
        names = list(chain.from_iterable(map(itemgetter("state", "action", "next_state"), rows)))
        vectors = list(map(itemgetter("features"), rows))
    except (KeyError, TypeError):
        return False
    if set(map(type, names)) != {str} or set(map(type, vectors)) != {list}:
        return False
    chances = [row["probability"] for row in rows if "probability" in row]
    numbers = [*chain.from_iterable(vectors), *chances]
    return (
        sum(map(len, rows)) == 4 * len(rows) + len(chances)
        and set(map(type, numbers)) <= {int, float}
        and all(map(ge, repeat(limits.LARGEST_NUMBER), map(abs, numbers)))
        and 0 <= min(chances, default=0) <= max(chances, default=0) <= 1
    )


class Transitions(Many):
    """Checked in bulk; the schema only words the faults of the first few bad rows."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(fields.Nested(TransitionSchema), limits.TRANSITIONS, 1, **kwargs)

    def _quickly(self, value: list[Any]) -> list[Any]:
        blocks = (range(at, min(at + BLOCK, len(value))) for at in range(0, len(value), BLOCK))
        suspects = chain.from_iterable(
            rows for rows in blocks if not _plainly_valid(value[rows.start : rows.stop])
        )
        wrong = islice((index for index in suspects if not _plainly_valid([value[index]])), REPORTED_ROWS)
        if faults := {index: TransitionSchema().validate(value[index]) for index in wrong}:
            raise ValidationError(faults)
        return value


def _first_mention(rows: list[Any], name: str) -> list[str | int]:
    ends = (
        (index, end) for index, row in enumerate(rows) for end in ("state", "next_state") if row[end] == name
    )
    return ["transitions", *next(ends)]


def _suggestion(name: str, states: Collection[str]) -> str:
    """Matching is slow, so only short names in small instances get one."""
    close = get_close_matches(name, states, 1) if len(name) < 50 and len(states) < 100 else []
    return f" Is it {close[0]!r}?" if close else ""


def _refuse_dead_ends(rows: list[Any], states: Iterable[str], terminals: list[str]) -> None:
    """Such a state may be a misspelling, a forgotten terminal or a trap, and each gives another answer."""
    settled = {*map(itemgetter("state"), rows), *terminals}
    if (name := next((state for state in states if state not in settled), None)) is not None:
        raise fault(
            _first_mention(rows, name),
            f"{name!r} has no actions and is no terminal.{_suggestion(name, settled)} "
            "List it in `terminals` or, if it is a trap, give it an action that stays there.",
        )


def _refuse_slips(rows: list[Any], mentions: Counter[str], listed: set[str]) -> None:
    """A name that reads like another would split a state in two, and change the answer.

    Letter case and padding may be meant, so they count only in a name that stands once.
    """
    lone = {spelling(name): name for name, count in mentions.items() if count == 1 and name not in listed}
    typeset = {plain: name for name in mentions if (plain := typed_plainly(name)) != name}
    for name in sorted(mentions, key=lambda name: not name.isascii()) if lone or typeset else ():
        if slip := _other_than(name, typeset.get(typed_plainly(name)), lone.get(spelling(name))):
            rare = "stands only here and " if mentions[slip] == 1 else ""
            detail = f"{slip!r} {rare}reads like {name!r}. Spell them alike, or further apart."
            raise fault(_first_mention(rows, slip), detail)


def _other_than(name: str, *names: str | None) -> str | None:
    return next((other for other in names if other not in (name, None)), None)


class InstanceSchema(Schema):
    name = Name(required=True)
    transitions = Transitions(required=True)
    terminals = Names(limits.STATES, metadata=doc("States that end the episode."))
    starts = Names(limits.STATES, 1, metadata=doc("Where demonstrations may start. Default: anywhere."))
    coordinates = fields.Dict(
        keys=Name(), values=Vector(2, 2), metadata=doc("State to [x, y], for pictures and front-ends.")
    )
    backdrop = state_pictures.backdrop()
    pictures = state_pictures.Pictures(
        metadata=doc("State to rows of the `legend`'s symbols, top to bottom.")
    )

    @validates_schema
    def check_states(self, instance: dict[str, Any], **_: Any) -> None:
        rows = instance["transitions"]
        mentions = Counter(chain(map(itemgetter("state"), rows), map(itemgetter("next_state"), rows)))
        states = mentions.keys()
        for field in ("terminals", "starts"):
            for index, state in enumerate(instance.get(field, [])):
                if state not in states:
                    raise fault(
                        [field, index],
                        f"No transition mentions the state {state!r}.{_suggestion(state, states)}",
                    )
        _refuse_slips(rows, mentions, {*instance.get("terminals", []), *instance.get("starts", [])})
        _refuse_dead_ends(rows, states, instance.get("terminals", []))
        if "coordinates" in instance and (missing := states - instance["coordinates"].keys()):
            raise fault(["coordinates"], f"Lacks the state {min(missing)!r}.")
        if unknown := instance.get("pictures", {}).keys() - states:
            raise fault(["pictures", min(unknown)], "No transition mentions this state.")


class TabularSchema(Schema):
    instances = Many(fields.Nested(InstanceSchema), limits.INSTANCES, 1, required=True)
    action_names = fields.Dict(
        keys=Name(), values=Name(), metadata=doc("What people read in place of an action such as `0`.")
    )
    legend = state_pictures.legend()

    @validates_schema
    def check_instances(self, tabular: dict[str, Any], **_: Any) -> None:
        name, uses = Counter(instance["name"] for instance in tabular["instances"]).most_common(1)[0]
        if uses > 1:
            raise fault(["instances"], f"{uses} instances are named {name!r}.")
        if sum(len(instance["transitions"]) for instance in tabular["instances"]) > limits.TRANSITIONS:
            raise fault(["instances"], f"The limit is {limits.TRANSITIONS:,} transitions in all.")

    @post_load
    def complete(self, tabular: dict[str, Any], **_: Any) -> dict[str, Any]:
        _check_action_names(tabular)
        return state_pictures.with_complete_legend(tabular)


def _check_action_names(tabular: dict[str, Any]) -> None:
    if named := tabular.get("action_names"):
        actions = {row["action"] for instance in tabular["instances"] for row in instance["transitions"]}
        if unknown := named.keys() - actions:
            raise fault(["action_names", min(unknown)], "No transition has this action.")
