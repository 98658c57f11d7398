"""What the node does without ROS: fetch a lesson with the standard library, and orient its poses."""

import json
import math
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

WAIT_SECONDS = 30


class Waypoint(NamedTuple):
    """A position in metres, and the two parts of a quaternion that turns about the vertical."""

    x: float
    y: float
    z: float
    w: float


def fetch_lesson(url: str, domain: dict[str, Any], key: str | None = None) -> list[dict[str, Any]]:
    """The demonstrations that teach the domain. A refusal is a RuntimeError in the service's words."""
    job = _call(f"{url.rstrip('/')}/v1/curricula", key, json.dumps({"domain": domain}).encode())
    while job["status"] in ("queued", "running"):
        job = _call(f"{url.rstrip('/')}/v1/jobs/{job['id']}", key)
    if job["status"] != "succeeded":
        raise RuntimeError(job["error"]["detail"] if "error" in job else "The job was canceled.")
    demonstrations = [step["demonstration"] for step in job["result"]["steps"]]
    if not demonstrations or "poses" not in demonstrations[0]:
        raise RuntimeError("The domain has no lesson in metres. Write one with `teachd import map`.")
    return demonstrations


def _call(url: str, key: str | None, body: bytes | None = None) -> dict[str, Any]:
    headers = {"Content-Type": "application/json", "Prefer": f"wait={WAIT_SECONDS}"}
    headers |= {"Authorization": f"Bearer {key}"} if key else {}
    try:
        with urlopen(Request(url, body, headers), timeout=WAIT_SECONDS + 10) as reply:
            return json.load(reply)
    except HTTPError as error:
        raise RuntimeError(f"{error.code}: {error.read().decode()}") from None


def waypoints(poses: list[list[float]]) -> list[Waypoint]:
    """Each pose faces the next, and the last keeps its heading."""
    yaws = [math.atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in pairwise(poses)]
    yaws += yaws[-1:] or [0.0]
    return [
        Waypoint(float(x), float(y), math.sin(yaw / 2), math.cos(yaw / 2))
        for (x, y), yaw in zip(poses, yaws, strict=False)
    ]
