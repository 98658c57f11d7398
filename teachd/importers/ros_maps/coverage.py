"""How far from the goals lessons must start to meet the zones, and which zones they still miss."""

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from teachd import limits
from teachd.importers.ros_maps.decisions import Decisions
from teachd.importers.ros_maps.spots import best_spot
from teachd.importers.ros_maps.zones import Zone

# In metres: the longest route, unless another is asked for or no zone lies that near a goal.
SHORT_ROUTE = 15.0
LONGER_ROUTES = (20.0, 30.0, 45.0, 60.0, 90.0, 120.0, 240.0)
# As shares of the longest route. Planning takes time by the area, so the least that will do is taken.
VICINITIES = (0.5, 0.75, 1.0)
# A goal will do for a zone if it has a decision, or this share of the faint ones that the best spot has.
ENOUGH = 0.1

Cells = dict[str, list[int]]


@dataclass(frozen=True)
class Coverage:
    destinations: Cells
    longest_route: float
    vicinity: float
    missed: Cells
    """For each zone that decides no route to a destination, a goal that would teach it."""


@dataclass(frozen=True)
class Survey:
    decisions: Decisions
    zones: list[Zone]
    reachable: np.ndarray

    def of_goals(self, goals: Cells, longest: float | None) -> Coverage:
        """With these goals alone. Where short routes would teach nothing, longer ones are allowed."""
        lengths = (one for one in (SHORT_ROUTE, *LONGER_ROUTES) if any(self._decided(goals, one, one)))
        longest = longest or next(lengths, SHORT_ROUTE)
        vicinities = [share * longest for share in VICINITIES]
        vicinity = max(vicinities, key=lambda one: self._decided(goals, one, longest))
        wanted = {
            zone.name: self._wanted(feature, goals, vicinity, longest)
            for feature, zone in enumerate(self.zones, 1)
        }
        return Coverage(goals, longest, vicinity, {name: spot for name, spot in wanted.items() if spot})

    def with_spots(self, goals: Cells, longest: float | None) -> Coverage:
        """With a goal added for each zone that needs one, while the limit on states allows."""
        longest, destinations, missed = longest or SHORT_ROUTE, dict(goals), {}
        names = (name for letter in ascii_uppercase * 2 if (name := f"spot {letter}") not in destinations)
        for feature, zone in enumerate(self.zones, 1):
            if spot := self._wanted(feature, destinations, longest / 2, longest):
                if (len(destinations) + 1) * self.reachable.size <= limits.STATES:
                    destinations[next(names)] = spot
                else:
                    missed[zone.name] = spot
        return Coverage(destinations, longest, longest / 2, missed)

    def _decided(self, goals: Cells, vicinity: float, longest: float) -> tuple[int, int]:
        """How many zones decide a route noticeably, and how many do so at all."""
        most = [self._most(feature, goals, vicinity, longest) for feature in range(1, len(self.zones) + 1)]
        return sum(count >= 1 for count in most), sum(count > 0 for count in most)

    def _most(self, feature: int, goals: Cells, vicinity: float, longest: float) -> float:
        return self.decisions.count(feature, [*goals.values()], vicinity, longest).max() if goals else 0.0

    def _wanted(self, feature: int, goals: Cells, vicinity: float, longest: float) -> list[int] | None:
        """The best cell for a zone's lesson. None if one of the goals will do, or if no cell would."""
        if (most := self._most(feature, goals, vicinity, longest)) >= 1:
            return None
        inside = self.zones[feature - 1].amounts > 0
        spot, best = best_spot(self.decisions, feature, inside, self.reachable, min(longest, SHORT_ROUTE))
        return None if most >= min(1, ENOUGH * best) or spot in goals.values() else spot
