"""A domain's rules, for someone who has read nothing. They never depend on the weights."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from teachd.words import english
from teachd.words.constraints import sentence
from teachd.words.english import capital, listed
from teachd.words.vocabulary import Term, Vocabulary

NOT_ON_OFFER = "That cannot be done here."
# More of the prior than this is no longer something that anyone can tell at a glance.
MOST_KNOWN = 16


def rules(spec: dict[str, Any]) -> dict[str, Any]:
    words = Vocabulary(spec)
    own = words.kind
    return {
        "intro": _intro(words),
        "aim": spec.get("aim") or own.aim(),
        "rules": [*own.rules(), *_timing(spec)],
        "counts": [_counted(words, term) for term in words.terms],
        "known": _known(words, np.array(spec["prior"], dtype=float).reshape(-1, len(words.terms))),
        "features": [{"name": t.name, "singular": t.singular, "plural": t.in_general} for t in words.terms],
        "actions": [
            {"name": name, "label": capital(own.action(name)), "idle": reason}
            for name, reason in own.idle_actions().items()
        ],
        "idle": NOT_ON_OFFER,
        "scenario": own.practice(),
    }


def _intro(words: Vocabulary) -> str:
    return (
        "A robot has a task, and more than one way to do it. "
        f"It chooses by weighing {listed(term.in_general for term in words.terms)}. "
        "Watch its routes, work out how much each of these matters to it, and then predict what it will do."
    )


def _timing(spec: dict[str, Any]) -> Iterator[str]:
    if spec["discount"] < 1:
        less = english.share(1 - spec["discount"])
        yield f"What comes sooner matters more: everything counts {less} less with each move that passes."
    if "horizon" in spec:
        yield f"A route stops after {english.times(spec['horizon'], 'move')} at the latest."


def _counted(words: Vocabulary, term: Term) -> str:
    """For example "Count 1 step for each move"."""
    by_amount: dict[float | None, list[str]] = {}
    for amount, when in words.kind.occasions(term.name):
        by_amount.setdefault(amount, []).append(when)
    if own := words.spec.get("wording", {}).get(term.name, {}).get("when"):
        by_amount = {next(iter(by_amount)) if len(by_amount) == 1 else None: [own]}
    parts = []
    for amount, whens in by_amount.items():
        varying = f"a varying {'amount' if term.unit else 'number'} of {term.in_general}"
        how_much = varying if amount is None else term.amount(amount)
        parts.append(f"{how_much} {', and '.join(whens)}")
    return f"Count {'; '.join(parts)}." if parts else f"Nothing here counts as {term.in_general}."


def _known(words: Vocabulary, prior: np.ndarray) -> list[str]:
    """The prior, worded by the signs that it states itself."""
    prior = prior[prior.any(axis=1)][:MOST_KNOWN]
    signs = prior[np.count_nonzero(prior, axis=1) == 1].sum(axis=0)
    return [f"{capital(sentence(words, row, signs))}." for row in prior]
