"""weights/fit."""

import math

import numpy as np

from teachd.cache import Cache
from teachd.fitting.fit import Fit, fit_weights
from teachd.fitting.verdict import PATTERN_COUNT, loss
from teachd.jobs import reading
from teachd.jobs.reading import Json
from teachd.mdp.domain import kind_of
from teachd.mdp.observed import locate
from teachd.mdp.routes import plain_numbers

# The ends of a range are this exact, which hides the solver's rounding errors.
RANGE_DIGITS = 6


def fit(request: Json, cache: Cache) -> Json:
    features = request["domain"]["features"]
    found = fit_weights(locate(kind_of(request["domain"]), request), reading.constraints(request), cache)
    optimal = np.array([robot.optimal[route.pairs].all() for robot, route in found.account.routes])
    choice_agreement = found.account.choice_shares[0]
    others = [] if found.doubt else [index for index in range(len(features)) if index != found.unit]
    return {
        "weights": plain_numbers(found.weights),
        "agreement": optimal.mean() if len(optimal) else choice_agreement,
        "choice_agreement": choice_agreement,
        "explained": not found.doubt,
        "summary": _summary(found, optimal, choice_agreement),
        "unit": features[found.unit],
        "trade_offs": [_trade_off(found, features, index) for index in others],
        "open": [features[index] for index in np.flatnonzero(found.open) if not found.doubt],
        "states_left_out": found.states_left_out,
        "unexplained": _unexplained(found),
    }


def _summary(found: Fit, optimal: np.ndarray, choice_agreement: float) -> str:
    if found.doubt:
        return (
            f"No linear reward over these features explains this robot: {found.doubt}. "
            "Do not teach these weights. A feature may be missing, the logs may be of several robots, "
            "or a policy may need more training."
        )
    choices = f"{math.floor(100 * choice_agreement)}% of the robot's choices"
    routes = f"{optimal.sum():,} of {len(optimal):,} routes and " if len(optimal) else ""
    sentences = [f"Under these weights {routes}{choices} are optimal."]
    if found.states_left_out:
        sentences.append(
            f"That leaves out {found.states_left_out:,} of the policy's states, from which it never arrives."
        )
    if (habitual := len(list(found.account.habitual_misses()))) >= PATTERN_COUNT:
        sentences.append(f"{habitual:,} routes repeat the same departures, so a feature may be missing.")
    return " ".join(sentences)


def _trade_off(found: Fit, features: list[str], index: int) -> Json:
    [weight] = plain_numbers(found.weights[[index]])
    low, high = (float(f"{end:.{RANGE_DIGITS}g}") + 0.0 for end in found.ranges[index].round(12))
    low, high = min(low, weight), max(high, weight)
    unit = f"{features[found.unit]} {'costs' if found.weights[found.unit] < 0 else 'pays'} 1"
    ends = {name: end for name, end in (("low", low), ("high", high)) if math.isfinite(end)}
    sentence = f"Where {unit}, {features[index]} {_worth(low, high)}."
    if from_values := bool(found.from_values[index]):
        sentence = f"Where {unit}, {features[index]} {_worth(weight, weight)}, by the Q-table's values."
    return {
        "feature": features[index],
        "weight": weight,
        **ends,
        "from_values": from_values,
        "sentence": sentence,
    }


def _worth(low: float, high: float) -> str:
    if low < 0 < high:
        limits = [
            f"{verb} any amount" if math.isinf(end) else f"{verb} up to {end:.3g}"
            for verb, end in (("cost", -low), ("pay", high))
        ]
        return "may " + " or ".join(limits)
    verb, least, most = ("costs", abs(high), -low) if high <= 0 else ("pays", low, high)
    if math.isinf(most):
        return f"{verb} at least {least:.3g}" if least else f"{verb} an unknown amount"
    if f"{least:.3g}" == f"{most:.3g}":
        return f"{verb} {most:.3g}"
    return f"{verb} between {least:.3g} and {most:.3g}" if least else f"{verb} at most {most:.3g}"


def _unexplained(found: Fit) -> list[Json]:
    listed = []
    for index, (robot, route) in enumerate(found.account.routes):
        for step in np.flatnonzero(~robot.optimal[route.pairs])[:1].tolist():
            here = route.states[step : step + 1]
            pose = {"pose": pose for pose in robot.world.places(here).get("poses", [])}  # noqa: B035
            state = robot.world.state_names(here)[0]
            listed.append({"route": index, "step": step, "state": state, **pose, "loss": loss(robot, route)})
    return listed
