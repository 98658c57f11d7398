description: >-
  Reach X or Y, and let an observer see which. The worked example of Ho, Littman, MacGlashan,
  Cushman and Austerweil.
features: [X, Y]
weights: [1, 0]
discount: 0.99
wording:
  X: {singular: arrival at X, plural: arrivals at X, more: reach X, less: miss X}
  Y: {singular: arrival at Y, plural: arrivals at Y, more: reach Y, less: miss Y}
grid:
  map:
    - ".X"
    - ".."
    - ".Y"
  legend:
    X: {name: goal X, goal: true, enter: {X: 1}}
    Y: {name: goal Y, goal: true, enter: {Y: 1}}
  agent: [0, 1]
  blocked_moves: unavailable
hypotheses:
  - {name: X, weights: [1, 0], goals: [X]}
  - {name: Y, weights: [0, 1], goals: [Y]}
