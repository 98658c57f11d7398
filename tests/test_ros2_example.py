"""The ROS 2 example, on a real server. ROS itself is stood in for, so publishing is not tested."""

import json
import math
import runpy
import sys
from types import SimpleNamespace as Fields
from unittest.mock import Mock

import pytest

from tests.buildings import hall, save_map
from tests.calls import call
from tests.library.importers.command import imported
from tests.live import ROOT


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return runpy.run_path(str(ROOT / "examples" / "ros2" / "lesson_client.py"))


@pytest.mark.parametrize("wait", [30, 0], ids=["waiting", "polling"])
def test_it_fetches_the_lesson_of_an_imported_map(client, service, tmp_path, wait):
    zone = ["--zone", "mat=4,1.5 7,4.5", "--weight", f"mat={-1.3 - wait / 100}"]
    domain = imported("map", save_map(tmp_path / "m", hall()), "--goal", "8,3", *zone)
    client["fetch_lesson"].__globals__["WAIT_SECONDS"] = wait
    fetched = client["fetch_lesson"](service.url, domain)
    assert fetched == [step["demonstration"] for step in call("curricula", domain)["steps"]]
    assert fetched[0]["poses"][-1] == [8.125, 3.125]


@pytest.mark.parametrize(
    ("preset", "message"), [("delivery", "no lesson in metres"), ("none", "422: .*preset")]
)
def test_it_says_why_there_is_no_lesson(client, service, preset, message):
    with pytest.raises(RuntimeError, match=message):
        client["fetch_lesson"](service.url, {"preset": preset})


def test_each_waypoint_faces_the_next(client):
    found = client["waypoints"]([[0, 0], [1, 0], [1, 1], [0, 0]])
    assert [2 * math.degrees(math.atan2(one.z, one.w)) for one in found] == pytest.approx([0, 90, -135, -135])
    assert all(type(number) is float for one in found for number in one)  # ROS messages refuse an int
    assert client["waypoints"]([]) == []


class Node:
    """Keeps what is published, by topic."""

    def __init__(self, name):
        self.published, self.get_clock = {}, Mock()

    def declare_parameter(self, name, default):
        return Fields(value=self.parameters.get(name, default))

    def create_publisher(self, kind, topic, qos):
        return Fields(publish=self.published.setdefault(topic, []).append)

    def create_timer(self, seconds, callback):
        self.tick = callback


def test_the_node_hands_over_each_route_in_turn(client, service, tmp_path, monkeypatch):
    def stamped(header):
        return Fields(header=header, pose=Fields(position=Fields(), orientation=Fields()))

    ros = Mock(Node=Node, String=Fields, PoseStamped=stamped, Path=lambda: Fields(header=Fields(), poses=[]))
    for name in ("rclpy", "rclpy.node", "rclpy.qos", "geometry_msgs.msg", "nav_msgs.msg", "std_msgs.msg"):
        monkeypatch.setitem(sys.modules, name, ros)
    monkeypatch.setitem(sys.modules, "lesson_client", Fields(**client))
    domain = imported("map", save_map(tmp_path / "m", hall()), "--goal", "8,3", "--zone", "mat=4,1.5 7,4.5")
    (file := tmp_path / "hall.json").write_text(json.dumps(domain))
    monkeypatch.setattr(Node, "parameters", {"url": service.url, "domain": str(file)}, raising=False)
    node = runpy.run_path(str(ROOT / "examples" / "ros2" / "lesson_node.py"))["LessonNode"]()
    shown = [step["demonstration"] for step in call("curricula", domain)["steps"]]
    for _ in shown:
        node.tick()
    paths = node.published["lesson/route"]
    routes = [[[one.pose.position.x, one.pose.position.y] for one in path.poses] for path in paths]
    assert routes == [one["poses"] for one in [*shown, shown[0]]]
    assert {path.header.frame_id for path in paths} == {"map"}
    assert node.published["lesson/explanation"][0].data == shown[0]["explanation"]
