"""The closed loop of Lee, Simmons and Admoni (2024), as a baseline for lessons.

Its demonstrations and diagnostic tests are fixed beforehand, and the particle filter steers the remedies.
The authors look up each sampled learner's counterfactuals in a table. Here a scene yields those of its
exact constraints that one of the sampled learners breaks.
"""

from itertools import groupby

import numpy as np

from benchmarks.particle_filter import ParticleFilter, farthest
from teachd.teaching import grading
from teachd.teaching.candidates import unseen
from teachd.teaching.models import EXACT, CounterfactualModel

SAMPLED_LEARNERS, REMEDIAL_TESTS, MOST_TIES = 25, 4, 5


class FilterLoop:
    def __init__(self, domain, call, held_out):
        """`call(operation, **request)` runs an operation on the domain."""
        self.domain, self.robot, self.held_out = domain, domain.family(), held_out
        self.cones = CounterfactualModel(EXACT).cones(self.robot, self.robot.candidates, None)
        self.units, known = [], domain.spec["prior"]
        steps = call("curricula", feature_scaffolding=True, exclude=held_out)["steps"]
        self.demonstrations = [step["demonstration"]["scenario"] for step in steps]
        for masked, group in groupby(steps, key=lambda step: step["masked_features"]):
            unit = list(group)
            shown = [
                (one["scenario"], [other["constraint"] for other in one["counterfactuals"]])
                for one in (step["demonstration"] for step in unit)
            ]
            rows = [row for row in unit[-1]["belief"]["constraints"] if row not in known]
            self.units.append((shown, list(self._diagnostic_tests(rows, masked))))
            known = unit[-1]["belief"]["constraints"]

    def _diagnostic_tests(self, rows, masked):
        """For each constraint the most complex new scene that has it, and no masked feature."""
        hidden = np.isin(self.domain.features, masked)
        fitting = ~self.cones.any(self.cones.rows[:, hidden].any(axis=1))[self.cones.index]
        fitting &= unseen(self.robot, self.held_out + self.demonstrations)
        for row in np.array(rows, dtype=float):
            if len(places := self._yielding(row, np.ones(len(self.cones.rows), dtype=bool), fitting)):
                yield self._scenario(self._by_looks(places, self.demonstrations[-1], -1)[0]), row

    def _yielding(self, row, among_rows, allowed):
        """The candidates with the nearest constraint: fewest differing entries, then least difference."""
        offsets = (
            self.cones.rows / np.abs(self.cones.rows).max(axis=1, keepdims=True) - row / np.abs(row).max()
        )
        gaps = 10 * (np.abs(offsets) > 1e-9).sum(axis=1) + np.abs(offsets).sum(axis=1)
        nearest = np.full(len(self.cones), np.inf)
        np.minimum.at(
            nearest, self.cones.cone_of_member, np.where(among_rows, gaps, np.inf)[self.cones.members]
        )
        nearest = np.where(allowed, nearest[self.cones.index], np.inf)
        return np.flatnonzero(np.isfinite(nearest) & (nearest <= nearest.min() + 1e-9))

    def _by_looks(self, places, like, sign):
        """With sign 1 the simplest and most alike, with -1 the most complex and least alike."""
        world = self.robot.world
        for measure in (world.clutter, lambda starts: world.distance(starts, like)):
            values = sign * measure(self.robot.candidates[places])
            places = places[values <= values.min() + 1e-9]
        return places

    def _scenario(self, place):
        return self.robot.world.scenario(self.robot.candidates[place])

    def _remedial(self, particles, target, failed, seen, sign):
        """A demonstration (sign 1) or a test (sign -1) of the target."""
        for _ in range(2):
            broken = (self.cones.rows @ farthest(particles.points, SAMPLED_LEARNERS).T < 0).any(axis=1)
            if len(places := self._yielding(target, broken, unseen(self.robot, self.held_out + seen))):
                break
            particles.reset(target, particles.points)
        places = self._by_looks(places, failed, sign)[:MOST_TIES]
        gains = [particles.gain(self.cones.rows_of(self.cones.index[place])) for place in places]
        return self._scenario(places[np.argmin(sign * np.array(gains))])

    def teach(self, learner, seed):
        """Returns the number of interactions."""
        particles, seen = ParticleFilter(np.random.default_rng(seed)).update(self.domain.spec["prior"]), []

        def mistake_in(test, target):
            seen.append(test)
            verdict = grading.judge(*self.domain.situation(test), learner.answer(test))
            if verdict.regret <= 0:
                particles.update([target])
                return None
            particles.update([-verdict.missed])
            learner.watch(test)
            return verdict.missed

        def show(scenario, rows):
            seen.append(scenario)
            learner.watch(scenario)
            particles.update(rows)

        for shown, tests in self.units:
            for scenario, rows in shown:
                show(scenario, rows)
            for test, row in tests:
                if (target := mistake_in(test, row)) is not None:
                    show(self._remedial(particles, target, test, seen, 1), [target])
                for _ in range(REMEDIAL_TESTS):
                    if target is not None:
                        target = mistake_in(self._remedial(particles, target, test, seen, -1), target)
        return len(seen)
