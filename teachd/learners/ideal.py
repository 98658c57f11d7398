"""The papers' ideal learner, who draws every conclusion and forgets none."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from teachd.belief.belief import Belief
from teachd.cache import digest
from teachd.learners.choices import Scenes
from teachd.learners.events import CONSTRAINT, Entry, Event
from teachd.mdp.domain import Domain
from teachd.teaching import difficulty, evidence, gains
from teachd.teaching.knowledge import Evidence, Knowledge
from teachd.teaching.models import CounterfactualModel


@dataclass(frozen=True)
class IdealLearner:
    key: str
    domain: Domain
    model: CounterfactualModel
    start: Knowledge
    evidence: tuple[Evidence, ...] = ()
    """Oldest first. It is weighed only when the belief is asked for."""

    @classmethod
    def of(cls, domain: Domain, model: CounterfactualModel, start: Knowledge) -> "IdealLearner":
        return cls(digest(domain, model, start), domain, model, start)

    @cached_property
    def knowledge(self) -> Knowledge:
        return self.domain.cache.get(IdealLearner._learned, self)

    def _learned(self) -> Knowledge:
        return self.start.learning(*self.evidence)

    @cached_property
    def belief(self) -> Belief:
        return self.knowledge.belief(self.model.seed, self.domain.cache)

    def after(self, event: Event) -> "IdealLearner":
        if event.kind == CONSTRAINT:
            news = Evidence(np.array([event.entry["constraint"]], dtype=float))
        elif event.taken is None:
            return self
        else:
            # Only what a right route conveys can depend on the belief.
            drawing = self if self.model.draws_learners and event.meant_right else None
            news = self.domain.cache.get(_conveyed, self.domain, self.model, event.entry, drawing)
        return replace(self, key=digest(self, event), evidence=(*self.evidence, news))

    def noticing_choices(self, event: Event) -> "IdealLearner":
        """Like `after`, but a demonstration is also compared with the routes that a person weighs."""
        learner = self.after(event)
        if event.choices is None or event.taken is None:
            return learner
        news = Evidence(event.choices.missed[~event.choices.right] - event.choices.missed[event.taken])
        return replace(learner, key=digest(learner, "choices"), evidence=(*learner.evidence, news))

    def dropped_since(self, earlier: "IdealLearner") -> np.ndarray:
        """The constraints given up for what has come since."""
        dropped, already = self.knowledge.dropped, earlier.knowledge.dropped
        return dropped[~(dropped[:, None] == already).all(axis=2).any(axis=1)]

    def gains(self, scenes: Scenes) -> np.ndarray:
        """In bits. A demonstration that refutes the belief gains infinitely many."""
        cones = self.model.cones(scenes.robot, scenes.starts, self.belief)
        bits = gains.gains(self.belief, cones, scenes.robot, self.model.seed, find_best=False)
        return np.where(cones.any(self.belief.cuts(cones.rows)), bits, 0)[cones.index]

    def chances(self, scenes: Scenes) -> np.ndarray:
        return difficulty.chances(self.model, scenes.robot, scenes.starts, self.belief).p_correct


def _conveyed(
    domain: Domain, model: CounterfactualModel, entry: Entry, drawing: IdealLearner | None
) -> Evidence:
    return evidence.conveyed(
        model, domain.situation(entry["scenario"]), entry, drawing.belief if drawing else None
    )
