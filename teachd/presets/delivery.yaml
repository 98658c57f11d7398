description: >-
  Carry the package to the goal and put it down. Mud costs, a spare battery pays.
  From the user study of Lee, Admoni and Simmons.
features: [mud, battery, action]
weights: [-3, 3.5, -1]
prior: [[0, 0, -1]]
wording:
  mud: {singular: patch of mud, plural: patches of mud, more: "cross {}", less: "stay out of {}"}
  battery: {singular: battery, plural: batteries, more: "collect {}", less: "pass up {}"}
  action: {singular: step, plural: steps, more: "walk {} further", less: "save {}"}
grid:
  map:
    - "#.m."
    - "#mmm"
    - "G.m."
  legend:
    G: {name: goal, goal: true}
    m: {name: mud, leave: {mud: 1}}
  agent: [3, 2]
  step: {action: 1}
  items:
    package: {at: [3, 2], deliver: true}
    battery: {at: [3, 0], leave: {battery: 1}}
  optional:
    - {tile: m}
    - {item: battery}
