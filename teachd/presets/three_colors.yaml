description: >-
  Reach the goal over orange, purple and cyan tiles, each colour safe (o) or dangerous (x).
  From Experiment 2 of Ho, Littman, MacGlashan, Cushman and Austerweil.
features: [orange, purple, cyan, goal]
weights: [0, -2, 0, 10]
discount: 0.99
wording:
  orange: {singular: orange tile, plural: orange tiles, more: "cross {}", less: "stay off {}"}
  purple: {singular: purple tile, plural: purple tiles, more: "cross {}", less: "stay off {}"}
  cyan: {singular: cyan tile, plural: cyan tiles, more: "cross {}", less: "stay off {}"}
  goal: {singular: arrival at the goal, plural: arrivals at the goal, more: reach the goal, less: miss the goal}
grid:
  map:
    - ".oooo."
    - ".oppp."
    - ".opccG"
    - ".oppc."
    - ".cccc."
  legend:
    o: {name: orange, enter: {orange: 1}}
    p: {name: purple, enter: {purple: 1}}
    c: {name: cyan, enter: {cyan: 1}}
    G: {name: goal, goal: true, enter: {goal: 1}}
  agent: [0, 2]
  blocked_moves: unavailable
hypotheses:
  - {name: ooo, weights: [0, 0, 0, 10]}
  - {name: oox, weights: [0, 0, -2, 10]}
  - {name: oxo, weights: [0, -2, 0, 10]}
  - {name: oxx, weights: [0, -2, -2, 10]}
  - {name: xoo, weights: [-2, 0, 0, 10]}
  - {name: xox, weights: [-2, 0, -2, 10]}
  - {name: xxo, weights: [-2, -2, 0, 10]}
  - {name: xxx, weights: [-2, -2, -2, 10]}
