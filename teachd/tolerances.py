"""Every tolerance of the mathematics.

Each is relative to the sum of the absolute terms that were added up, so none depends on
the units of a feature or the scale of the weights.
"""

# Two actions tie if what one gains and what it loses against the other are this close.
# The robot's choice, grades, difficulty and the end of teaching all go by this one rule.
GRADE = 1e-9
# Sums along whole routes that are this close are the same.
TIE = 2e-11
# A planner switches action only for more than rounding noise, so it cannot cycle.
IMPROVEMENT = 1e-13
# Under chance, each step that a run is expected to take adds this much to a solve's rounding noise.
NOISE_PER_STEP = 1e-15
# An equation solved by iteration holds to within this.
RESIDUAL = 2e-15
# A run expected to be longer than this cannot be solved for in floats, and is cut to about this.
LONGEST_RUN = 2.0**43
# A feature's difference between two routes below this is rounding noise, and becomes zero.
COUNT_NOISE = 1e-13
# Routes that differ by less than this in every feature are the same to a learner.
COUNT_RESOLUTION = 1e-8
# An entry this much smaller than the largest of its row is zero, so that squares stay within range.
NEGLIGIBLE = 1e-50
# A point this close to a constraint's plane lies on it.
ON_PLANE = 1e-12
# A constraint is news only if it reaches this far into the belief.
CUT = 1e-9
# How far one action's probabilities may sum from 1.
PROBABILITY_SUM = 1e-6
