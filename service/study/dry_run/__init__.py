"""A study taken by simulated participants, through a real server."""
