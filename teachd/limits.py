"""Sizes past which a request is refused. The API and the mathematics both read them."""

FEATURES = 16
INSTANCES = 16_384
# For a grid: cells times item placements times instances, reachable or not.
STATES = 2_000_000
TRANSITIONS = 1_000_000
MAP_SIDE = 1_000
ITEMS = 20
CONSTRAINTS = 10_000
# Tests, answers, observations or excluded scenarios in one call.
BATCH = 20_000
ROUTE_LENGTH = 100_000
SAMPLES = 1_024
# Sampled weights times the state-action pairs in which each plans, for one demonstration.
SAMPLED_PAIRS = 100_000_000
# Actions of all the robot's routes in one result, where a horizon makes them long.
RESULT_ACTIONS = 1_000_000
CURRICULUM_LENGTH = 200
# In one panel of a picture: cells, or states and transitions together.
PICTURE_PLACES = 10_000
PICTURE_ROUTES = 8
HYPOTHESES = 256
SHOWN_LENGTH = 1_000
# Hypotheses times the beginnings of routes tried, or times a scenario's pairs; also all routes' steps.
SHOWING_CELLS = 16_000_000
# Hypotheses times the steps of the routes in one result.
POSTERIORS = 2_000_000
# Products of a weight and a count stay far from overflow and underflow.
LARGEST_NUMBER = 1e100
