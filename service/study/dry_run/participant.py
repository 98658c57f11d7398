"""A simulated participant. Its routes come from a simulated learner, and its ratings from dice."""

import random
from dataclasses import dataclass, field

from service.study import Json
from service.study.folder import Study
from service.study.store import Store
from teachd.learners.simulated import KINDS, Reasoner, simulated
from teachd.mdp.domain import Domain

DROPPING_OUT = 0.1
INATTENTIVE = 0.05
# Those who drop out do so within so many screens.
EARLY_SCREENS = 20


@dataclass
class SimulatedParticipant:
    study: Study
    domains: dict[str, Domain]
    store: Store
    """Only to learn which domain a game is, which no screen says."""
    rng: random.Random
    learners: dict[int, Reasoner] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.kind = self.rng.choice(list(KINDS))
        self.attentive = self.rng.random() >= INATTENTIVE
        self.leaves_at = self.rng.randint(1, EARLY_SCREENS) if self.rng.random() < DROPPING_OUT else None

    def reply_to(self, screen: Json) -> Json | None:
        if screen["number"] == self.leaves_at:
            return None
        match screen["kind"]:
            case "consent":
                return {"agree": True}
            case "demonstration" | "verdict" if "scenario" in screen:
                self._learner(screen).watch(screen["scenario"])
            case "question" | "test":
                return self._learner(screen).answer(screen["table"]["scenario"])
            case "ratings":
                return {"ratings": {name: self.rng.randint(1, screen["points"]) for name in screen["scales"]}}
            case "check":
                right = self.study.design["attention_checks"][screen["index"]]["answer"]
                return {"choice": right if self.attentive else self.rng.choice(screen["choices"])}
        return {}

    def _learner(self, screen: Json) -> Reasoner:
        if (game := screen["game"]) not in self.learners:
            record = self.store.record(screen["participant"])
            assert record is not None
            domain = self.domains[record.order[game]["domain"]]
            self.learners[game] = simulated(self.kind, domain, self.rng.getrandbits(32))
        return self.learners[game]
