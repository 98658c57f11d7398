"""All of the ROS 2 example that runs without ROS."""

import math
import runpy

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
