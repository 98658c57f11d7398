"""A domain, written out to be read and edited."""

from typing import Any

import orjson
import yaml

from teachd.schemas.domains import DomainSchema
from teachd.validation import load_request


class _Dumper(yaml.CSafeDumper):
    """Writes each transition on one line, and in full wherever it stands."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    dict,
    lambda dumper, table: dumper.represent_mapping("tag:yaml.org,2002:map", table, "next_state" in table),
)


def text_of(domain: dict[str, Any], *, as_json: bool) -> str:
    """JSON or YAML. What the service would refuse is refused here."""
    load_request(DomainSchema, domain)
    if as_json:
        return orjson.dumps(domain, option=orjson.OPT_APPEND_NEWLINE).decode()
    style: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 1_000}
    return yaml.dump(domain, Dumper=_Dumper, allow_unicode=True, **style)
