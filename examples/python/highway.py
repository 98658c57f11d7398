"""A car overtakes two slow ones before its exit. Does it pull back in between them?"""

import teachd

LENGTH = 14  # in car lengths, as seen from the slow cars
LEFT, RIGHT = 0, 1


def actions(state):
    place, lane, cars = state
    right_is_free, left_is_open = place + 1 not in cars, place + 1 < LENGTH
    offered = {LEFT: left_is_open, RIGHT: right_is_free and place < LENGTH}
    return ["keep lane"] * offered[lane] + ["change lane"] * offered[1 - lane]


def step(state, action):
    place, lane, cars = state
    place, lane = place + 1, lane if action == "keep lane" else 1 - lane
    close = lane == RIGHT and (place + 1 in cars or place - 1 in cars)
    counts = {
        "lane change": action == "change lane",
        "close call": close,
        "second in the fast lane": lane == LEFT,
    }
    return (place, lane, cars), counts


def picture(state):
    place, lane, cars = state
    rows = [["-"] * (LENGTH + 1), [*("c" if at in cars else "-" for at in range(LENGTH)), "E"]]
    rows[lane][place] = "R"
    return ["".join(row) for row in rows]


domain = teachd.Domain.from_simulator(
    [(0, RIGHT, (3, second)) for second in range(5, 13)],
    actions,
    step,
    weights={"lane change": -1.25, "close call": -2.5, "second in the fast lane": -1},
    picture=picture,
    legend={
        "R": {"name": "robot car", "look": "vehicle", "color": "#2f6fd0"},
        "c": {"name": "slow car", "look": "vehicle", "color": "#9aa3ad"},
        "E": {"name": "exit", "look": "goal"},
        "-": {"color": "#e4e7eb"},
    },
    aim="Pass the slow cars and take the exit.",
)

if __name__ == "__main__":
    for number, shown in enumerate(domain.curriculum(), 1):
        shown.demonstration.save(f"highway-{number}.svg")
        print(shown.demonstration.explanation)
