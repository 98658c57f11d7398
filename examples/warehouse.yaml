description: >-
  A warehouse robot fetches a pallet and puts it down at the dock. It is slower when loaded, keeps off
  the walkway that people use, avoids spills and narrow aisles, and tops up at a charger on its way.
features: [empty move, loaded move, walkway, spill, narrow aisle, charge]
weights: [-1, -1.5, -2.5, -7, -0.75, 3.25]
# Anyone can tell that driving costs.
prior:
  - [-1, 0, 0, 0, 0, 0]
  - [0, -1, 0, 0, 0, 0]
grid:
  map:
    - "...s..."
    - ".#n#n#."
    - ".#n#n#s"
    - "..s...."
    - "Dwwww.."
  legend:
    D: {name: dock, goal: true}
    w: {name: walkway, enter: {walkway: 1}}
    s: {name: spill, enter: {spill: 1}}
    n: {name: narrow aisle, enter: {narrow aisle: 1}}
  agent: [0, 0]
  step: {empty move: 1}
  handling: {loaded move: 1}
  items:
    pallet: {at: [5, 0], deliver: true, step: {loaded move: 1}}
    charger: {at: [6, 4], enter: {charge: 1}}
  optional:
    - {tile: s, together: true}
    - {tile: w, together: true}
    - {item: charger}
