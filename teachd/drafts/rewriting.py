"""Change what a text says, and keep the comments and layout of all that stays the same."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from yaml.nodes import CollectionNode, MappingNode, Node, ScalarNode

from teachd.drafts.nodes import members, root_of

NEEDS_NO_QUOTES = re.compile(r"(?!(true|false|null)$)[a-z]\w*( \w+)*", re.IGNORECASE)


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def rewritten(text: str, old: Any, new: Any) -> str:
    """`text`, which reads as `old`, changed to read as `new`.

    A part that is shared through an alias changes everywhere, so the caller must read the result again.
    """
    root = root_of(text)
    pieces, done = [], 0
    for splice in sorted(_Writer(text, root).splices(root, old, new), key=lambda splice: splice.start):
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join([*pieces, text[done:]])


def _entries(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}


def _is_block(node: Node) -> bool:
    return isinstance(node, CollectionNode) and not node.flow_style


class _Writer:
    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.is_json = not _is_block(root)

    def splices(self, node: Node, old: Any, new: Any) -> Iterator[Splice]:
        if old == new:
            return
        if type(old) is not type(new) or not isinstance(old, dict | list) or not (old and new):
            yield self._replacing(node, new)
            return
        before, after, written = _entries(old), _entries(new), members(node)
        if isinstance(old, dict) and not set(before) <= set(after):
            yield self._replacing(node, new)
            return
        for key, (_, child) in written.items():
            if key in before and key in after:
                yield from self.splices(child, before[key], after[key])
        if len(after) < len(before):
            yield Splice(self._end(node.value[len(after) - 1]), self._end(node.value[-1]), "")
        for key, value in after.items():
            if key not in written and (key not in before or before[key] != value):
                yield self._adding(node, key, value)

    def _end(self, node: Node) -> int:
        """Where a node's last character ends. A block's own end lies beyond the comments that follow it."""
        if _is_block(node):
            return max(self._end(part) for part in [*members(node).values()][-1])
        start = node.start_mark.index
        return int(start + len(self.text[start : node.end_mark.index].rstrip()))

    def _replacing(self, node: Node, value: Any) -> Splice:
        start, end = node.start_mark.index, self._end(node)
        style = node.style if isinstance(node, ScalarNode) else None
        rows = re.match(r"(.*\n\s*?)( *)\S", self.text[start:end])
        if style == "|" and rows and isinstance(value, str) and value.strip():
            lines = value.rstrip("\n").split("\n")
            return Splice(start + rows.end(1), end, "\n".join(rows[2] + line for line in lines))
        # An empty value touches its colon, and a block's dashes may stand as far left as its key.
        gap = " " if start == end or _is_block(node) else ""
        return Splice(start, end, gap + self._inline(value, quoted=bool(style)))

    def _adding(self, node: Node, key: str, value: Any) -> Splice:
        heading, last = [*members(node).values()][-1]
        is_mapping = isinstance(node, MappingNode)
        entry = f"{self._inline(key)}: {self._inline(value)}" if is_mapping else self._inline(value)
        if not _is_block(node):
            own_line = heading.start_mark.line > node.start_mark.line
            gap = "\n" + " " * heading.start_mark.column if own_line else " "
            return Splice(self._end(last), self._end(last), f",{gap}{entry}")
        line_end = (self.text + "\n").index("\n", self._end(node))
        indent = " " * (heading if is_mapping else node).start_mark.column
        return Splice(line_end, line_end, f"\n{indent}{'' if is_mapping else '- '}{entry}")

    def _inline(self, value: Any, quoted: bool = False) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self._inline(k)}: {self._inline(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self._inline, value)) + "]"
        if isinstance(value, str) and not (quoted or self.is_json) and NEEDS_NO_QUOTES.fullmatch(value):
            return value
        return json.dumps(value, ensure_ascii=False)
