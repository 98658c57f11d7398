"""ROS occupancy maps and their masks, as grid domains in metres."""
