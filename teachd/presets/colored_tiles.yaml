description: >-
  Walk to the goal across two kinds of tile, each with its own cost.
  From the user study of Lee, Admoni and Simmons.
features: [tile A, tile B, action]
weights: [-6.5, -5.25, -1]
prior: [[0, 0, -1]]
grid:
  map:
    - "....."
    - ".BBBB"
    - "....B"
    - ".AAA."
    - "...AG"
  legend:
    G: {name: goal, goal: true}
    A: {name: tile A, leave: {tile A: 1}}
    B: {name: tile B, leave: {tile B: 1}}
  agent: [0, 4]
  step: {action: 1}
  optional:
    - {tile: A}
    - {tile: B}
