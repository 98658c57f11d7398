"""The shapes of requests and results."""
