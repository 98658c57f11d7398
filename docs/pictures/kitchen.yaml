# A task that is no map. The robot takes longer, so as not to reach over the lit stove.
domain:
  features: [minute, reach, spill]
  weights: [-1, -4, -2.5]
  wording:
    minute: {more: "take {}", less: "save {}"}
    reach: {singular: reach over the stove, more: "risk {}", less: "avoid {}"}
  tabular:
    instances:
      - name: tea
        terminals: [tea served]
        starts: [at the sink]
        transitions:
          - {state: at the sink, action: fill the kettle, next_state: kettle full, features: [1, 0, 0]}
          - {state: kettle full, action: boil the water, next_state: water hot, features: [3, 0, 0]}
          - {state: water hot, action: take the near cup, next_state: holding a cup, features: [1, 1, 0]}
          - {state: water hot, action: go to the cupboard, next_state: at the cupboard, features: [2, 0, 0]}
          - {state: at the cupboard, action: take a cup, next_state: holding a cup, features: [1, 0, 0]}
          - {state: holding a cup, action: pour slowly, next_state: tea served, features: [2, 0, 0]}
          - {state: holding a cup, action: pour quickly, next_state: tea served, features: [1, 0, 1]}
scenario: {start: at the sink}
routes:
  - label: The robot's route
  - label: What you might expect
    actions: [fill the kettle, boil the water, take the near cup, pour slowly]
note: The robot chose to take 2 more minutes to avoid 1 reach over the stove.
