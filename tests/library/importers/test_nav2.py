import json
import math
from itertools import permutations

import numpy as np
import pytest
from scipy.sparse import csgraph

import teachd
from teachd.documents import read_document
from tests.calls import best_actions, call
from tests.library.importers.command import complaint, imported, run
from tests.live import ROOT
from tests.reference import reference_file


def node(number, x, y, **properties):
    geometry = {"type": "Point", "coordinates": [x, y]}
    return {"type": "Feature", "properties": {"id": number, **properties}, "geometry": geometry}


def edge(number, start, end, **properties):
    properties = {"id": number, "startid": start, "endid": end, **properties}
    return {"type": "Feature", "properties": properties, "geometry": {"type": "MultiLineString"}}


# From 1 to 3: straight over a ramp in 5 m, or round the corner, where one edge has a fixed cost.
CORNER = [
    node(1, 0, 0),
    node(2, 3, 0),
    node(3, 3, 4),
    edge(10, 1, 3, metadata={"class": "ramp", "penalty": 2, "speed_limit": 0.5, "zone": {"wet": True}}),
    edge(11, 1, 2, metadata={"penalty": 7, "speed_limit": 0.1}, cost=9, overridable=False),
    edge(12, 2, 3, metadata={"class": "aisle"}, cost=6, overridable=None),
]
STEERING = {"length": [5, 0, 4], "slowdown": [5, 0, 0], "cost": [0, 9, 0]}


@pytest.fixture
def graph(tmp_path):
    def write(features=CORNER):
        path = tmp_path / "graph.geojson"
        path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
        return path

    return write


def counts(domain):
    rows = [row for row in domain["tabular"]["instances"][0]["transitions"] if row["action"] != "stay"]
    columns = zip(*(row["features"] for row in rows), strict=True)
    return dict(zip(domain["features"], map(list, columns), strict=True))


def test_by_default_it_counts_what_steers_nav2_on_the_way_to_any_node(graph):
    domain = imported("nav2", graph())
    assert (counts(domain), domain["weights"]) == (STEERING, [-1, -1, -1])
    assert [instance["name"] for instance in domain["tabular"]["instances"]] == ["goal 2", "goal 3"]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("penalty", {"penalty": [2, 0, 0]}),
        ("metadata.penalty", {"metadata.penalty": [2, 0, 0]}),
        ("penalty=2", {"penalty=2": [1, 0, 0]}),
        ("class", {"class=aisle": [0, 0, 1], "class=ramp": [1, 0, 0]}),
        ("class=ramp", {"class=ramp": [1, 0, 0]}),
        ("zone.wet", {"zone.wet": [1, 0, 0]}),
        ("listed_cost", {"listed_cost": [0, 0, 6]}),
        ("cost", {}),
    ],
)
def test_metadata_becomes_features(graph, choice, expected):
    assert counts(imported("nav2", graph(), "--feature", choice)) == STEERING | expected


def test_python_imports_the_same(graph):
    with pytest.warns(UserWarning):
        domain = teachd.Domain.from_nav2(graph(), [3], ["penalty"], {"penalty": -2})
    options = ["--goal", 3, "--feature", "penalty", "--weight", "penalty=-2"]
    assert domain.as_dict() == imported("nav2", graph(), *options)


def test_a_node_with_no_way_on_is_a_trap(graph):
    domain = imported("nav2", graph(), "--goal", 2)
    assert domain["tabular"]["instances"][0]["transitions"][-1]["action"] == "stay"
    assert call("domains/describe", domain)["candidates"] == 1


def test_a_demonstration_has_node_ids_and_coordinates(graph):
    domain = imported("nav2", graph(), "--goal", 3, "--feature", "class=ramp", "--weight", "class=ramp=-4")
    shown = call("demonstrations/next", domain)["demonstration"]
    assert (shown["states"], shown["actions"]) == (["1", "2", "3"], ["to 2", "to 3"])
    assert shown["coordinates"] == [[0, 0], [3, 0], [3, 4]]


def test_parallel_edges_are_told_apart_by_id(graph):
    domain = imported("nav2", graph([*CORNER, edge(13, 1, 3)]), "--goal", 3, "--feature", "penalty")
    assert best_actions(domain, {"start": "1"}) == ["to 3 by edge 13"]


def line(**properties):
    """Ten metres in two edges, the first of which has these properties."""
    return [node(1, 0, 0), node(2, 4, 0), node(3, 10, 0), edge(10, 1, 2, **properties), edge(11, 2, 3)]


