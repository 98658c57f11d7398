"""A car overtakes two slow ones before its exit. Does it pull back in between them?"""

import teachd

LEFT, RIGHT = 0, 1
LEGEND = {
    "R": {"name": "robot car", "look": "vehicle", "color": "#2f6fd0"},
    "c": {"name": "slow car", "look": "vehicle", "color": "#9aa3ad"},
    "E": {"name": "exit", "look": "goal"},
}


def actions(state):
    place, lane, cars = state  # places are in car lengths, as seen from the slow cars
    to_exit = cars[-1] + 2 - place
    is_open = {LEFT: to_exit > 1, RIGHT: to_exit > 0 and place + 1 not in cars}
    return ["keep lane"] * is_open[lane] + ["change lane"] * is_open[1 - lane]


def step(state, action):
    place, lane, cars = state
    changes = action == "change lane"
    place, lane = place + 1, 1 - lane if changes else lane
    close = lane == RIGHT and (place + 1 in cars or place - 1 in cars)
    return (place, lane, cars), {
        "lane change": changes,
        "close call": close,
        "second on the left": lane == LEFT,
    }


def picture(state):
    place, lane, cars = state
    rows = [["."] * (cars[-1] + 3), ["c" if at in cars else "." for at in range(cars[-1] + 2)] + ["E"]]
    rows[lane][place] = "R"
    return ["".join(row) for row in rows]


starts = [(0, RIGHT, (2, second)) for second in range(4, 10)]
weights = {"lane change": -1.25, "close call": -2.25, "second on the left": -1}
wording = {
    "close call": {"when": "when a move ends just behind or ahead of a slow car, in its lane"},
    "second on the left": {"when": "when a move ends in the left lane, at the top"},
}
looks = {"picture": picture, "legend": LEGEND, "wording": wording, "aim": "Overtake, and take the exit."}
domain = teachd.Domain.from_simulator(starts, actions, step, weights=weights, **looks)

if __name__ == "__main__":
    domain.next_demonstration().demonstration.save("highway.svg")
