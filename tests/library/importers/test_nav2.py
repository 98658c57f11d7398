import json
import math

import numpy as np
import pytest
from scipy.sparse import csgraph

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


# From 1 to 3: straight over a ramp in 5 m, or round the corner in 7 m.
CORNER = [
    node(1, 0, 0),
    node(2, 3, 0),
    node(3, 3, 4),
    edge(10, 1, 3, metadata={"class": "ramp", "penalty": 2, "speed_limit": 0.5, "zone": {"wet": True}}),
    edge(11, 1, 2, metadata={"class": "aisle"}, cost=9, overridable=False),
    edge(12, 2, 3, metadata=None, cost=None),
]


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


def test_by_default_the_robot_takes_the_shortest_way_to_any_node(graph):
    domain = imported("nav2", graph())
    assert (counts(domain), domain["weights"]) == ({"length": [5, 3, 4], "edges": [1, 1, 1]}, [-1, 0])
    assert [instance["name"] for instance in domain["tabular"]["instances"]] == ["goal 2", "goal 3"]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("penalty", {"penalty": [2, 0, 0]}),
        ("metadata.penalty", {"metadata.penalty": [2, 0, 0]}),
        ("penalty=2", {"penalty=2": [1, 0, 0]}),
        ("class", {"class=aisle": [0, 1, 0], "class=ramp": [1, 0, 0]}),
        ("class=ramp", {"class=ramp": [1, 0, 0]}),
        ("zone.wet", {"zone.wet": [1, 0, 0]}),
        ("slowdown", {"slowdown": [5, 0, 0]}),
        ("cost", {"cost": [0, 9, 0]}),
    ],
)
def test_metadata_becomes_features(graph, choice, expected):
    assert counts(imported("nav2", graph(), "--feature", choice)) == {"length": [5, 3, 4]} | expected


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


def test_it_says_what_steers_nav2_and_is_left_out(graph):
    notes = run("nav2", graph()).stderr
    assert "--feature cost" in notes
    assert "--feature slowdown" in notes
    assert run("nav2", graph(), "--feature", "cost", "--feature", "slowdown").stderr == ""


@pytest.mark.parametrize(
    ("more", "options", "words"),
    [
        ([edge(13, 1, 9)], [], "/features/6/properties/endid: There is no node 9"),
        ([edge(13, "1", 2)], [], "/features/6/properties/startid: Must be a whole number"),
        ([edge(12, 2, 3)], [], "Edge 12 from node 2 to 3 is listed twice"),
        ([node(3, 1, 1)], [], "Two nodes have the id 3"),
        ([node(4, 1, 1, frame="floor_2")], [], "several frames (floor_2, map)"),
        ([], ["--goal", 9], "The graph has no node 9"),
        ([], ["--goal", 1], "No edge leads to node 1"),
        ([], ["--feature", "penality"], "Choose from: length, edges, slowdown, cost, class, penalty"),
        ([], ["--feature", "class=lift"], "Choose from: aisle, ramp"),
        ([], ["--weight", "penalty=-2"], "'penalty' is not one of the features (length, edges)"),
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


@pytest.mark.parametrize("name", ["nav2-depot.geojson", "nav2-sample.geojson"])
def test_nav2s_own_graphs(name):
    features = json.loads(reference_file(name).read_text())["features"]
    points = [each for each in features if each["geometry"]["type"] == "Point"]
    places = {point["properties"]["id"]: point["geometry"]["coordinates"] for point in points}
    lengths = np.zeros((len(places), len(places)))
    for line in (each["properties"] for each in features if each not in points):
        lengths[line["startid"], line["endid"]] = math.dist(places[line["startid"]], places[line["endid"]])
    shortest = csgraph.dijkstra(lengths)
    trips = [(start, goal) for start, goal in np.argwhere(np.isfinite(shortest)).tolist() if start != goal]
    answers = [
        {"scenario": {"instance": f"goal {goal}", "start": str(start)}, "actions": []}
        for start, goal in trips
    ]

    domain = imported("nav2", reference_file(name))
    for trip, graded in zip(trips, call("tests/grade", domain, answers=answers)["answers"], strict=True):
        route = graded["nearest_optimal"]
        assert route["feature_counts"][0] == pytest.approx(shortest[trip])
        assert route["coordinates"] == [places[int(state)] for state in route["states"]]
    curriculum = call("curricula", domain)
    assert curriculum["complete"]
    assert curriculum["belief"]["contains_true_weights"]


def test_the_warehouse_example_is_taught_in_full():
    curriculum = call("curricula", read_document(ROOT / "examples/warehouse.yaml"))
    assert curriculum["complete"]
    assert curriculum["belief"]["contains_true_weights"]
    assert np.any(curriculum["belief"]["constraints"], axis=0).all()
