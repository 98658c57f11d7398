description: >-
  Reach one of two goals, or give up. After the study of Lee, Admoni and Simmons (2021).
features: [grey goal, green goal, action]
weights: [7.25, 10.5, -1]
prior: [[1, 0, 0], [0, 1, 0], [0, 0, -1]]
grid:
  map:
    - "....."
    - "####."
    - "...#."
    - "...#B"
    - "A...."
  legend:
    A: {name: grey goal, goal: true, enter: {grey goal: 1}}
    B: {name: green goal, goal: true, enter: {green goal: 1}}
  step: {action: 1}
  exit: {}
  optional:
    - {tile: "#"}
  blocked_moves: unavailable
