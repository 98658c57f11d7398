"""A domain, written out to be read and edited."""

from typing import Any

from teachd.documents import document_text
from teachd.schemas.domains import DomainSchema
from teachd.validation import load_request


def text_of(domain: dict[str, Any], *, as_json: bool) -> str:
    """JSON or YAML. What the service would refuse is refused here."""
    load_request(DomainSchema, domain)
    return document_text(domain, as_json=as_json)
