"""Imported environments against Gymnasium's own step function."""

from collections import Counter, defaultdict
from functools import cache

import gymnasium
import numpy as np
import pytest

from teachd.cache import Cache
from teachd.documents import read_document
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from tests.calls import call
from tests.library.importers.command import complaint, imported, run

CERTAIN = ["Taxi", "CliffWalking"]
SLIPPERY = ["FrozenLake", "CliffWalkingSlippery"]

pytestmark = pytest.mark.filterwarnings("ignore:.*Using the latest versioned environment")


class Thirds:
    """Stands in for the generator, so that three steps give each of three equally likely outcomes once."""

    calls = 0

    def random(self):
        self.calls += 1
        return (self.calls % 3 + 0.5) / 3


@cache
def stepped(name):
    """State, then action, to the shares of each next state, reward and ending that `step` gives."""
    env = gymnasium.make(name).unwrapped
    env.reset(seed=0)
    env.np_random = Thirds()

    def step(state, action):
        env.s = state
        return env.step(action)[:3]

    return {
        state: {
            action: {outcome: n / 3 for outcome, n in Counter(step(state, action) for _ in range(3)).items()}
            for action in range(env.action_space.n)
        }
        for state in range(env.observation_space.n)
    }


def values_by_stepping(name, discount):
    steps = [
        (state, action, share, *outcome)
        for state, actions in stepped(name).items()
        for action, outcomes in actions.items()
        for outcome, share in outcomes.items()
    ]
    state, action, share, after, reward, ends = map(np.array, zip(*steps, strict=True))
    values = np.zeros(state.max() + 1)
    for _ in range(3_000):
        worth = np.zeros((len(values), action.max() + 1))
        np.add.at(worth, (state, action), share * (reward + discount * values[after] * ~ends))
        values = worth.max(axis=1)
    return values


@pytest.mark.parametrize("name", CERTAIN + SLIPPERY)
def test_every_transition_is_what_step_does(name):
    domain = imported("gymnasium", name)
    [instance] = domain["tabular"]["instances"]
    found = defaultdict(Counter)
    for row in instance["transitions"]:
        reward, ends = np.dot(row["features"], domain["weights"]), row["next_state"] in instance["terminals"]
        outcome = (int(row["next_state"]), reward, ends)
        found[int(row["state"]), int(row["action"])][outcome] += row.get("probability", 1)
    assert len(found) == len({state for state, _ in found}) * len(stepped(name)[0])
    for (state, action), outcomes in found.items():
        assert outcomes == pytest.approx(stepped(name)[state][action])


@pytest.mark.parametrize("discount", [0.9, 1])
@pytest.mark.parametrize("name", CERTAIN + SLIPPERY)
def test_optimal_values(name, discount):
    spec = imported("gymnasium", name, "--discount", discount, "--start-anywhere")
    robot = Domain(DomainSchema().load(spec), Cache()).family()
    states = list(map(int, robot.world.state_names(robot.candidates)))
    expected = values_by_stepping(name, discount)[states]
    assert robot.counts.values[robot.candidates] @ robot.weights == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("name", CERTAIN + SLIPPERY)
def test_it_is_taught_with_default_options(name):
    curriculum = call("curricula", imported("gymnasium", name))
    assert curriculum["complete"]
    assert curriculum["belief"]["contains_true_weights"]
    assert curriculum["belief"]["fraction"] < 1


def test_a_demonstration_plays_in_gymnasium():
    domain = imported("gymnasium", "Taxi")
    shown = call("demonstrations/next", domain)["demonstration"]
    env = gymnasium.make("Taxi").unwrapped
    env.reset(seed=0)
    env.s = int(shown["scenario"]["start"])
    states, rewards, endings, *_ = zip(*(env.step(int(action)) for action in shown["actions"]), strict=True)
    assert list(map(str, states)) == shown["states"][1:]
    assert sum(rewards) == np.dot(shown["feature_counts"], domain["weights"])
    assert endings[-1]
    row, column, *_ = env.decode(env.s)
    assert shown["coordinates"][-1] == [column, -row]


def test_arguments_reach_the_environment_and_the_name_picks_the_format(tmp_path):
    arguments = ("gymnasium", "FrozenLake", "--set", "desc=[SF, HG]", "--set", "is_slippery=false")
    run(*arguments, "-o", tmp_path / "lake.json")
    domain = read_document(tmp_path / "lake.json")
    assert domain == imported(*arguments)
    assert sorted(domain["tabular"]["instances"][0]["terminals"]) == ["2", "3"]
    assert call("demonstrations/next", domain)["demonstration"]["states"] == ["0", "1", "3"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Taxy"], "Did you mean"),
        (["Blackjack"], "has no table of transitions"),
        (["Taxi", "--set", "fickle_passenger=true"], "fickle passenger"),
        (["FrozenLake", "--set", "max_episode_steps=5"], "time limit"),
        (["FrozenLake", "--set", "colour=red"], "unexpected keyword argument 'colour'"),
        (["FrozenLake", "--set", "slippery"], "not of the form NAME=VALUE"),
        (["FrozenLake", "--set", "desc=[SF, HH]"], "no trade-off to teach"),
        (["FrozenLake", "--set", "desc=[FF, HG]"], "no start state"),
        (["FrozenLake", "--set", "is_slippery=perhaps"], "is_slippery is true or false"),
        (["FrozenLake", "--set", "reward_schedule=1,-1,0"], "is like (1, 0, 0)"),
        (["FrozenLake", "--set", "reward_schedule=(1,-1"], "neither YAML nor a tuple"),
        (["FrozenLake", "--set", "reward_schedule=(1,-1)"], "IndexError"),
        (["FrozenLake", "--set", "success_rate=2"], "must be 0 or more and sum to 1"),
    ],
)
def test_refusals(arguments, words):
    assert words in complaint("gymnasium", *arguments)


