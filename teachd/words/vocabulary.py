"""What a domain's features and actions are called."""

import re
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from teachd.kinds import kind_name
from teachd.words import english
from teachd.words.grids import GridWords
from teachd.words.kind import KindWords
from teachd.words.phrases import AS_COST, AS_REWARD, BY_NAME, Phrases
from teachd.words.tables import TableWords

# A phrase with such a word compares by itself, so its amount needs no "more".
_COMPARES = re.compile(r"\b(?:further|farther|longer|more|extra)\b")
KINDS: dict[str, type[KindWords]] = {"grid": GridWords, "tabular": TableWords}


@dataclass(frozen=True)
class Term:
    """The words for one feature."""

    name: str
    singular: str
    plural: str | None
    unit: str = ""
    per_count: float = 1.0
    as_cost: Phrases = AS_COST
    as_reward: Phrases = AS_REWARD
    is_effort: bool = False
    """It is what every move takes, and so the measure in which people think of the other features."""

    @property
    def in_general(self) -> str:
        """The feature with no number, as in "patches of mud"."""
        return self.singular if self.unit else self.plural or self.singular

    def amount(self, count: float, more: bool = False, digits: int = 0) -> str:
        """For example "2 patches of mud", "2 more patches of mud" or "1.5 m of carpet"."""
        figure = self._figure(count, digits)
        if self.unit:
            return f"{figure} {self.unit}{' more' * more} of {self.singular}"
        noun = self.singular if figure == "1" else self.plural
        if more:
            return f"{figure} more {noun or f'of {self.singular}'}"
        return f"{figure} {noun or f'x {self.singular}'}"

    def _figure(self, count: float, digits: int = 0) -> str:
        value = count * self.per_count
        return english.number(value, digits or (2 if abs(value) < 1 else 3))

    def phrases(self, pays: bool) -> Phrases:
        return self.as_reward if pays else self.as_cost

    def is_event(self, pays: bool) -> bool:
        """A phrase with no amount names something that happens once at most, such as "reach the goal"."""
        return "{}" not in self.phrases(pays).more

    def fill(self, phrase: str, count: float, more: bool = False) -> str:
        """The phrase with the amount in place of {}."""
        if not _COMPARES.search(phrase):
            return phrase.replace("{}", self.amount(count, more))
        bare = f"{self._figure(count)} {self.unit}"
        return phrase.replace("{}", bare if self.unit else self.amount(count))


def _term(name: str, usual: dict[str, Any], own: dict[str, Any]) -> Term:
    if own.keys() & {"singular", "plural", "unit"}:
        usual = {key: value for key, value in usual.items() if key not in ("singular", "plural")}
    given = usual | own
    singular = given.get("singular", english.singular(name))
    as_cost, as_reward = (
        Phrases(own.get("more", phrases.more), own.get("less", phrases.less))
        for phrases in (given.get("as_cost", AS_COST), given.get("as_reward", AS_REWARD))
    )
    plural, rest = given.get("plural") or english.plural(singular), ("unit", "per_count", "is_effort")
    measures = {key: given[key] for key in rest if key in given}
    return Term(name, singular, plural, as_cost=as_cost, as_reward=as_reward, **measures)


class Vocabulary:
    """A domain's own `wording`, and the usual words for what that leaves out. It never reads the weights."""

    is_terse = False

    def __init__(self, spec: dict[str, Any], has_chance: bool | None = None) -> None:
        """Finding out `has_chance` reads a whole table, so a caller who knows should say."""
        self.spec, self.kind = spec, KINDS[kind_name(spec)](spec)
        self.has_chance = self.kind.has_chance() if has_chance is None else has_chance
        usual, own = BY_NAME | self.kind.usual_wording(), spec.get("wording", {})
        self.terms = [_term(name, usual.get(name, {}), own.get(name, {})) for name in spec["features"]]

    @cached_property
    def by_name(self) -> "Vocabulary":
        """For researchers: each feature goes by its name in the spec, and keeps its unit."""
        terse = copy(self)
        terse.is_terse = True
        terse.terms = [
            term
            if term.singular == (noun := english.singular(term.name))
            else replace(term, singular=noun, plural=english.plural(noun))
            for term in self.terms
        ]
        return terse
