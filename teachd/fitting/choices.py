"""The choices that a robot made, and what each option was worth under any weights.

An option is a state and an action that was on offer where the robot chose. Its value under weights w is
the best of its lines: c · w, for the feature counts c of taking it and going on by some policy. Each plan
adds lines, so values are exact at all weights that were planned for, and elsewhere never too high.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from teachd import progress, tolerances
from teachd.belief.constraints import unit
from teachd.errors import InputError
from teachd.fitting.policies import times_taken
from teachd.mdp.chains import accumulate, counts_under
from teachd.mdp.observed import Sightings
from teachd.mdp.planning import head_start, optimise, rewards_of
from teachd.mdp.reach import usable_pairs
from teachd.ragged import bounds_of, distinct, fingerprints, run_starts, spans

# Progress cannot be known, so it is shown as nearing the end with each plan.
USUAL_PLANS = 30


@dataclass
class _Part:
    """The options in one world."""

    seen: Sightings
    usable: np.ndarray
    policy: np.ndarray
    """The latest plan that ends."""
    pairs: np.ndarray
    taken: np.ndarray

    @classmethod
    def of(cls, seen: Sightings) -> "_Part":
        mdp = seen.world.mdp
        usable, policy = usable_pairs(mdp.graph, mdp.terminal)
        taken = times_taken(seen)
        pairs = spans(mdp.first_pair, np.unique(mdp.graph.source[(taken > 0) & usable]))[1]
        return cls(seen, usable, policy, pairs[usable[pairs]], taken)

    def imitating(self) -> np.ndarray:
        """The policy that does as the robot most often did, and elsewhere heads for the end."""
        pairs = self.pairs[self.taken[self.pairs] > 0]
        pairs, policy = pairs[self.taken[pairs].argsort(kind="stable")], self.policy.copy()
        policy[self.seen.world.mdp.graph.source[pairs]] = pairs
        return policy


class Choices:
    """Options are numbered through all worlds, and those of one state stand together.

    Counts and weights are in units of `scale`, each feature's usual count, so that no result depends on
    whether a length is in metres or millimetres.
    """

    def __init__(self, sightings: list[Sightings], prior: np.ndarray) -> None:
        self._parts = [_Part.of(seen) for seen in sightings]
        starts = np.concatenate(
            [run_starts(part.seen.world.mdp.graph.source[part.pairs]) for part in self._parts]
        )
        self.first_option, self.state = np.flatnonzero(starts), np.cumsum(starts) - 1
        """Each state's first option, and each option's state."""
        if starts.all():
            raise InputError(
                "The robot never chose between actions that can reach the end, so nothing shows its weights."
            )
        self.taken = np.concatenate([part.taken[part.pairs] for part in self._parts])
        sizes = np.abs(np.concatenate([seen.world.mdp.features for seen in sightings]))
        self.frequency = (sizes > 0).mean(axis=0)
        self.scale = np.array([np.median(column[column > 0]) if column.any() else 1 for column in sizes.T])
        self.rules = np.zeros((0, len(self.scale)))
        """Rows r for which r · w must be positive: the prior, and that no loop pays."""
        self._add_rules(prior / self.scale)
        self.lines = np.zeros((0, len(self.scale)))
        self.option_of_line = np.zeros(0, dtype=np.intp)
        self._plans = 0
        for policies in ([part.policy for part in self._parts], [part.imitating() for part in self._parts]):
            lines, ending = self._lines_of(policies)
            self._add_lines(lines[ending], np.flatnonzero(ending))

    def options_of(self, routes: list[int]) -> sparse.csr_array:
        """(routes, options) marks the options that each of these routes took."""
        options, offset = {}, 0
        for part in self._parts:
            for index in part.seen.routes.keys() & routes:
                options[index] = offset + np.flatnonzero(np.isin(part.pairs, part.seen.routes[index].pairs))
            offset += len(part.pairs)
        columns = np.concatenate([options[index] for index in routes])
        bounds = bounds_of(np.array([len(options[index]) for index in routes]))
        return sparse.csr_array((np.ones(len(columns)), columns, bounds), shape=(len(routes), offset))

    def best_lines(self, weights: np.ndarray) -> np.ndarray:
        """(options, features) the counts of the best known way on from each option."""
        values = self.lines @ weights
        best = np.flatnonzero(values == np.maximum.reduceat(values, self._first_line)[self.option_of_line])
        return self.lines[best[run_starts(self.option_of_line[best])]]

    def losses(self, weights: np.ndarray) -> np.ndarray:
        """(options,) how much less each is worth than its state's best. Rounding noise counts as nothing."""
        lines = self.best_lines(weights)
        values = lines @ weights
        losses = np.maximum.reduceat(values, self.first_option)[self.state] - values
        return np.where(losses > tolerances.GRADE * (np.abs(lines) @ np.abs(weights)), losses, 0)

    def plan(self, weights: np.ndarray) -> bool:
        """Make the values exact at these weights, or find a loop that they pay for. True if that is news."""
        self._plans += 1
        progress.report(self._plans / (self._plans + USUAL_PLANS))
        rule_count = len(self.rules)
        lines, ending = self._lines_of(
            [self._best_policy(part, weights / self.scale) for part in self._parts]
        )
        gains = (lines - self.best_lines(weights)) @ weights
        better = ending & (gains > tolerances.GRADE * (np.abs(lines) @ np.abs(weights)))
        self._add_lines(lines[better], np.flatnonzero(better))
        return bool(better.any()) or len(self.rules) > rule_count

    def _best_policy(self, part: _Part, weights: np.ndarray) -> np.ndarray:
        graph, features = part.seen.world.mdp.graph, part.seen.world.mdp.features
        rewards = rewards_of(features, weights)
        plan = optimise(graph, rewards, part.usable, head_start(graph, rewards, part.usable, part.policy))
        if plan.looping.any():
            self._add_rules(-counts_under(graph, plan.policy, features).values[plan.looping] / self.scale)
        else:
            part.policy = plan.policy
        return plan.policy

    def _lines_of(self, policies: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Each option's counts when these policies go on from it, and whether they are sure to end."""
        lines, ending = [], []
        for part, policy in zip(self._parts, policies, strict=True):
            graph, features = part.seen.world.mdp.graph, part.seen.world.mdp.features
            totals, looping = accumulate(graph, policy, features)
            lines.append(features[part.pairs] + graph.ahead(totals, part.pairs))
            ending.append(graph.ahead(1.0 * looping, part.pairs) == 0)
        return np.concatenate(lines) / self.scale, np.concatenate(ending)

    def _add_lines(self, lines: np.ndarray, options: np.ndarray) -> None:
        options = np.append(self.option_of_line, options)
        order = options.argsort(kind="stable")
        self.lines, self.option_of_line = np.concatenate([self.lines, lines])[order], options[order]
        self._first_line = np.flatnonzero(run_starts(self.option_of_line))

    def _add_rules(self, rows: np.ndarray) -> None:
        rows = np.concatenate([self.rules, unit(rows[rows.any(axis=1)])])
        self.rules = rows[np.sort(distinct(fingerprints(rows))[0])] if len(rows) else rows