@pytest.mark.parametrize(("word", "outcomes"), [("no", 1), ("Off", 1), ("0", 1), ("'false'", 1), ("yes", 3)])
def test_a_flag_is_read_as_it_is_meant(word, outcomes):
    domain = imported("gymnasium", "FrozenLake", "--set", f"is_slippery={word}")
    assert len(domain["tabular"]["instances"][0]["transitions"]) == 11 * 4 * outcomes


def test_a_tuple_is_read_and_each_reward_gets_its_words():
    domain = imported("gymnasium", "FrozenLake", "--set", "reward_schedule=(1,-1,0)")
    words = [domain["wording"][feature]["singular"] for feature in domain["features"]]
    assert dict(zip(domain["weights"], words, strict=True)) == {
        -1: "fall into a hole",
        0: "step",
        1: "arrival at the goal",
    }


@pytest.mark.parametrize("name", ["FrozenLake", "CliffWalking", "Taxi"])
def test_an_action_goes_the_way_that_its_name_says(name):
    certain = ["--set", "is_slippery=no"] if name == "FrozenLake" else []
    tabular = imported("gymnasium", name, *certain)["tabular"]
    [instance] = tabular["instances"]
    shifts = defaultdict(Counter)
    for row in instance["transitions"]:
        shift = np.subtract(*(instance["coordinates"][row[end]] for end in ("next_state", "state")))
        shifts[tabular["action_names"][row["action"]]][tuple(shift)] += shift.any()
    for action, shift in {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}.items():
        assert shifts[action].most_common(1)[0][0] == shift


def test_a_hole_is_a_hazard_and_only_the_goal_a_goal():
    tabular = imported("gymnasium", "FrozenLake")["tabular"]
    [instance] = tabular["instances"]
    symbols = "".join(instance["backdrop"])
    looks = {state: tabular["legend"][symbols[int(state)]]["look"] for state in instance["terminals"]}
    assert looks == dict.fromkeys(["5", "7", "11", "12"], "hazard") | {"15": "goal"}


def test_taxis_walls_stand_where_it_cannot_drive_and_its_pictures_show_the_state():
    tabular = imported("gymnasium", "Taxi")["tabular"]
    [instance] = tabular["instances"]
    for row in (row for row in instance["transitions"] if row["action"] == "2"):
        x, y = instance["coordinates"][row["state"]]
        tile = tabular["legend"].get(instance["backdrop"][-y][x], {})
        assert ("walls" in tile or x == 4) == (row["state"] == row["next_state"])
    state = gymnasium.make("Taxi").unwrapped.encode(2, 1, 0, 3)
    assert instance["pictures"][str(state)] == ["P....", ".....", ".t...", ".....", "...D."]


@pytest.fixture
def registered(monkeypatch):
    """The name of an environment with these attributes."""

    def register(**attributes):
        kind = type("Own", (gymnasium.Env,), attributes)
        monkeypatch.setitem(gymnasium.registry, "Own-v0", gymnasium.envs.registration.EnvSpec("Own-v0", kind))
        return "Own-v0"

    return register


# State 1 is entered both by a step that ends the episode and by one that does not.
LOBBY = [[[(1, 1, -5, True)], [(1, 1, -1, False)]], [[(1, 1, -1, True)]]]


@pytest.mark.parametrize(
    ("attributes", "actions"),
    [
        (
            {"P": dict(enumerate(map(dict, map(enumerate, LOBBY)))), "initial_state_distrib": [1, 0]},
            ["1", "0"],
        ),
        ({"P": LOBBY, "isd": np.array([1.0, 0])}, ["1", "0"]),
        ({"P": [dict(zip("ab", row, strict=False)) for row in LOBBY], "isd": {0: 1}}, ["b", "a"]),
    ],
)
def test_tables_of_any_form_and_a_state_that_ends_only_some_episodes(registered, attributes, actions):
    shown = call("demonstrations/next", imported("gymnasium", registered(**attributes)))["demonstration"]
    assert (shown["states"], shown["actions"]) == (["0", "1", "1 end"], actions)


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ({"P": LOBBY}, "neither an `initial_state_distrib` nor an `isd`"),
        ({"P": LOBBY[:1], "isd": [1]}, "no actions for state 1"),
        ({"P": [[[(1, 0, -1)]]], "isd": [1]}, "(probability, next_state, reward, terminated)"),
        ({"P": np.ones((1, 1, 1)), "isd": [1]}, "(probability, next_state, reward, terminated)"),
        ({"P": [[[(1, 0, n, True)] for n in range(17)]], "isd": [1]}, "17 different rewards"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(registered, attributes, words):
    assert words in complaint("gymnasium", registered(**attributes))
