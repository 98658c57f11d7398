# The first demonstration of `teachd teach delivery --feature-scaffolding`, beside its counterfactual.
domain: {preset: delivery}
scenario:
  map: ["#...", "#mm.", "G..."]
  agent: [2, 2]
  items: {package: [1, 0]}
routes:
  - label: The robot's route
  - label: What you might expect
    actions: [up, up, left, pickup, down, down, left, dropoff]
note: The robot chose to walk 2 steps further to stay out of 1 patch of mud.
