"""Forgetting one participant."""

from service.study.identities import Identities, code_handle, platform_handle
from service.study.store import Store
from teachd.problems import Problem


def erase(store: Store, identities: Identities, name: str) -> str:
    """`name` is their platform id, their code or their name in the exports. Returns the last of these."""
    name = name.strip()
    handles = (platform_handle(name), code_handle(name))
    participant = next(filter(None, map(identities.participant, handles)), name)
    # The answers go first: if this is cut short, the same id finds the rest.
    if not any([store.erase(participant), identities.erase(participant)]):
        raise Problem(404, "No participant has this id.")
    return participant
