import numpy as np
import pytest
from scipy import sparse

from teachd.cache import Cache
from teachd.mdp import solving
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from tests import oracle, shelf
from tests.calls import call, refusal


def values(spec):
    robot = Domain(DomainSchema().load(spec), Cache()).family()
    states = robot.candidates
    return dict(
        zip(robot.world.state_names(states), robot.counts.values[states] @ robot.weights, strict=True)
    )


def shown(domain, **options):
    return call("demonstrations/next", domain, **options)["demonstration"]


@pytest.mark.parametrize("discount", [0.5, 0.95, 0.999, 1])
@pytest.mark.parametrize("chance", [False, True])
def test_values_agree_with_a_linear_program(discount, chance):
    compared = 0
    for seed in range(25):
        spec = shelf.random_table(seed, features=4, states=12, chance=chance, discount=discount)
        if discount < 1:
            spec["weights"] = np.random.default_rng(seed).normal(size=4).tolist()
        # The program is unbounded when some state cannot end.
        if expected := oracle.values(spec["tabular"]["instances"][0], spec["weights"], discount):
            assert values(spec) == pytest.approx(expected, rel=1e-6, abs=1e-6)
            compared += 1
    assert compared >= 10


@pytest.mark.parametrize(("side", "slip"), [(8, 0.4), (32, 0)])
def test_grids_agree_with_a_linear_program(side, slip):
    spec = shelf.random_grid(1, side, slip=slip, agent=[side - 1, 0])
    instance = oracle.as_instance(call("scenarios/transitions", spec, scenario={}))
    assert values(spec) == pytest.approx(oracle.values(instance, spec["weights"], 1))


@pytest.mark.parametrize("discount", [0.999, 1 - 1e-6])
def test_one_self_loop_is_summed_to_the_end(discount):
    spec = shelf.table([1, 0], [("s", "stay", "s", [1, 0])], terminals=[], discount=discount)
    assert values(spec) == {"s": pytest.approx(1 / (1 - discount))}


def test_a_free_loop_at_discount_one_is_neither_taken_nor_singular():
    rows = [("s", "stay", "s", [0, 0]), ("s", "try", "s", [0, 1], 0.5), ("s", "try", "end", [0, 1], 0.5)]
    assert values(shelf.table([-1, -1], rows)) == {"s": pytest.approx(-2)}


def test_when_all_rewards_are_equal_there_is_nothing_to_teach():
    assert call("demonstrations/next", shelf.choices([-1, -1], [1, 1], [1, 1]))["done"]


def test_ties_go_to_the_fewest_of_the_first_feature():
    assert shown(shelf.THREE_WAY_TIE)["feature_counts"] == [0, 2]


def test_a_state_that_cannot_end_for_certain_is_no_candidate():
    rows = [("s", "go", "end", [1, 5]), ("s", "bet", "end", [0, 0], 0.9), ("s", "bet", "pit", [0, 0], 0.1)]
    rows += [
        ("pit", "stay", "pit", [-1, 0]),
        ("ledge", "bet", "end", [0, 1], 0.5),
        ("ledge", "bet", "pit", [0, 1], 0.5),
    ]
    assert values(shelf.table([-1, -1], rows)) == {"s": -6}


@pytest.mark.parametrize("chance", [[], [("b", "back", "b", [1, 0], 0.5)]])
def test_true_weights_under_which_a_loop_pays_are_refused(chance):
    rows = [
        ("a", "go", "end", [0, 1]),
        ("a", "on", "b", [0, 1]),
        ("b", "back", "a", [1, 0], 0.5 if chance else 1),
    ]
    message = refusal("domains/describe", shelf.table([5, -1], rows + chance))
    assert message.startswith("/domain/weights")
    assert "pays for ever" in message


def test_without_terminals_a_demonstration_closes_its_loop_or_runs_to_the_horizon():
    rows = [
        ("a", "on", "b", [0, 1]),
        ("a", "stay", "a", [0, 0]),
        ("b", "stay", "b", [1, 0]),
        ("b", "back", "a", [0, 0]),
    ]
    spec = shelf.table([1, -1], rows, starts=["a"], terminals=[], discount=0.9)
    assert shown(spec)["states"] == ["a", "b", "b"]
    assert shown(spec | {"horizon": 4})["states"] == ["a", "b", "b", "b", "b"]
    assert shown(spec)["feature_counts"] == pytest.approx([9, 1])


def test_a_run_under_chance_follows_the_seed_and_the_probabilities():
    rows = [("s", "try", "s", [0, 1], 0.75), ("s", "try", "end", [0, 1], 0.25), ("s", "pay", "end", [1, 0])]
    spec = shelf.table([-9, -1], rows)
    runs = [shown(spec, seed=seed) for seed in range(150)]
    assert runs[7] == shown(spec, seed=7)
    assert np.mean([len(run["actions"]) for run in runs]) == pytest.approx(4, abs=0.8)
    assert {tuple(run["feature_counts"]) for run in runs} == {(0, 4)}


def test_a_chance_too_small_to_add_to_one_does_not_make_a_loop_singular():
    spec = shelf.random_grid(0, 2, slip=1e-20) | {"weights": [-1.26, -3.49, -1]}
    spec["grid"]["map"] = ["b.", ".G"]
    options = {"belief": {"constraints": [[-2, -2, 0]]}, "feature_scaffolding": True, "pace": 0.5}
    assert call("demonstrations/next", spec, **options)["belief"]["contains_true_weights"]


@pytest.mark.parametrize("discount", [1, 0.99])
def test_a_tangled_chain_solved_by_iteration_agrees_with_a_dense_solve(discount):
    rng, count = np.random.default_rng(0), 900
    steps = np.zeros((count, count))
    # The last hundred states keep among themselves, where the first gain is never had.
    for state, row in enumerate(steps):
        row[rng.choice(np.arange(800 * (state >= 800), count), 4, replace=False)] = 0.97 * discount / 4
    gains = rng.random((count, 2))
    gains[800:, 0] = 0
    assert solving._is_tangled(sparse.csr_array(steps))
    totals = solving._by_iteration(sparse.csr_array(steps), gains)
    assert totals[:800] == pytest.approx(np.linalg.solve(np.eye(count) - steps, gains)[:800], rel=1e-12)
    assert not totals[800:, 0].any()
