"""Where the parts of a YAML or JSON text stand."""

import yaml
from yaml.nodes import MappingNode, Node, SequenceNode


def root_of(text: str) -> Node:
    """The tree of the text's document. Empty documents around it are passed over."""
    return next(node for node in yaml.compose_all(text, yaml.CBaseLoader) if node.value != "")


def members(node: Node) -> dict[str, tuple[Node, Node]]:
    """For each key or index below a node: the node that introduces the member, and the member."""
    if isinstance(node, MappingNode):
        return {key.value: (key, value) for key, value in node.value}
    if isinstance(node, SequenceNode):
        return {str(index): (item, item) for index, item in enumerate(node.value)}
    return {}


def line_of(root: Node, pointer: str) -> int:
    """The line, from 1, of the field that a JSON pointer names, or of its nearest written ancestor."""
    heading = node = root
    for step in pointer.split("/")[1:]:
        found = members(node).get(step.replace("~1", "/").replace("~0", "~"))
        if found is None:
            break
        heading, node = found
    return int(heading.start_mark.line) + 1
