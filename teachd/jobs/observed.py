"""Lessons about a robot that is not quite optimal keep to what it really does."""

from typing import Any

import numpy as np

from teachd.errors import DomainError, InputError
from teachd.mdp.domain import Domain
from teachd.mdp.habits import true_to_life

# Each would show routes that nobody has seen the robot take.
INVENTING = {"scenes": "designed", "route": "legible"}


def agreeing_starts(request: dict[str, Any], domain: Domain) -> np.ndarray:
    """Marks the family's candidates from which the weights and the domain's `observed` give one route."""
    for option, value in INVENTING.items():
        if request.get(option) == value:
            raise InputError(
                f"Cannot be `{value}` for a domain with `observed`, since only routes that the real robot "
                "takes may be shown. Leave `observed` out to teach the weights alone.",
                option,
            )
    marks = domain.cache.get(_agreeing, domain, request["seed"])
    if not marks.any():
        raise DomainError(
            "From none of the domain's starts is the real robot known to take a best route. Check the "
            "weights, and that the logs are of the domain's own maps and goals.",
            "observed",
        )
    return marks


def _agreeing(domain: Domain, seed: int) -> np.ndarray:
    robot = domain.family()
    return true_to_life(robot, domain.observed_pairs(robot.world), seed)
