from itertools import combinations

import numpy as np
import pytest

from teachd import local, presets
from teachd.belief.revision import belief_of
from teachd.documents import read_document
from teachd.operations import DELIVERY, MUDDY
from teachd.pictures.svg import wrapped
from teachd.pictures.terminal import key_line, route_lines
from teachd.pictures.trade_offs import ratio_range, signs_of
from teachd.problems import Problem
from tests.library.pictures.drawing import DOCS, draw, place, points, words

MARKUP = '"><script>alert(1)</script>&'
DELIVERY_BEC = [[1, 1, 0], [0, -1, -4], [-1, 0, 2]]
PHARMACY = {"start": "pharmacy"}
HOSPITAL = read_document(DOCS / "hospital.yaml")["domain"]


def area(corners):
    x, y = corners.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def inside(point, corners):
    (dx, dy), (px, py) = (np.roll(corners, -1, axis=0) - corners).T, (point - corners).T
    return len(set(np.sign(dx * py - dy * px))) == 1


def filled(svg, fill):
    return [points(one) for one in svg.iter("polygon") if one.get("fill") == fill]


def yard(mud="mud", gate="gate", cross="cross", **instance):
    transitions = [
        {"state": gate, "action": cross, "next_state": "door", "features": [1, 1]},
        {"state": gate, "action": "detour", "next_state": "shed", "features": [0, 1]},
        {"state": "shed", "action": "on", "next_state": "door", "features": [0, 2]},
    ]
    instances = [{"name": "yard", "terminals": ["door"], "transitions": transitions} | instance]
    return {"features": [mud, "action"], "weights": [-3, -1], "tabular": {"instances": instances}}