@pytest.mark.parametrize(
    ("limit", "options", "slowdown"),
    [
        (0.25, [], 12),
        (25, [], 12),
        (2, ["--speed-limit-unit", "percent"], 196),
        (2, ["--speed-limit-unit", "share"], -2),
    ],
)
def test_a_speed_limit_is_a_share_or_a_percentage(graph, limit, options, slowdown):
    domain = imported("nav2", graph(line(metadata={"speed_limit": limit})), *options)
    assert counts(domain)["slowdown"] == [slowdown, 0]


@pytest.mark.parametrize(
    ("metadata", "seconds"),
    [
        ({"abs_speed_limit": 0.1}, 40),
        ({"abs_speed_limit": 0.1, "abs_time_taken": 7}, 7),
        ({"abs_speed_limit": 0}, 2),
    ],
)
def test_time_is_the_time_scorers(graph, metadata, seconds):
    domain = imported("nav2", graph(line(metadata=metadata)), "--feature", "time", "--top-speed", 2)
    assert counts(domain)["time"] == [seconds, 3]


@pytest.mark.parametrize(
    ("properties", "options", "words"),
    [
        ({"cost": 3, "overridable": False}, [], "The feature cost was added"),
        ({"metadata": {"speed_limit": 30}}, [], "read in percent"),
        ({"metadata": {"abs_speed_limit": 1}}, ["--feature", "edges"], "add --feature time"),
        ({"cost": 3}, ["--feature", "edges"], "add --feature listed_cost"),
        ({}, ["--feature", "edges", "--feature", "slowdown"], "slowdown is 0 on every edge"),
    ],
)
def test_it_says_what_it_added_read_and_left_out(graph, properties, options, words):
    result = run("nav2", graph(line(**properties)), *options)
    assert result.exit_code == 0
    assert words in result.stderr


@pytest.mark.parametrize(
    ("properties", "options", "words"),
    [
        ({}, [], "no trade-off to teach. The graph offers nothing else"),
        ({}, ["--feature", "slowdown"], "no trade-off to teach"),
        (
            {"metadata": {"abs_speed_limit": 1, "cost": 2}},
            [],
            "offers: time, abs_speed_limit, metadata.cost.",
        ),
        ({"cost": 3}, ["--feature", "cost"], "offers: listed_cost."),
        ({"metadata": {"cost": 2}}, ["--feature", "cost", "--feature", "edges"], "choose metadata.cost"),
        ({"metadata": {"speed_limit": 1.5}}, [], "Say which with --speed-limit-unit"),
        ({"metadata": {"speed_limit": 120}}, [], "Say which with --speed-limit-unit"),
        ({"metadata": {"speed_limit": "30"}}, [], "which is not a number"),
        ({"metadata": {"Speed_Limit": 30}}, [], "Edge 10 has 'Speed_Limit'"),
        ({"speed_limit": 30}, [], "outside `metadata`"),
        ({"Overridable": False, "cost": 2}, [], "only when it is spelled `overridable`"),
        ({"overridable": False}, [], "needs a cost above 0"),
    ],
)
def test_a_graph_that_would_be_misread_or_teach_nothing(graph, properties, options, words):
    assert words in complaint("nav2", graph(line(**properties)), *options)


def nav2_score(properties, length, scorers):
    """Nav2's RoutePlanner::getTraversalCost, with its distance and penalty scorers at these weights."""
    if not properties.get("overridable", True):
        return properties["cost"]
    metadata = properties.get("metadata", {})
    distance = length / metadata.get("speed_limit", 1)
    return scorers["distance"] * distance + scorers["penalty"] * metadata.get("penalty", 0)


def check_against_nav2(domain, features, scorers):
    points = [each for each in features if each["geometry"]["type"] == "Point"]
    places = {point["properties"]["id"]: point["geometry"]["coordinates"] for point in points}
    scores = np.zeros((len(places), len(places)))
    for each in (each["properties"] for each in features if each not in points):
        start, end = each["startid"], each["endid"]
        scores[start, end] = nav2_score(each, math.dist(places[start], places[end]), scorers)
    least, before = csgraph.dijkstra(scores, return_predecessors=True)

    def actions(start, goal):
        return [] if start == goal else [*actions(start, before[start, goal]), f"to {goal}"]

    trips = [(start, goal) for start, goal in np.argwhere(np.isfinite(least)).tolist() if start != goal]
    answers = [
        {"scenario": {"instance": f"goal {goal}", "start": str(start)}, "actions": actions(start, goal)}
        for start, goal in trips
    ]
    for trip, graded in zip(trips, call("tests/grade", domain, answers=answers)["answers"], strict=True):
        route = graded["answer"]
        assert graded["optimal"]
        assert -np.dot(route["feature_counts"], domain["weights"]) == pytest.approx(least[trip])
        assert route["coordinates"] == [places[int(state)] for state in route["states"]]


