"""A domain's rules in words."""

from teachd.cache import Cache
from teachd.jobs.reading import Json
from teachd.mdp.domain import Domain
from teachd.words.rules import rules


def describe_rules(request: Json, cache: Cache) -> Json:
    written = rules(request["domain"])
    return written | {"scenario": Domain(request["domain"], cache).complete(written["scenario"])}