def test_routes_stand_side_by_side_and_differ_without_colour():
    through_mud = {"label": "Mine", "actions": ["down", "down", "left", "dropoff"]}
    svg = draw("scenario", domain=DELIVERY, scenario=MUDDY, routes=[{}, through_mud])
    robot, mine = (
        [one for one in route.iter("polyline") if one.get("stroke") != "#ffffff"]
        for route in svg.iterfind(".//*[@data-route]")
    )
    cells = [[tuple(points(arrow)[0] // 56) for arrow in arrows] for arrows in (robot, mine)]
    assert cells == [[(1, 0), (2, 0), (2, 1), (2, 2), (1, 2)], [(1, 0), (1, 1), (1, 2)]]
    assert not any(arrow.get("stroke-dasharray") for arrow in robot)
    assert all(arrow.get("stroke-dasharray") for arrow in mine)
    assert (
        "The robot's route" in words(svg)
        and "6 steps" in words(svg)
        and "1 patch of mud and 4 steps" in words(svg)
    )


def test_each_kind_of_tile_has_a_pattern_of_its_own():
    svg = draw("scenario", domain={"preset": "three_colors"}, scenario={})
    assert len({path.get("d") for path in svg.iterfind(".//pattern/path")}) == 3


def test_a_slippery_lake_shows_what_was_tried_and_no_hole_as_a_prize():
    legend = {"H": {"name": "hole", "goal": True, "enter": {"hole": 1}}, "G": {"goal": True}}
    grid = {"map": ["..G", "H.."], "legend": legend, "agent": [0, 0], "step": {"step": 1}, "slip": 0.2}
    scene = {"domain": {"features": ["hole", "step"], "weights": [-9, -1], "grid": grid}, "scenario": {}}
    table = local.run("scenarios/transitions", scene)
    hole = next(state["name"] for state in table["states"] if state["frame"]["agent"] == [0, 1])
    svg = draw("scenario", **scene, routes=[{"actions": ["right"], "states": [table["start"], hole]}])
    assert "tried right" in [one.text for one in svg.iter("title")] and "but slipped" in words(svg)
    assert "one run" in words(svg) and "average" not in words(svg)
    assert len(svg.findall(".//*[@data-board]//ellipse")) == 2, "The hole is a pit with a rim."


def test_a_large_map_is_shrunk_and_its_words_are_not():
    def width(cells):
        scenario = {"map": ["G" + "." * (cells - 1)], "agent": [1, 0]}
        return draw("scenario", domain={"preset": "colored_tiles"}, scenario=scenario).get("width")

    assert width(9) != width(10) == width(80)


def test_a_map_with_no_way_to_the_goal_is_drawn_but_has_no_robots_route():
    walled = MUDDY | {"map": ["#...", "##..", "G#.."]}
    assert place(draw("scenario", domain=DELIVERY, scenario=walled).find(".//*[@data-agent]")).tolist() == [
        84,
        28,
    ]
    with pytest.raises(Problem, match="/scenario: No goal is within reach"):
        draw("scenario", domain=DELIVERY, scenario=walled, routes=[{}])


def test_a_graph_keeps_the_shape_of_its_coordinates_with_y_up():
    domain = yard(coordinates={"gate": [0, 0], "shed": [0, 10], "door": [20, 0]})
    svg = draw("scenario", domain=domain, scenario={"start": "gate"}, routes=[{}])
    at = {node.get("data-state"): place(node) for node in svg.iterfind(".//*[@data-state]")}
    width = (at["door"] - at["gate"])[0]
    assert width > 100 and at["shed"] - at["gate"] == pytest.approx([0, -width / 2])
    assert len(svg.findall(".//*[@data-route]/path")) == 2


def test_a_graph_without_coordinates_has_a_place_for_each_state():
    svg = draw("scenario", domain=yard(), scenario={"start": "gate"}, view="graph")
    assert len({tuple(place(node)) for node in svg.iterfind(".//*[@data-state]")}) == 3


def test_each_edge_of_a_small_graph_bears_its_own_counts_and_odds():
    svg = draw("scenario", domain=HOSPITAL, scenario=PHARMACY)
    edges = [one for one in svg.find(".//*[@data-board]") if one.find("path") is not None and one[0].text]
    boxes, said = [], set()
    for edge, label in zip(edges, svg.iterfind(".//*[@data-label]"), strict=True):
        assert edge[0].text.replace(":", "") == " ".join(line.text for line in label.iter("text"))
        said.add(edge[0].text)
        x, y, width, height = (float(label[0].get(key)) for key in ("x", "y", "width", "height"))
        boxes.append(np.array([(x, y), (x + width, y + height)]))
    assert {"call 50%: 1 wait", "call 50%: 1 minute", "ward: 1 noise and 1 minute"} < said
    assert all(
        (one[1] <= other[0]).any() or (other[1] <= one[0]).any() for one, other in combinations(boxes, 2)
    )


def test_a_large_graph_has_its_counts_in_tooltips():
    rows = [
        {"state": f"s{n}", "action": "on", "next_state": f"s{n + 1}", "features": [n, 1]} for n in range(20)
    ]
    domain = yard(transitions=rows, terminals=["s20"])
    svg = draw("scenario", domain=domain, scenario={"start": "s0"}, view="graph")
    assert "on: 19 muds and 1 action" in [one.text for one in svg.iter("title")] and "mud" not in words(svg)


def test_outcomes_that_share_an_edge_are_averaged():
    row = {"state": "gate", "action": "cross", "next_state": "door"}
    rows = [row | {"features": [mud, 1], "probability": chance} for mud, chance in ((4, 0.25), (0, 0.75))]
    listed = [{"actions": ["cross"]}]
    svg = draw("scenario", domain=yard(transitions=rows), scenario={"start": "gate"}, routes=listed)
    assert "cross 1 mud and 1 action on average" in words(svg)
    assert "one run" in words(svg)


def caption(domain, scenario, route):
    return draw("scenario", domain=domain, scenario=scenario, routes=[route | {"label": "A"}])[0].text[3:-1]


def test_under_chance_only_expected_counts_are_called_an_average():
    unlucky = {"actions": ["to lift", *["call"] * 4], "states": ["pharmacy", *["lift"] * 4, "lab"]}
    assert caption(HOSPITAL, PHARMACY, {}) == "1 wait and 2 minutes, on average"
    expected = unlucky | {"feature_counts": [1, 0, 2]}
    assert caption(HOSPITAL, PHARMACY, expected) == "1 wait and 2 minutes, on average"
    assert caption(HOSPITAL, PHARMACY, unlucky) == "one run of several that chance allows"
    assert caption(HOSPITAL, PHARMACY, {"actions": ["to hall", "ward"]}) == "1 noise and 3 minutes"
    assert caption(HOSPITAL, PHARMACY, {"actions": []}) == "nothing that counts"


def test_under_a_discount_a_caption_counts_what_is_drawn_or_says_that_it_does_not():
    halved, gate = yard() | {"discount": 0.5}, {"start": "gate"}
    assert caption(halved, gate, {}) == caption(halved, gate, {"actions": ["detour", "on"]}) == "3 actions"
    assert caption(HOSPITAL | {"discount": 0.9}, PHARMACY, {}).endswith("with later ones counting less")


def test_no_line_ends_on_a_count():
    said = "777 patches of mud, 777 steps and 777 batteries"
    for letters in range(14, 60):
        lines = wrapped(said, letters)
        assert " ".join(lines) == said and max(map(len, lines)) <= letters
        assert not any(line.endswith("777") for line in lines)


def test_items_have_letters_that_nothing_else_has():
    scenario = {"map": ["S..G"], "agent": [0, 0], "items": {"sample": [1, 0], "sand": [2, 0]}, "carrying": []}
    assert route_lines(scenario, {"frames": []})[0].split() == ["@S", ".A", ".N", "G"]
    assert key_line({"S": {"name": "start"}}, scenario) == "@ robot   S start   A sample   N sand"


@pytest.mark.parametrize(
    ("subject", "request_", "message"),
    [
        (
            "scenario",
            {"scenario": MUDDY, "routes": [{"actions": ["down", "fly"]}]},
            "/routes/0/actions/1: .*'fly'",
        ),
        ("scenario", {"scenario": MUDDY, "routes": [{"states": ["a"]}]}, "/routes/0/actions: Required"),
        (
            "scenario",
            {"scenario": MUDDY, "routes": [{"feature_counts": [1]}]},
            "/routes/0/feature_counts: Has 1",
        ),
        ("scenario", {"scenario": MUDDY | {"agent": [0, 0]}}, "/scenario/agent: .* wall"),
        ("belief", {"test": MUDDY | {"agent": [9, 9]}}, "/test/agent: .* off the"),
        ("belief", {"belief": {"constraints": [[1, 0, 0], [-1, 0, 0]]}}, "contradict"),
    ],
)
def test_faults_point_at_their_field(subject, request_, message):
    with pytest.raises(Problem, match=message):
        draw(subject, domain=DELIVERY, **request_)


def test_a_map_too_broken_to_draw_is_refused():
    rows = ["G" + "A." * 250] + [".A" * 250 + "."] * 420
    with pytest.raises(Problem, match="/scenario: The map is too finely broken"):
        draw("scenario", domain={"preset": "colored_tiles"}, scenario={"map": rows})


def test_names_stay_text():
    name = MARKUP + "\x00"
    grid = presets.load("delivery")["grid"] | {
        "items": {name: {"at": [3, 2], "deliver": True}},
        "optional": [],
    }
    graph = yard(name, name, name)
    pictures = [
        draw("scenario", domain=presets.load("delivery") | {"grid": grid}, scenario={}, note=name),
        draw("scenario", domain=graph, scenario={"start": name}, routes=[{"label": name}], note=name),
        draw("belief", domain=graph, belief={"constraints": [[-1, 0]]}),
    ]
    for svg in pictures:
        assert MARKUP + "\ufffd" in words(svg)
        assert svg.find(".//script") is None


def test_the_whole_sphere_fills_the_disc_and_an_octant_less():
    def drawn_area(constraints):
        (shape,) = filled(
            draw("belief", domain=DELIVERY, belief={"constraints": constraints}), "url(#teachd-belief)"
        )
        return area(shape) / (np.pi * 112**2)

    assert drawn_area([]) == pytest.approx(1, abs=0.01)
    # Seen from a direction v, an octant covers (v1 + v2 + v3) / 4 of the disc.
    assert 0.38 < drawn_area([[-1, 0, 0], [0, 1, 0], [0, 0, -1]]) <= 3**0.5 / 4


@pytest.mark.parametrize("width", [1e-1, 1e-6])
def test_a_sliver_fills_its_close_up_and_holds_the_true_weights(width):
    constraints = [[1, 0, -3 - width], [-1, 0, 3 - width], [0, 1, 3], [0, -1, -4]]
    svg = draw("belief", domain=DELIVERY, belief={"constraints": constraints})
    _, close = filled(svg, "url(#teachd-belief)")
    star = next(one for one in svg.iter("g") if len(one) == 1 and one[0].tag == "polygon")
    assert area(close) > 0.2 * 260**2
    assert inside(place(star), close)


def test_the_overlap_is_drawn_and_stated_as_the_tests_p_correct():
    request = read_document(DOCS / "belief.yaml")
    svg = draw("belief", **request)
    test = request.pop("test")
    p_correct = local.run("tests/difficulty", request | {"tests": [test]})["tests"][0]["p_correct"]
    assert f"{100 * p_correct:.3g}% of the belief" in words(svg)
    belief, both = filled(svg, "url(#teachd-belief)")[1], filled(svg, "#23796b")[1]
    assert area(both) / area(belief) == pytest.approx(p_correct, abs=0.02)


def test_hidden_true_weights_leave_no_trace():
    request = {"belief": {"constraints": DELIVERY_BEC}, "true_weights": False}
    one, other = (
        local.run("pictures/belief", request | {"domain": DELIVERY | {"weights": w}})
        for w in ([-3, 3.5, -1], [1, 2, 3])
    )
    assert one["svg"] == other["svg"]


def test_trade_offs_are_the_cones_exact_ranges():
    rows = np.array(DELIVERY_BEC, dtype=float)
    assert signs_of(belief_of(rows)) == [-1, 1, -1]
    assert ratio_range(rows, 0, 2, -1) == pytest.approx((-4, -2))
    assert ratio_range(rows, 1, 0, -1) == pytest.approx((1, 2))
    assert ratio_range(np.array([[0.0, -1], [-1, 2]]), 0, 1, -1) == (-np.inf, -2)
    assert signs_of(belief_of(np.array([[0.0, -1]]))) == [0, -1]


def test_ranges_that_highs_cannot_name_are_unbounded():
    rows = np.array(
        [
            [-8, 8, 2, -3],
            [-1, 0, 0, 0],
            [0, -1, 0, 0],
            [0, 0, -1, 0],
            [0, 0, 0, -1],
            [1, 7, -9, 6],
            [4, 2, -8, -1],
        ],
        dtype=float,
    )
    assert ratio_range(rows, 0, 3, -1)[0] == -np.inf


def test_above_three_features_the_belief_is_ranges():
    domain = {"preset": "three_colors"}
    svg = draw("belief", domain=domain, belief={"constraints": [[0, -1, 0, 0], [0, 4, 0, 1]]}, test={})
    assert "purple / |goal| -0.25 to 0" in words(svg) and "cyan / |goal| anything" in words(svg)
    assert "No weight has a known sign" in words(draw("belief", domain=domain))


def test_a_thin_belief_with_no_known_sign_has_no_empty_panel():
    svg = draw("belief", domain=DELIVERY, belief={"constraints": [[1, 1, 1], [-1, -1.01, -1.02]]})
    assert "trade-offs" not in words(svg)


def test_two_features_are_a_wedge_of_the_right_size():
    svg = draw("belief", domain=yard(), belief={"constraints": [[-1, 0], [0, -1]]})
    (wedge,) = filled(svg, "url(#teachd-belief)")
    assert area(wedge) == pytest.approx(np.pi * 112**2 / 4, rel=0.01)
    assert (wedge[:, 0] <= 0).all() and (wedge[:, 1] >= 0).all()


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        ("scenario", "delivery"),
        ("scenario", "hospital"),
        ("scenario", "kitchen"),
        ("scenario", "overtaking"),
        ("belief", "belief"),
    ],
)
def test_the_pictures_in_the_docs_are_what_the_product_draws(subject, name):
    svg = local.run(f"pictures/{subject}", read_document(DOCS / f"{name}.yaml"))["svg"]
    assert svg + "\n" == (DOCS / f"{name}.svg").read_text(encoding="utf-8")
