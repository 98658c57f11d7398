description: >-
  Deliver the package, or give up. After the study of Lee, Admoni and Simmons (2021).
features: [delivery, mud, action]
weights: [27, -3, -1]
prior: [[1, 0, 0], [0, -1, 0], [0, 0, -1]]
grid:
  map:
    - "#.m."
    - "#mm."
    - "G.m."
  legend:
    G: {name: goal, goal: true}
    m: {name: mud, enter: {mud: 1}}
  agent: [3, 2]
  step: {action: 1}
  exit: {}
  items:
    package: {at: [3, 0], deliver: true, delivered: {delivery: 1}}
  optional:
    - {tile: m}
  blocked_moves: unavailable
  idle_handling: unavailable
