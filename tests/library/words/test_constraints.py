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
