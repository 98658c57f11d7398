"""Whole series of demonstrations: greedy, optimal, the 2021 baseline, and each at a set length."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from teachd import limits, progress
from teachd.belief.belief import Belief
from teachd.belief.cones import Cones
from teachd.belief.exact_belief import as_polygon
from teachd.errors import InputError
from teachd.mdp.world import Scenario
from teachd.teaching import covers, gains, pruning, scaffolding
from teachd.teaching.candidates import unseen
from teachd.teaching.horizon import refuse_endless_results
from teachd.teaching.models import exact_is_affordable, outer_cones
from teachd.teaching.teacher import Step, Teacher

# To stretch a curriculum to a length, these shares of the pace are tried.
SLOWER = (0.85, 0.7, 0.55, 0.4, 0.25)
# Demonstrations before the baseline's cover, when no length is asked for.
BASELINE_LEAD_IN = 2


class Start(NamedTuple):
    belief: Belief
    last: Scenario | None


def series(
    teacher: Teacher, start: Start, choose: Callable[[Belief, Scenario | None], Step | None]
) -> Iterator[Step]:
    """Each step chosen for the belief that the one before leaves."""
    for _ in range(limits.CURRICULUM_LENGTH):
        if not (step := choose(*start)):
            return
        yield step
        start = Start(step.after, teacher.scenario(step))


def greedy(teacher: Teacher, start: Start, budget: int | None, cones: Cones | None = None) -> list[Step]:
    """Repeated calls of `next`, or of `best_of` these cones."""
    steps: list[Step] = []
    choose = teacher.next if cones is None else partial(teacher.best_of, cones)
    for step in islice(series(teacher, start, choose), budget):
        steps.append(step)
        progress.report(len(steps) / (budget or len(steps) + 3))
    return steps


def _coverage(teacher: Teacher, belief: Belief, cones: Cones) -> np.ndarray:
    """(cones, sides) which cones teach each side of the final belief."""
    before, limit = teacher.limit(belief)
    targets = limit.rows[before.cuts(limit.rows)]
    if not len(targets):
        return np.zeros((len(cones), 0), dtype=bool)
    return covers.coverage(cones, teacher.offered(cones), targets)


def _covering(teacher: Teacher, start: Start) -> Teacher:
    """The teacher with one candidate for each set of sides that it teaches: enough for a smallest cover."""
    limit = teacher.limit(start.belief)[1]
    if not len(limit.rows):
        return teacher
    cones = pruning.cones_near(teacher.robot, teacher.model.seed, as_polygon(limit))
    sides = _coverage(teacher, start.belief, cones)
    kind = np.unique(sides, axis=0, return_inverse=True)[1]
    kept = [
        teacher.plainest(cones, np.flatnonzero(kind == one), None) for one in set(kind[sides.any(axis=1)])
    ]
    return teacher.among(np.isin(np.arange(len(teacher.allowed)), kept)) if kept else teacher


def optimal(teacher: Teacher, start: Start, budget: int | None, seconds: float) -> tuple[list[Step], bool]:
    """The best set, gentlest first, and whether it is proved best. Sampled learners are drawn once."""
    teacher = everyone = replace(teacher, drawn_from=start.belief)
    if teacher.model.is_pruned(teacher.robot) and not exact_is_affordable(teacher.robot):
        if not teacher.has_news(start.belief):
            return [], True
        teacher = _covering(teacher, start)
    deadline, cones = time.monotonic() + seconds, teacher.cones(start.belief)
    coverage = _coverage(teacher, start.belief, cones)
    if not coverage.any():
        return [], True
    choice = covers.smallest_cover(coverage, seconds)
    if budget and len(choice.cones) > budget:
        before, _ = teacher.limit(start.belief)
        if teacher is not everyone or not before.is_exact:
            return greedy(replace(everyone, pace=1.0), start, budget), False
        offered = np.flatnonzero(teacher.offered(cones))
        news = cones.restricted(offered, before.cuts(cones.rows))
        choice = covers.best_within(as_polygon(before), news, budget, deadline, teacher.robot.cache)
        choice = choice._replace(cones=offered[choice.cones].tolist())
    chosen = replace(teacher.among(np.isin(cones.index, choice.cones)), pace=0.0)
    return greedy(chosen, start, None, cones), choice.proved


def matched(teacher: Teacher, start: Start, length: int) -> list[Step]:
    """The greedy curriculum, slowed down towards the length or cut off at it."""
    steps = greedy(teacher, start, length)
    for share in SLOWER:
        if len(steps) == length:
            break
        slower = greedy(replace(teacher, pace=share * teacher.pace), start, length + 1)
        steps = slower if len(steps) < len(slower) <= length else steps
    return steps


def with_reviews(teacher: Teacher, start: Start, steps: list[Step], length: int) -> list[Step]:
    """Fill up to the length with the same lessons again in other scenes."""
    if len(steps) >= length:
        return steps
    belief = steps[-1].after if steps else start.belief
    teacher, robot = replace(teacher, drawn_from=belief), teacher.robot
    alike = (outer_cones(robot) if teacher.model.is_pruned(robot) else teacher.cones(belief)).index
    lessons = [alike[robot.candidates.searchsorted(step.start)] for step in steps]
    fresh, reviews = teacher.allowed & unseen(robot, [teacher.scenario(step) for step in steps]), []
    for number in range(len(steps), length):
        again = fresh & (alike == lessons[number % len(lessons)]) if lessons else fresh
        places = np.flatnonzero(next((marks for marks in (again, fresh) if marks.any()), teacher.allowed))
        if not len(places):
            raise InputError("Every candidate is excluded, so no curriculum has this length.", "exclude")
        reviews.append(teacher.plainest_of(places, None))
        fresh = fresh & unseen(robot, [robot.world.scenario(robot.candidates[reviews[-1]])])
    refuse_endless_results(robot, robot.candidates[reviews])
    cones, steps = teacher.among(np.isin(np.arange(len(fresh)), reviews)).cones(belief), list(steps)
    for place in reviews:
        steps.append(teacher.step(steps[-1].after if steps else belief, cones, place, []))
    return steps


def baseline(teacher: Teacher, start: Start, length: int | None, budget: int | None) -> list[Step]:
    """Lee et al. (2021): cones of falling area, whatever the learner knows by then, and last a SCOT cover."""
    teacher = replace(teacher, drawn_from=start.belief)
    cones, seed = teacher.cones(start.belief), teacher.model.seed
    cover = covers.greedy_cover(_coverage(teacher, start.belief, cones))
    length = length or min(budget or limits.CURRICULUM_LENGTH, len(cover) + BASELINE_LEAD_IN * bool(cover))
    cover = cover[:length]
    bits = gains.gains(start.belief, cones, teacher.robot, seed, find_best=False)
    rising = np.argsort(bits, kind="stable")
    pool = rising[teacher.offered(cones)[rising] & (bits[rising] > 0) & ~np.isin(rising, cover)]
    plan = _lead_in(teacher, start.belief, cones, pool, length - len(cover))
    plan += [(np.array([cone]), []) for cone in rising if cone in cover]
    steps: list[Step] = []
    belief, last = start
    for group, masked in plan:
        steps.append(teacher.step(belief, cones, teacher.plainest(cones, group, last), masked))
        belief, last = steps[-1].after, teacher.scenario(steps[-1])
    return steps


def _lead_in(
    teacher: Teacher, belief: Belief, cones: Cones, pool: np.ndarray, places: int
) -> list[tuple[np.ndarray, list[int]]]:
    """For each place a group of cones, of falling area. With feature scaffolding the masks share them."""
    stages: list[tuple[np.ndarray, list[int]]] = []
    involved = scaffolding.involved(cones, belief.cuts(cones.rows))
    while teacher.feature_scaffolding and len(pool) and len(stages) < places:
        mask = scaffolding.first_mask(
            involved[pool], scaffolding.masking_order(teacher.robot, teacher.model.seed)
        )
        fits = ~involved[pool][:, mask].any(axis=1)
        stages.append((pool[fits], mask.tolist()))
        pool = pool[~fits]
    stages = stages or [(pool, [])]
    shares = [len(part) for part in np.array_split(np.arange(places), len(stages))]
    return [
        (group, masked)
        for (some, masked), share in zip(stages, shares, strict=True)
        for group in (np.array_split(some, share) if share else [])
        if len(group)
    ]
