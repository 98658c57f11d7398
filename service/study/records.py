"""What a study knows of one participant."""

from dataclasses import dataclass, field

from service.study import Json

COMPLETED, FAILED_ATTENTION, NO_CONSENT = "completed", "failed_attention", "no_consent"
ACTIVE, IDLE = "active", "idle"


@dataclass(frozen=True)
class Record:
    participant: str
    arm: str
    slot: int
    order: list[Json]
    step: Json
    """The step that awaits their reply."""
    since: float
    """When that step was reached, in seconds since 1970."""
    events: list[Json] = field(default_factory=list)
    """Each step passed, with the reply, its `time` and the `seconds` that it took."""

    def of_kind(self, *kinds: str, domain: str | None = None) -> list[Json]:
        return [
            event for event in self.events if event["kind"] in kinds and domain in (None, event.get("domain"))
        ]

    @property
    def checks_failed(self) -> int:
        return sum(not check["passed"] for check in self.of_kind("check"))

    def history(self, domain: str, with_tests: bool = False) -> list[Json]:
        """What they saw and answered in a domain, as /v1/lessons/next takes it."""
        kinds = ("demonstration", "question", "test") if with_tests else ("demonstration", "question")
        return [
            {"kind": "demonstration" if event["kind"] == "demonstration" else "answer"}
            | {name: event[name] for name in ("scenario", "actions", "states")}
            for event in self.of_kind(*kinds, domain=domain)
        ]


def status_of(outcome: str | None, since: float, idle_before: float) -> str:
    return outcome or (IDLE if since < idle_before else ACTIVE)
