# A graph with chance: the lift comes at every second call.
domain:
  features: [wait, noise, minute]
  weights: [-2, -3, -1]
  tabular:
    instances:
      - name: day
        terminals: [lab]
        coordinates: {pharmacy: [0, 0], lift: [1, 1], hall: [1, -1], lab: [2, 0]}
        transitions:
          - {state: pharmacy, action: to lift, next_state: lift, features: [0, 0, 1]}
          - {state: pharmacy, action: to hall, next_state: hall, features: [0, 0, 2]}
          - {state: lift, action: call, next_state: lab, features: [0, 0, 1], probability: 0.5}
          - {state: lift, action: call, next_state: lift, features: [1, 0, 0], probability: 0.5}
          - {state: lift, action: ramp, next_state: lab, features: [0, 0, 4]}
          - {state: hall, action: ward, next_state: lab, features: [0, 1, 1]}
          - {state: hall, action: round, next_state: lab, features: [0, 0, 5]}
scenario: {start: pharmacy}
routes: [{}]
