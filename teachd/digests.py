"""Domains named by digest, so that a large one is sent, checked and parsed only once."""

import hashlib
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from cachetools import LRUCache
from marshmallow import Schema, fields

from teachd.problems import Problem, pointer_to
from teachd.schemas.fitting import UnweightedRequestSchema
from teachd.serializer import dumps, loads
from teachd.validation import QUOTED_CHARACTERS, load_request

# Counted as JSON text. As Python objects the same domains take about eight times as much.
KEPT_BYTES = 16 * 2**20
# Added for each domain, so that at most 512 small ones are kept.
ENTRY_BYTES = 32_768
KEPT_SPELLINGS = 4096
UNKNOWN_DIGEST = "No domain is kept under this digest. Send the request again with the whole domain."

Json = dict[str, Any]


class CheckedDomain(dict[str, Any]):
    """A domain that has passed its schema. Requests share it, so nobody may change it."""

    def __init__(self, text: bytes) -> None:
        super().__init__(loads(text))
        self.text = text
        self.key = _digest(text)


class KnownDomains:
    """The domains that this process has met lately, kept apart by owner. Threads may share it.

    `fetch(owner, digest)` looks further afield for the text of one that is not here.
    """

    def __init__(self, fetch: Callable[[str, str], bytes | None] = lambda owner, digest: None) -> None:
        self._fetch = fetch
        self._lock = threading.Lock()
        self._domains: LRUCache[tuple[str, str], CheckedDomain] = LRUCache(
            KEPT_BYTES, getsizeof=lambda domain: len(domain.text) + ENTRY_BYTES
        )
        # From the digest of a domain as it was sent to the digest of its checked form.
        self._spellings: LRUCache[str, str] = LRUCache(KEPT_SPELLINGS)

    def named(self, digest: str, owner: str = "") -> CheckedDomain:
        with self._lock:
            if domain := self._domains.get((owner, digest)):
                return domain
        if text := self._fetch(owner, digest):
            return self._keep(CheckedDomain(text), owner)
        raise Problem.at("/domain/digest", UNKNOWN_DIGEST)

    def load_request(self, schema: type[Schema], body: Any, owner: str = "") -> Json:
        """The checked request, whose `domain` is a CheckedDomain. The body may name it by digest."""
        if not (isinstance(body, dict) and isinstance(body.get("domain"), dict)):
            return load_request(schema, body)
        sent = body["domain"]
        spelling = None if "digest" in sent else _spelling(sent)
        domain = self.named(_digest_in(sent), owner) if "digest" in sent else self._spelt(spelling, owner)
        if domain and "weights" not in domain and not issubclass(schema, UnweightedRequestSchema):
            raise Problem.at("/domain/weights", "Required. This domain was sent to have them fitted.")
        if domain:
            return load_request(_trusting_its_domain(schema), body | {"domain": domain})
        request = load_request(schema, body)
        request["domain"] = self._keep(CheckedDomain(dumps(request["domain"])), owner, spelling)
        return request

    def _spelt(self, spelling: str | None, owner: str) -> CheckedDomain | None:
        with self._lock:
            return self._domains.get((owner, self._spellings.get(spelling or "", "")))

    def _keep(self, domain: CheckedDomain, owner: str, spelling: str | None = None) -> CheckedDomain:
        with self._lock, suppress(ValueError):  # larger than the whole cache
            self._domains[owner, domain.key] = domain
            if spelling:
                self._spellings[spelling] = domain.key
        return domain


def without_domain(request: Json) -> bytes:
    """The JSON of all that a checked request holds beside its domain."""
    return dumps({name: value for name, value in request.items() if name != "domain"})


def compute(job: Callable[..., Json], rest: bytes, domain: CheckedDomain | None, cache: Any) -> bytes:
    """The JSON of a job's result, which names the domain. `rest` is from `without_domain`."""
    if domain is None:
        return dumps(job(loads(rest), cache))
    return dumps(job({"domain": domain, **loads(rest)}, cache) | {"domain_digest": domain.key})


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]


def _spelling(sent: Json) -> str | None:
    try:
        return _digest(dumps(sent))
    except TypeError:  # it is not JSON, and its schema will say where
        return None


def _digest_in(sent: Json) -> str:
    if others := sent.keys() - {"digest"}:
        detail = "Cannot stand beside `digest`. To change a domain, send all of it."
        raise Problem.at(pointer_to("/domain", min(map(str, others))[:QUOTED_CHARACTERS]), detail)
    if not (isinstance(sent["digest"], str) and re.fullmatch("[0-9a-f]{32}", sent["digest"])):
        raise Problem.at("/domain/digest", f"Must be the `domain_digest` of a result. {UNKNOWN_DIGEST}")
    return sent["digest"]


@cache
def _trusting_its_domain(schema: type[Schema]) -> type[Schema]:
    return type(f"Trusting{schema.__name__}", (schema,), {"domain": fields.Raw()})
