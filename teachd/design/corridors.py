"""Corridors: scenes of one row with a way to each side, and what differs at the two ends."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from teachd.design.kit import PLAIN, Kit, Mark
from teachd.mdp.grid_layouts import FLOOR
from teachd.mdp.world import Scenario

# Cells of floor in the longest corridor. Nobody counts further.
LONGEST = 40
# With something to carry or a discount, the point at which the robot turns cannot be told beforehand.
LONGEST_TRIED = 16
# Floor beyond the length at which the two ways earn the same, so that both sides of that point occur.
SPARE_FLOOR = 3
# Corridors that no arithmetic has asked for hold up to this many tiles and items.
MOST_MARKS = 4

Arm = tuple[Mark, ...]
"""The marks on one way, from its end inwards."""


def sharing(kit: Kit, kinds: Arm, count: int) -> list[Scenario]:
    """The corridors with so many marks of just these one or two kinds. No kind is on both arms."""
    splits = [some for some in product(range(1, count + 1), repeat=len(kinds)) if sum(some) == count]
    found: list[Scenario] = []
    for split in splits:
        runs = [(kind,) * some for kind, some in zip(kinds, split, strict=True)]
        if not any(run[0].is_item and len(run) > 1 for run in runs):
            found += corridors(kit, sum(runs, ()), ())
            found += corridors(kit, runs[0], runs[1]) if len(runs) == 2 else []
    return found


def of_any_kinds(kit: Kit, kinds: list[Mark], count: int) -> list[Scenario]:
    groups = [some for size in range(3) for some in combinations(kinds, size)]
    return [scene for some in groups for scene in sharing(kit, some, count)]


def corridors(kit: Kit, left: Arm, right: Arm, floors: Sequence[int] | None = None) -> Iterator[Scenario]:
    """The arms with each length of floor between them, and each choice of goals or a dead end beyond."""
    # An item lies behind the tiles, or fetching it alone would be a third route.
    left, right = (tuple(sorted(arm, key=lambda mark: not mark.is_item)) for arm in (left, right))
    for ends in _ends(kit, left, right):
        for floor in floors or _lengths(kit, left + right):
            yield corridor(kit, [*ends[0], *left, *[PLAIN] * floor, *right[::-1], *ends[1]])


def corridor(kit: Kit, marks: list[Mark]) -> Scenario:
    items = {mark.name: [x, 0] for x, mark in enumerate(marks) if mark.is_item}
    return {
        "map": ["".join(FLOOR if mark.is_item else mark.name for mark in marks)],
        "agent": [marks.index(PLAIN), 0],
        "items": items,
        "carrying": [name for name in kit.at_start if name not in items],
    }


def _ends(kit: Kit, left: Arm, right: Arm) -> Iterator[tuple[Arm, Arm]]:
    """A dead end is a way only if something lies there to fetch, or if the robot need not reach a goal."""

    def choices(arm: Arm) -> list[Arm]:
        may_be_dead = not kit.needs_goal or any(mark.is_item for mark in arm) or not (left or right)
        return [(goal,) for goal in kit.goals] + [()] * may_be_dead

    for one, other in product(choices(left), choices(right)):
        if (one or other or not kit.goals) and (left != right or one >= other):
            yield one, other


def _lengths(kit: Kit, marks: Arm) -> range:
    """Enough floor for the robot to turn from one way to the other."""
    weights = kit.domain.weights
    if (stride := -kit.stride @ weights) <= 0 or kit.domain.spec["discount"] < 1:
        return range(1, LONGEST_TRIED + 1)
    endings = [counts @ weights for counts in kit.endings.values()]
    at_stake = max(endings) - min(endings) + sum(abs(kit.difference(mark) @ weights) for mark in marks)
    enough = max(at_stake / stride + SPARE_FLOOR, LONGEST_TRIED * any(map(kit.is_carried, marks)))
    return range(1, math.ceil(min(enough, LONGEST)) + 1)
