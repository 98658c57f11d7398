"""YAML that reads back as the same values, here and under either version of the language."""

import re
from typing import Any

import yaml

from teachd.documents.yaml_rows import ROW_FIELDS
from teachd.documents.yaml_scalars import plain_value

# PyYAML quotes what version 1.1 takes for a number or a flag, but for these.
OTHER_READERS_VALUES = re.compile(r"[yYnN]|[-+]?0o[0-7]+")


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        misread = plain_value(text) != text or "\u00a0" in text or OTHER_READERS_VALUES.fullmatch(text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, "'" if misread else None)

    def represent_fields(self, fields: dict[str, Any]) -> yaml.Node:
        """A transition takes one line, and so does each row of a map."""
        node = self.represent_dict(fields)
        if isinstance(fields.get("next_state"), str):
            node.flow_style = True
        for key, value in node.value:
            if key.value in ROW_FIELDS and isinstance(value, yaml.SequenceNode):
                value.flow_style = False
        return node


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(dict, _Dumper.represent_fields)


def yaml_text_of(value: Any) -> str:
    layout: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 1_000}
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, **layout)
