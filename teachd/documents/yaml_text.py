"""YAML, read as plain JSON values.

Values are built straight from libyaml's events. A loader would first hold a tree of nodes, which takes
several times the time and memory on a large table, and has no limit on nesting or on aliases.
"""

import math
import re
from typing import Any

import yaml

from teachd.documents import yaml_rows
from teachd.documents.text import (
    NESTING,
    NOT_FINITE,
    PASTED,
    REPEATED_KEY,
    TOO_DEEP,
    cause_at,
    decode,
    syntax_fault,
)
from teachd.documents.yaml_scalars import plain_value
from teachd.problems import Problem, pointer_to

ALIASED_VALUES = 5_000_000
LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
PLAIN_TAG = re.compile(r"tag:yaml.org,2002:(str|int|float|bool|null|seq|map)")
NO_BREAK = re.compile("^ *\u00a0|[:-]\u00a0")
NO_BREAK_CAUSE = "YAML does not take no-break spaces for spaces; type plain ones"
# Causes that the start of a faulty line gives away.
INDENTS = {
    r" *\t": "the line is indented with a tab; YAML takes only spaces",
    r"\s*//": "a comment starts with # in YAML",
}


def parse_yaml(data: bytes) -> Any:
    reader = _Reader(decode(data))
    try:
        return reader.document()
    except yaml.MarkedYAMLError as error:
        raise reader.explained(error) from error
    except yaml.YAMLError as error:
        raise Problem(400, f"Not valid YAML: {error}") from error


class _Reader:
    """Builds values from the parser's events, counting what aliases expand to."""

    def __init__(self, text: str) -> None:
        self.events = yaml.parse(text, yaml.CBaseLoader)
        self.lines = [*LINE_END.split(text), ""]
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0
        self.aliased = 0

    def document(self) -> Any:
        found = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self.events), "", 0)
                if found is not None and value is not None:
                    raise self._invalid(event.start_mark, "a second document starts here")
                found = value if found is None else found
        return found

    def explained(self, error: Any) -> Problem:
        """A parser's error, by its likely cause where there is one."""
        mark, opening = error.problem_mark, error.context_mark
        # A key before such a space is no key, and the parser notices only on the next line.
        for row in range(max(mark.line - 1, 0), mark.line + 1):
            if space := NO_BREAK.search(self.lines[row]):
                return syntax_fault("YAML", self.lines[row], row, space.end() - 1, NO_BREAK_CAUSE)
        line = self.lines[mark.line]
        since = f", which starts in line {opening.line + 1}" if opening and opening.line != mark.line else ""
        reported = f"{error.problem} {error.context or ''}".strip() + since
        cause = cause_at(line, 0, INDENTS) or cause_at(line, mark.column, PASTED) or reported
        return self._invalid(mark, cause)

    def _invalid(self, mark: Any, cause: str) -> Problem:
        return syntax_fault("YAML", self.lines[mark.line], mark.line, mark.column, cause)

    def _value(self, event: Any, pointer: str, depth: int) -> Any:
        if depth >= NESTING:
            raise Problem(400, TOO_DEEP)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not PLAIN_TAG.fullmatch(event.tag):
            raise self._invalid(
                event.start_mark, f"the tag {event.tag} is not plain data; quote it if it is text"
            )
        before = self.values
        self.values += 1
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, pointer)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(pointer, depth)
        else:
            value = self._mapping(event, pointer, depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _scalar(self, event: yaml.ScalarEvent, pointer: str) -> Any:
        if cause := yaml_rows.misreading(event, pointer, self.lines):
            raise self._invalid(event.start_mark, cause)
        if event.style or event.tag == "tag:yaml.org,2002:str":
            return event.value
        value = plain_value(event.value)
        if isinstance(value, float) and not math.isfinite(value):
            raise Problem.at(pointer, NOT_FINITE)
        return value

    def _alias(self, event: yaml.AliasEvent) -> Any:
        if event.anchor not in self.anchors:
            raise self._invalid(event.start_mark, f"the alias *{event.anchor} names no finished anchor")
        value, size = self.anchors[event.anchor]
        self.values += size
        self.aliased += size
        if self.aliased > ALIASED_VALUES:
            raise self._invalid(event.start_mark, f"aliases pass the limit of {ALIASED_VALUES:,} values")
        return value

    def _sequence(self, pointer: str, depth: int) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._value(event, f"{pointer}/{len(items)}", depth + 1))
        return items

    def _mapping(self, opening: Any, pointer: str, depth: int) -> dict[str, Any]:
        members: dict[str, Any] = {}
        merges = False
        while not isinstance(key := next(self.events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise self._invalid(key.start_mark, "a key must be text")
            if NO_BREAK.search(key.value) and not key.style:
                raise self._invalid(key.start_mark, NO_BREAK_CAUSE)
            if key.value in members:
                raise Problem.at(pointer_to(pointer, key.value), REPEATED_KEY)
            members[key.value] = self._value(next(self.events), pointer_to(pointer, key.value), depth + 1)
            merges |= key.value == "<<" and not key.style
        if pointer.endswith("/legend") and "#" not in members:
            self._check_legend(opening.start_mark, key.start_mark)
        return _merged(members) if merges else members

    def _check_legend(self, start: Any, end: Any) -> None:
        if (row := yaml_rows.lost_legend_line(self.lines, start.line, end.line, start.column)) is not None:
            raise syntax_fault("YAML", self.lines[row], row, start.column, yaml_rows.KEY_COMMENTED)


def _merged(members: dict[str, Any]) -> dict[str, Any]:
    """Apply the merge key, `<<: *defaults`."""
    sources = members["<<"]
    sources = sources if isinstance(sources, list) else [sources]
    if all(isinstance(source, dict) for source in sources):
        del members["<<"]
        for source in sources:
            members = source | members
    return members
