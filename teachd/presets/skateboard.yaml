description: >-
  Reach the goal on foot, along a path, or on a skateboard, which is not allowed on the path.
  From the user study of Lee, Admoni and Simmons.
features: [board step, path step, plain step]
weights: [-0.175, -0.5125, -1]
prior: [[0, 0, -1]]
wording:
  board step: {singular: move with the board, plural: moves with the board, more: "make {}", less: "save {}"}
  path step: {singular: step on the path, plural: steps on the path, more: "walk {}", less: "save {}"}
  plain step: {singular: step on plain ground, plural: steps on plain ground, more: "walk {}", less: "save {}"}
grid:
  map:
    - ".....G"
    - "......"
    - "......"
    - "pppppp"
  legend:
    G: {name: goal, goal: true}
    p: {name: path, step: {path step: 1}}
  agent: [3, 0]
  step: {plain step: 1}
  handling: {board step: 1}
  items:
    board: {at: [0, 0], carry: true, step: {board step: 1}, forbids: [p]}
  optional:
    - {tile: p, cells: [[0, 3], [1, 3], [2, 3], [3, 3]], together: true}
    - {tile: p, cells: [[2, 3], [3, 3], [4, 3], [5, 3]], together: true}
    - {item: board}
