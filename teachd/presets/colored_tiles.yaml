description: >-
  Walk to the goal across two kinds of tile, each with its own cost.
  From the user study of Lee, Admoni and Simmons.
features: [tile A, tile B, action]
weights: [-6.5, -5.25, -1]
prior: [[0, 0, -1]]
wording:
  tile A: {singular: type A tile, plural: type A tiles, more: "cross {}", less: "stay off {}"}
  tile B: {singular: type B tile, plural: type B tiles, more: "cross {}", less: "stay off {}"}
  action: {singular: step, plural: steps, more: "walk {} further", less: "save {}"}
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