@pytest.mark.parametrize("seed", range(4))
def test_the_route_that_nav2_picks_is_graded_right(graph, seed):
    rng = np.random.default_rng(seed)
    features = [node(number, *rng.uniform(0, 10, 2)) for number in range(8)]
    for number, (start, end) in enumerate(rng.permutation(list(permutations(range(8), 2)))[:30].tolist()):
        metadata = {"speed_limit": rng.uniform(0.2, 1), "penalty": rng.uniform(0, 3)}
        fixing = {"cost": rng.uniform(1, 20), "overridable": number % 3 > 0}
        features.append(edge(100 + number, start, end, metadata=metadata, **fixing))
    weights = ["--weight", "length=-2", "--weight", "slowdown=-2", "--weight", "penalty=-3"]
    domain = imported("nav2", graph(features), "--feature", "penalty", *weights)
    check_against_nav2(domain, features, {"distance": 2, "penalty": 3})


@pytest.mark.parametrize(
    ("more", "options", "words"),
    [
        ([edge(13, 1, 9)], [], "/features/6/properties/endid: There is no node 9"),
        (
            [edge(13, "1", 2)],
            [],
            "/features/6/properties/startid: Must be a whole number. This is text: '1' is in quotes",
        ),
        ([edge(12, 2, 3)], [], "Edge 12 from node 2 to 3 is listed twice"),
        ([node(3, 1, 1)], [], "Two nodes have the id 3"),
        ([node(4, 1, 1, frame="floor_2")], [], "several frames (floor_2, map)"),
        ([], ["--goal", 9], "The graph has no node 9"),
        ([], ["--goal", 1], "No edge leads to node 1"),
        ([], ["--feature", "penality"], "Choose from: slowdown, listed_cost, cost, class, penalty"),
        ([edge(13, 3, 1, metadata={"Penalty": 1})], ["--feature", "penalty"], "Edge 13 has 'Penalty'"),
        ([edge(13, 3, 1, metadata={"class": "Ramp"})], ["--feature", "class=ramp"], "'ramp' and 'Ramp'"),
        ([edge(13, 3, 1, metadata={"speed_limit": 50})], [], "0.5 on edge 10 and 50 on edge 13"),
        ([edge(13, 3, 1) | {"geometry": None}], [], "/features/6/geometry: The edge from node 3 to 1"),
        ([], ["--feature", "class=lift"], "Choose from: aisle, ramp"),
        ([], ["--weight", "penalty=-2"], "'penalty' is not one of the features (length, slowdown, cost)"),
        ([], ["--weight", "length=far"], "--weight: 'far' is not a number"),
        ([edge(13, 3, 1, metadata={"penalty": "high"})], ["--feature", "penalty"], "Edge 13 has 'high'"),
        ([edge(13, 3, 1, metadata={"risk": "0,5"})], ["--feature", "risk"], "write it as a number"),
        ([edge(13, 3, 1, metadata={"speed_limit": 0})], ["--feature", "slowdown"], "not a number above 0"),
        ([edge(n, 3, 1, metadata={"bay": f"b{n}"}) for n in range(16)], ["--feature", "bay"], "17 features"),
    ],
)
def test_refusals(graph, more, options, words):
    assert words in complaint("nav2", graph([*CORNER, *more]), *options)


def test_a_file_that_is_no_route_graph(graph):
    assert "LineString or MultiLineString" in complaint("nav2", graph(CORNER[:3]))
    assert "GeoJSON FeatureCollection" in complaint("nav2", graph(None))


def test_nav2s_sample_graph():
    file = reference_file("nav2-sample.geojson")
    domain = imported("nav2", file)
    assert domain["features"] == ["length", "cost"]
    check_against_nav2(domain, json.loads(file.read_text())["features"], {"distance": 1, "penalty": 0})
    curriculum = call("curricula", domain)
    assert curriculum["complete"]
    assert curriculum["belief"]["contains_true_weights"]


def test_nav2s_depot_has_only_lengths():
    assert "no trade-off to teach" in complaint("nav2", reference_file("nav2-depot.geojson"))


def test_the_warehouse_example_is_taught_in_full():
    curriculum = call("curricula", read_document(ROOT / "examples/warehouse.yaml"))
    assert curriculum["complete"]
    assert curriculum["belief"]["contains_true_weights"]
    assert np.any(curriculum["belief"]["constraints"], axis=0).all()
