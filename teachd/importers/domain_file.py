"""A domain, written out to be read and edited."""

from typing import Any

import orjson

from teachd.documents import yaml_text_of
from teachd.schemas.domains import DomainSchema
from teachd.validation import load_request


def text_of(domain: dict[str, Any], *, as_json: bool) -> str:
    """JSON or YAML. What the service would refuse is refused here."""
    load_request(DomainSchema, domain)
    return (
        orjson.dumps(domain, option=orjson.OPT_APPEND_NEWLINE).decode() if as_json else yaml_text_of(domain)
    )
