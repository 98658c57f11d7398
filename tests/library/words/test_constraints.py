import re

import numpy as np
import pytest

from teachd.words.constraints import sentence
from teachd.words.vocabulary import Vocabulary


def named(*features, discount=0.9, **wording):
    return Vocabulary(
        {"features": features, "discount": discount, "wording": wording, "tabular": {"instances": []}}
    ).by_name


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ([-1, 0, 2], "mud costs at least 2 actions"),
        ([1, 0, -4], "mud costs at most 4 actions"),
        ([0, 0, -1], "action is a cost"),
        ([0, 1, 0], "battery is a reward"),
        ([0, 1, 2], "battery pays at least what 2 actions cost"),
        ([0, -1, -4], "battery pays at most what 4 actions cost"),
        ([1, 1, 0], "mud costs at most what 1 battery pays"),
        ([-1, 0, -2], "1 mud and 2 actions together are a cost"),
        ([-1, 2, -1], "2 batteries earn at least as much as 1 mud and 1 action"),
        ([-1, 1, 4], "mud costs at least 4 actions, less what 1 battery pays"),
        ([1, 1, -4], "mud costs at most 4 actions plus what 1 battery pays"),
        ([-1, -2, -1], "1 mud and 1 action together cost at least what 2 batteries pay"),
        ([450, 0, -1279], "mud costs at most 2.842 actions"),
        ([0.4, 0, -1], "mud costs at most 2.5 actions"),
    ],
)
def test_wording(row, words):
    assert sentence(named("mud", "battery", "action"), np.array(row, float), np.array([-1, 1, -1])) == words


def test_two_rewards_pay():
    assert sentence(named("gem", "coin"), np.array([1.0, -3.0]), np.ones(2)) == "gem pays at least 3 coins"


def test_whole_counts_stay_whole():
    words = named("crowd", "doorway", "step", discount=1)
    said = sentence(words, np.array([-15.0, -2, 34]), -np.ones(3))
    assert said == "15 crowds and 2 doorways together cost at least 34 steps"


def test_metres_are_given_for_one_piece_of_what_is_counted():
    words = named("carpet", "door", discount=1, carpet={"unit": "m", "per_count": 0.25})
    assert sentence(words, np.array([-10.0, 4]), -np.ones(2)) == "door costs at most 0.625 m of carpet"


@pytest.mark.parametrize("seed", range(120))
def test_only_what_costs_is_said_to_cost_and_every_sentence_is_true(seed):
    rng = np.random.default_rng(seed)
    names, weights, row = ["ant", "bee", "cow", "dog"], rng.integers(-2, 3, 4), rng.integers(-3, 4, 4)
    row = (row if row.any() else np.ones(4)) * (1 if row @ weights >= 0 else -1)
    said = sentence(named(*names, discount=1), row, rng.normal(size=4), weights)

    def worths(part):
        return [
            int(n or 1) * weights[names.index(name)]
            for n, name in re.findall(rf"(\d*) ?({'|'.join(names)})", part)
        ]

    def size(part, usual):
        """What the amounts cost, or pay."""
        sign = 1 if "pay" in part or ("cost" not in part and usual == "pay") else -1
        assert all(sign * worth > 0 for worth in worths(part)), said
        return sign * sum(worths(part))

    if found := re.fullmatch(r"(.*) (?:is|are) (.*)", said):
        total = sum(worths(found[1]))
        assert {"a cost": total < 0, "a reward": total > 0}.get(found[2], total == 0), said
    elif found := re.fullmatch(r"(.*) earns? at least as much as (.*)", said):
        assert sum(worths(found[1])) >= sum(worths(found[2])), said
    else:
        subject, verb, limit, bounds, less = re.fullmatch(
            r"(.*?) (cost|pay)s? at (\w+) (.*?)(, less .*)?", said
        ).groups("")
        gap = (
            size(subject, verb) + size(less, verb) - sum(size(part, verb) for part in bounds.split(" plus "))
        )
        assert gap >= 0 if limit == "least" else gap <= 0, said


@pytest.mark.parametrize(
    ("name", "one", "two"),
    [
        ("near miss", "1 near miss", "2 near misses"),
        ("step on ice", "1 step on ice", "2 steps on ice"),
        ("seconds", "1 second", "2 seconds"),
        ("bonus", "1 bonus", "2 x bonus"),
        ("reward -1", "1 reward -1", "2 x reward -1"),
    ],
)
def test_names_get_their_plural_where_it_is_safe(name, one, two):
    term = named(name, "other").terms[0]
    assert (term.amount(1), term.amount(2)) == (one, two)


@pytest.mark.parametrize(("side", "words"), [(1, "at least 0.6666"), (-1, "at most 0.6667")])
def test_a_rounded_bound_stays_true(side, words):
    metres = named("carpet", "step", carpet={"unit": "m"}, step={"unit": "m"})
    said = sentence(metres, side * np.array([-3.0, 2]), -np.ones(2), np.array([-2.0, -3]))
    assert said == f"1 m of carpet costs {words} m of step"
