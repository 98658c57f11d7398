"""YAML with the scalars of version 1.2: `1e-6` is a number, and `no`, `on` and dates are text."""

import math
import re
from typing import Any

import yaml

from teachd.documents.text import NESTING, NOT_FINITE, REPEATED_KEY, TOO_DEEP, decode
from teachd.problems import Problem, pointer_to

ALIASED_VALUES = 5_000_000

WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
NUMBER = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
NAN_OR_INFINITY = re.compile(r"[-+]?\.(inf|nan)", re.IGNORECASE)


def parse_yaml(data: bytes) -> Any:
    try:
        return _Reader(decode(data)).document()
    except yaml.MarkedYAMLError as error:
        raise _invalid(error.problem_mark, f"{error.problem} {error.context or ''}".strip()) from error
    except yaml.YAMLError as error:
        raise Problem(400, f"Not valid YAML: {error}") from error


def _invalid(mark: Any, cause: str) -> Problem:
    return Problem(400, f"Not valid YAML at line {mark.line + 1}, column {mark.column + 1}: {cause}.")


def _scalar(event: yaml.ScalarEvent, pointer: str) -> Any:
    text = event.value
    if event.style or event.tag == "tag:yaml.org,2002:str":
        return text
    if INTEGER.fullmatch(text):
        return int(text)
    if NUMBER.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    if NUMBER.fullmatch(text) or NAN_OR_INFINITY.fullmatch(text):
        raise Problem.at(pointer, NOT_FINITE)
    return WORDS.get(text.lower(), text)


class _Reader:
    """Builds values from the parser's events, counting what aliases expand to."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, yaml.CBaseLoader)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0
        self.aliased = 0

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self.events), "", 0)
                if found is not None and value is not None:
                    raise _invalid(event.start_mark, "a second document starts here")
                found = value if found is None else found
        return found

    def _value(self, event: Any, pointer: str, depth: int) -> Any:
        if depth >= NESTING:
            raise Problem(400, TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|null|seq|map)", event.tag):
            raise _invalid(event.start_mark, f"the tag {event.tag} is not plain data; quote it if it is text")
        before = self.values
        self.values += 1
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event, pointer)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(pointer, depth)
        else:
            value = self._mapping(pointer, depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _alias(self, event: yaml.AliasEvent) -> Any:
        if event.anchor not in self.anchors:
            raise _invalid(event.start_mark, f"the alias *{event.anchor} names no finished anchor")
        value, size = self.anchors[event.anchor]
        self.values += size
        self.aliased += size
        if self.aliased > ALIASED_VALUES:
            raise _invalid(event.start_mark, f"aliases pass the limit of {ALIASED_VALUES:,} values")
        return value

    def _sequence(self, pointer: str, depth: int) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._value(event, f"{pointer}/{len(items)}", depth + 1))
        return items

    def _mapping(self, pointer: str, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise _invalid(key.start_mark, "a key must be text")
            if key.value in members:
                raise Problem.at(pointer_to(pointer, key.value), REPEATED_KEY)
            members[key.value] = self._value(next(self.events), pointer_to(pointer, key.value), depth + 1)
        return _merged(members)


def _merged(members: dict[str, Any]) -> dict[str, Any]:
    """Apply the merge key, `<<: *defaults`."""
    sources = members.get("<<")
    sources = sources if isinstance(sources, list) else [sources]
    if all(isinstance(source, dict) for source in sources):
        del members["<<"]
        for source in sources:
            members = source | members
    return members
