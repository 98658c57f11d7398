import pytest

import teachd
from teachd.cache import Cache
from teachd.mdp import routes
from teachd.mdp.domain import Domain
from teachd.schemas.domains import DomainSchema
from teachd.teaching.candidates import Candidates
from teachd.teaching.sameness import without_repeats

BARE, PATHED = [".....G", *["......"] * 3], [".....G", "......", "......", "pppppp"]
FETCHING = {"map": BARE, "agent": [3, 0], "items": {"board": [2, 0]}, "carrying": []}
WALKING = {"map": BARE, "agent": [3, 0], "items": {}, "carrying": []}


@pytest.fixture(scope="module")
def skateboard():
    return Domain(DomainSchema().load({"preset": "skateboard"}), Cache())


def left(domain, seen, scenario):
    """Whether the scenario may still be shown, and whether it may be asked."""
    robot = domain.family()
    after = without_repeats(Candidates.all_of(robot), domain, domain.check_all(seen))
    place = robot.candidates.searchsorted(robot.world.find(scenario)[0])
    return after.showable[place], after.askable[place]


def test_a_path_far_away_makes_no_new_scene(skateboard):
    assert left(skateboard, [FETCHING], FETCHING | {"map": PATHED}) == (False, False)
    assert left(skateboard, [FETCHING | {"map": PATHED}], FETCHING) == (False, False)


def test_a_board_that_tempts_makes_a_new_scene_whose_answer_was_seen(skateboard):
    further = WALKING | {"agent": [2, 0]}
    assert left(skateboard, [further], further | {"items": {"board": [0, 0]}}) == (True, False)
    assert left(skateboard, [further], further | {"items": {"board": [0, 3]}}) == (False, False)


def test_another_route_is_another_scene(skateboard):
    assert left(skateboard, [WALKING], FETCHING) == (True, True)
    assert left(skateboard, [WALKING], WALKING | {"agent": [5, 2]}) == (True, True)


def test_a_scene_outside_the_family_counts_and_one_without_a_route_does_not(skateboard):
    narrow = {"map": ["...G"], "agent": [1, 0], "items": {"board": [0, 0]}}
    assert left(skateboard, [WALKING | {"agent": [5, 0]}, narrow], FETCHING) == (False, False)
    assert left(skateboard, [WALKING | {"map": ["G#."], "agent": [2, 0]}], WALKING) == (True, True)


def test_the_tests_left_are_those_whose_route_was_not_seen_by_brute_force(skateboard):
    robot = skateboard.family()

    def taken(start):
        return routes.action_names(robot.world, robot.route(start))

    seen = robot.candidates[::97].tolist()
    after = without_repeats(Candidates.all_of(robot), skateboard, list(map(robot.world.scenario, seen)))
    known = list(map(taken, seen))
    # With one goal, the same actions begin in the same cell.
    assert after.askable.tolist() == [taken(start) not in known for start in robot.candidates.tolist()]
    assert (after.showable >= after.askable).all() and after.showable.sum() > after.askable.sum()


def test_a_tables_unused_state_makes_no_new_scene():
    def fork(name, detour, *more):
        rows = [("a", "wade", "end", [1, 1]), ("a", "walk", "end", [0, detour]), *more]
        listed = [dict(zip(("state", "action", "next_state", "features"), row, strict=True)) for row in rows]
        return {"name": name, "terminals": ["end"], "starts": ["a"], "transitions": listed}

    forks = [fork("plain", 5), fork("cluttered", 5, ("b", "walk", "end", [0, 1])), fork("longer", 6)]
    domain = {"features": ["mud", "step"], "weights": [-3, -1], "tabular": {"instances": forks}}
    chosen = teachd.run("tests/select", {"domain": domain, "exclude": [{"instance": "plain", "start": "a"}]})
    assert [test["scenario"]["instance"] for test in chosen["tests"]] == ["longer"]
