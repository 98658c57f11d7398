# A learner part of the way through the delivery domain, and a test that half of their belief passes.
domain: {preset: delivery}
belief:
  constraints: [[1, 0, -4], [-1, 0, 1], [0, 1, 2], [0, -1, -4]]
test:
  map: ["#...", "#m..", "G..."]
  agent: [1, 0]
  items: {}
  carrying: [package]
