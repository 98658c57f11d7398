"""A ROS 2 node that publishes a lesson's routes, one after another, for RViz or a path follower.

    python3 lesson_node.py --ros-args -p domain:=depot.json -p url:=http://localhost:8000

Topics: `lesson/route` and `lesson/expected` (nav_msgs/Path), and `lesson/explanation` (std_msgs/String).
"""

import json
import os
from itertools import cycle
from pathlib import Path as File

import rclpy
from geometry_msgs.msg import PoseStamped
from lesson_client import fetch_lesson, waypoints
from nav_msgs.msg import Path
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import String


class LessonNode(Node):
    def __init__(self) -> None:
        super().__init__("teachd_lesson")
        url = self.declare_parameter("url", "http://localhost:8000").value
        domain = json.loads(File(self.declare_parameter("domain", "domain.json").value).read_bytes())
        self.frame = self.declare_parameter("frame", "map").value
        seconds = self.declare_parameter("seconds", 10).value
        # A subscriber that joins late still gets the present route.
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self.route = self.create_publisher(Path, "lesson/route", latched)
        self.expected = self.create_publisher(Path, "lesson/expected", latched)
        self.explanation = self.create_publisher(String, "lesson/explanation", latched)
        self.demonstrations = cycle(fetch_lesson(url, domain, os.environ.get("KEY")))
        self.show_next()
        self.create_timer(seconds, self.show_next)

    def show_next(self) -> None:
        demonstration = next(self.demonstrations)
        others = demonstration["counterfactuals"]
        self.route.publish(self.path_of(demonstration["poses"]))
        self.expected.publish(self.path_of(others[0]["poses"] if others else []))
        self.explanation.publish(String(data=demonstration["explanation"]))

    def path_of(self, poses: list[list[float]]) -> Path:
        path = Path()
        path.header.frame_id, path.header.stamp = self.frame, self.get_clock().now().to_msg()
        for waypoint in waypoints(poses):
            stamped = PoseStamped(header=path.header)
            stamped.pose.position.x, stamped.pose.position.y = waypoint.x, waypoint.y
            stamped.pose.orientation.z, stamped.pose.orientation.w = waypoint.z, waypoint.w
            path.poses.append(stamped)
        return path


if __name__ == "__main__":
    rclpy.init()
    rclpy.spin(LessonNode())
