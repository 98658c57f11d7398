# States with pictures of their own, laid over a backdrop.
domain:
  features: [lane change, close call]
  weights: [-1, -3]
  tabular:
    legend:
      R: {name: the robot, look: vehicle, color: "#3f86d6"}
      c: {name: slow car, look: vehicle}
      "=": {color: "#e4e8ec"}
    instances:
      - name: road
        terminals: [ahead]
        backdrop: ["=====", "====="]
        pictures:
          behind: [".....", "R.c.."]
          close: [".....", ".Rc.."]
          beside: ["..R..", "..c.."]
          ahead: [".....", "..c.R"]
        transitions:
          - {state: behind, action: pull out, next_state: beside, features: [1, 0]}
          - {state: behind, action: close in, next_state: close, features: [0, 1]}
          - {state: close, action: squeeze past, next_state: ahead, features: [0, 0]}
          - {state: beside, action: pull in, next_state: ahead, features: [1, 0]}
scenario: {start: behind}
routes:
  - label: The robot's route
  - label: What you might expect
    actions: [close in, squeeze past]
