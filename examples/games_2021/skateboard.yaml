description: >-
  Reach the goal on foot or on a skateboard, or give up. After the study of Lee, Admoni and Simmons (2021).
features: [goal, board action, plain step]
weights: [9, -0.3, -1]
prior: [[1, 0, 0], [0, -1, 0], [0, 0, -1]]
grid:
  map:
    - "....#G."
    - "....##."
    - "....##."
    - "......."
  legend:
    G: {name: goal, goal: true, enter: {goal: 1}}
  step: {plain step: 1}
  handling: {board action: 1}
  exit: {}
  items:
    board: {at: [3, 0], carry: true, step: {board action: 1}}
  optional:
    - {item: board}
  blocked_moves: unavailable
  idle_handling: unavailable
