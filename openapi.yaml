info:
  description: A REST service and library that teaches people how a robot decides
  license: {name: MIT, identifier: MIT}
  title: teachd
  version: 0.2.0
security:
- {}
- apiKey: []
paths:
  /v1/demonstrations/next:
    post:
      operationId: nextDemonstration
      summary: Choose the most informative demonstration
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NextRequest'}
            example:
              domain: {preset: delivery}
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NextDemonstrationJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NextDemonstrationJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/beliefs/update:
    post:
      operationId: updateBelief
      summary: Update a belief with demonstrations, answers and constraints
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/UpdateRequest'}
            example:
              domain: {preset: delivery}
              observations:
              - kind: demonstration
                scenario:
                  map:
                  - '#...'
                  - '#m..'
                  - G...
                  agent: [1, 0]
                  items: {}
                  carrying: [package]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UpdateBeliefJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/UpdateBeliefJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/tests/difficulty:
    post:
      operationId: testDifficulty
      summary: Say how hard tests are for a belief
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DifficultyRequest'}
            example:
              domain: {preset: delivery}
              tests:
              - map:
                - '#...'
                - '#m..'
                - G...
                agent: [1, 0]
                items: {}
                carrying: [package]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestDifficultyJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TestDifficultyJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/tests/select:
    post:
      operationId: selectTests
      summary: Choose unlike tests by difficulty, or tests of one constraint
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SelectRequest'}
            example:
              domain: {preset: delivery}
              count: 1
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SelectTestsJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SelectTestsJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/tests/grade:
    post:
      operationId: gradeAnswers
      summary: Grade a learner's answers
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/GradeRequest'}
            example:
              domain: {preset: delivery}
              answers:
              - scenario:
                  map:
                  - '#...'
                  - '#m..'
                  - G...
                  agent: [1, 0]
                  items: {}
                  carrying: [package]
                actions: [down, down, left, dropoff]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GradeAnswersJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GradeAnswersJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/curricula:
    post:
      operationId: planCurriculum
      summary: Plan a whole series of demonstrations
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CurriculumRequest'}
            example:
              domain: {preset: delivery}
              search: optimal
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlanCurriculumJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlanCurriculumJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/lessons/next:
    post:
      operationId: nextLessonStep
      summary: 'Say what a lesson does next: show, ask, correct or finish'
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/LessonRequest'}
            example:
              domain: {preset: delivery}
              history: []
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NextLessonStepJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NextLessonStepJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/learners/fit:
    post:
      operationId: fitLearner
      summary: Fit the model of a person to a pilot's histories
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/FitRequest'}
            example:
              domain: {preset: delivery}
              histories:
              - - kind: answer
                  scenario:
                    map:
                    - '#...'
                    - '#m..'
                    - G...
                    agent: [1, 0]
                    items: {}
                    carrying: [package]
                  actions: [down, down, left, dropoff]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitLearnerJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitLearnerJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/weights/fit:
    post:
      operationId: fitWeights
      summary: Find the weights behind a robot's routes or policy
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WeightsFitRequest'}
            example:
              domain: {preset: delivery}
              routes:
              - scenario:
                  map:
                  - '#...'
                  - '#m..'
                  - G...
                  agent: [1, 0]
                  items: {}
                  carrying: [package]
                actions: [down, down, left, dropoff]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitWeightsJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/FitWeightsJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/domains/describe:
    post:
      operationId: describeDomain
      summary: Count a domain's parts and say what it can teach
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DescribeRequest'}
            example:
              domain: {preset: delivery}
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DescribeDomainJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DescribeDomainJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/domains/rules:
    post:
      operationId: describeRules
      summary: Write a domain's rules for a learner, without its weights
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DomainRequest'}
            example:
              domain: {preset: delivery}
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DescribeRulesJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DescribeRulesJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/scenarios/design:
    post:
      operationId: designScenario
      summary: Design the plainest map that teaches one constraint
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/DesignRequest'}
            example:
              domain: {preset: delivery}
              constraint: [-1, 0, 2]
              size: [4, 4]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DesignScenarioJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DesignScenarioJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/domains/read:
    post:
      operationId: readDomain
      summary: Read a domain's YAML or JSON for an editor, and change it in place
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ReadRequest'}
            example:
              preset: delivery
              locate: [/domain/weights]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ReadDomainJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ReadDomainJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/scenarios/transitions:
    post:
      operationId: listTransitions
      summary: List every move that can be made in a scenario
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScenarioRequest'}
            example:
              domain: {preset: delivery}
              scenario:
                map:
                - '#...'
                - '#m..'
                - G...
                agent: [1, 0]
                items: {}
                carrying: [package]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ListTransitionsJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ListTransitionsJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/pictures/scenario:
    post:
      operationId: drawScenario
      summary: Draw a scenario, with routes side by side
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ScenarioPictureRequest'}
            example:
              domain: {preset: delivery}
              scenario:
                map:
                - '#...'
                - '#m..'
                - G...
                agent: [1, 0]
                items: {}
                carrying: [package]
              routes:
              - {}
              - actions: [down, down, left]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DrawScenarioJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DrawScenarioJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/pictures/belief:
    post:
      operationId: drawBelief
      summary: Draw a belief, and its overlap with a test
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/BeliefPictureRequest'}
            example:
              domain: {preset: delivery}
              test:
                map:
                - '#...'
                - '#m..'
                - G...
                agent: [1, 0]
                items: {}
                carrying: [package]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DrawBeliefJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DrawBeliefJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/showing/choose:
    post:
      operationId: chooseRoute
      summary: Rank a scenario's routes by how well they show a reward
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ChooseRequest'}
            example:
              domain: {preset: two_goals}
              target: X
              temperature: 0.02
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChooseRouteJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ChooseRouteJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/showing/observe:
    post:
      operationId: observeRoutes
      summary: Read routes as an observer would
      tags: [teaching]
      parameters:
      - {$ref: '#/components/parameters/Prefer'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ObserveRequest'}
            example:
              domain: {preset: two_goals}
              temperature: 0.02
              actions: [up, right]
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ObserveRoutesJob'}
        '202':
          description: The job goes on.
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ObserveRoutesJob'}
          headers:
            Location:
              description: Where to poll.
              schema: {type: string}
            Retry-After:
              description: Seconds until polling is worth while.
              schema: {type: string}
        '400': {$ref: '#/components/responses/Unreadable'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '413': {$ref: '#/components/responses/TooLarge'}
        '422': {$ref: '#/components/responses/Invalid'}
        '429': {$ref: '#/components/responses/TooMany'}
        '500': {$ref: '#/components/responses/Fault'}
        '503': {$ref: '#/components/responses/Unavailable'}
  /v1/jobs/{id}:
    get:
      operationId: getJob
      summary: Read a job, or wait for it
      tags: [jobs]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '404': {$ref: '#/components/responses/NotFound'}
        '503': {$ref: '#/components/responses/Unavailable'}
      parameters:
      - in: path
        name: id
        schema: {type: string}
        example: '00000000000000000000000000000000'
        required: true
      - {$ref: '#/components/parameters/Prefer'}
    delete:
      operationId: cancelJob
      summary: Cancel a job, unless another request shares it
      tags: [jobs]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Job'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '404': {$ref: '#/components/responses/NotFound'}
        '503': {$ref: '#/components/responses/Unavailable'}
      parameters:
      - in: path
        name: id
        schema: {type: string}
        example: '00000000000000000000000000000000'
        required: true
      - in: query
        name: ticket
        schema: {type: string}
        description: From the 202 reply.
  /v1/presets:
    get:
      operationId: listPresets
      summary: List the presets
      tags: [presets]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PresetList'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
  /v1/presets/{name}:
    get:
      operationId: getPreset
      summary: Read a preset's full spec
      tags: [presets]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Domain'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '404': {$ref: '#/components/responses/NotFound'}
      parameters:
      - in: path
        name: name
        schema: {type: string}
        example: colored_tiles
        required: true
  /healthz:
    get:
      operationId: checkHealth
      summary: Check that the process lives
      tags: [health]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
  /readyz:
    get:
      operationId: checkReadiness
      summary: Check Redis and the workers
      tags: [health]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
        '403': {$ref: '#/components/responses/ForbiddenOrigin'}
        '503': {$ref: '#/components/responses/Unavailable'}
openapi: 3.1.0
components:
  schemas:
    Fault:
      type: object
      properties:
        pointer: {type: string, description: A JSON pointer into the request.}
        detail: {type: string}
      required: [detail, pointer]
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause.}
        errors:
          type: array
          description: The bad fields, if any.
          items: {$ref: '#/components/schemas/Fault'}
      required: [detail, errors, status, title, type]
      description: An RFC 9457 problem document.
    FeatureWording:
      type: object
      properties:
        singular: {type: string, minLength: 1, maxLength: 200, description: 'One of it, as in "patch of mud". With a `unit`, what is measured.'}
        plural: {type: string, minLength: 1, maxLength: 200, description: 'As in "patches of mud". Default: the regular plural.'}
        unit: {type: string, minLength: 1, maxLength: 200, description: 'With "m", amounts read "3 m of carpet".'}
        per_count: {type: number, minimum: 0.0, description: Units in a count of 1.}
        more: {type: string, minLength: 1, maxLength: 200, description: 'Getting more of it, after "chose to", with {} for the amount: "cross {}".'}
        less: {type: string, minLength: 1, maxLength: 200, description: 'Getting less of it: "stay out of {}".'}
        when: {type: string, minLength: 1, maxLength: 200, description: 'For the rules, after "Count 1 close call": "when the robot is right behind a car".'}
    Tile:
      type: object
      properties:
        name: {type: string, description: What pictures call the tile.}
        wall: {type: boolean, default: false, description: It cannot be entered.}
        goal: {type: boolean, default: false, description: 'Ends the episode: on entering, or on delivery if an item is to be delivered.'}
        start: {type: boolean, default: false, description: 'The agent''s first cell, in place of `agent`.'}
        enter:
          type: object
          description: Counted on entering the tile. Feature name to amount.
          additionalProperties: {type: number}
        leave:
          type: object
          description: Counted on leaving the tile for another cell. Feature name to amount.
          additionalProperties: {type: number}
        step:
          type: object
          description: Replaces the grid's `step` for moves made from this tile. Feature name to amount.
          additionalProperties: {type: number}
        slip: {type: number, minimum: 0.0, maximum: 1.0, description: Chance that a move goes sideways.}
        zones:
          type: array
          minItems: 0
          maxItems: 16
          description: 'For pictures: the zones that overlap here.'
          items: {type: string}
    Item:
      type: object
      properties:
        at:
          type: array
          minItems: 2
          maxItems: 2
          description: Where the item lies at first.
          items: {type: integer, minimum: 0, maximum: 999}
        carry: {type: boolean, default: false, description: It can be picked up and put down. Otherwise it is used up when it counts.}
        deliver: {type: boolean, default: false, description: The episode ends when it is put down on a goal. Implies `carry`.}
        enter:
          type: object
          description: Counted once, on entering its cell. Feature name to amount.
          additionalProperties: {type: number}
        leave:
          type: object
          description: Counted once, on leaving its cell. Feature name to amount.
          additionalProperties: {type: number}
        step:
          type: object
          description: Replaces `step` for moves made while carrying it. Feature name to amount.
          additionalProperties: {type: number}
        delivered:
          type: object
          description: Counted on putting it down on a goal. Feature name to amount.
          additionalProperties: {type: number}
        forbids:
          type: array
          minItems: 0
          maxItems: 256
          description: Symbols of tiles that its carrier cannot enter.
          items: {type: string}
      required: [at]
    Option:
      type: object
      properties:
        tile: {type: string, description: A symbol that may be there or be floor.}
        cells:
          type: array
          minItems: 1
          maxItems: 2000000
          description: 'Default: where the map shows the symbol.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: integer, minimum: 0, maximum: 999}
        together: {type: boolean, default: false, description: The cells come and go as one group. Otherwise each does by itself.}
        item: {type: string, description: An item that may be there or not.}
    Grid:
      type: object
      properties:
        map:
          description: Rows of symbols, from top to bottom.
          oneOf:
          - type: array
            items: {type: string}
            minItems: 1
            maxItems: 1000
          - {type: string}
        legend:
          type: object
          description: Symbol to tile. `.` is floor and `#` a wall unless given here.
          additionalProperties: {$ref: '#/components/schemas/Tile'}
          default: {}
        agent:
          type: array
          minItems: 2
          maxItems: 2
          description: The first cell, [x, y] from the top left. Without one, any cell is.
          items: {type: integer, minimum: 0, maximum: 999}
        step:
          type: object
          description: Counted for each cell or metre of a move, also one into a wall. Feature name to amount.
          additionalProperties: {type: number}
          default: {}
        handling:
          type: object
          description: 'Counted for every pickup and dropoff. Default: `step`. Feature name to amount.'
          additionalProperties: {type: number}
        exit:
          type: object
          description: Offers the action `exit`, which gives up at once and counts this. Feature name to amount.
          additionalProperties: {type: number}
        items:
          type: object
          description: Name to item.
          additionalProperties: {$ref: '#/components/schemas/Item'}
          default: {}
        optional:
          type: array
          minItems: 0
          maxItems: 64
          description: Their combinations are the instances.
          items: {$ref: '#/components/schemas/Option'}
          default: []
        destinations:
          type: object
          description: Name to cell. Each is the goal of an instance of its own.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: integer, minimum: 0, maximum: 999}
          default: {}
        blocked_moves:
          type: string
          default: stay
          enum: [stay, unavailable]
          description: A move into a wall.
        idle_handling:
          type: string
          default: stay
          enum: [stay, unavailable]
          description: A pickup or dropoff that would do nothing.
        diagonal: {type: boolean, default: false, description: 'Offers four more moves, such as `up-left`. None cuts a wall''s corner.'}
        slip: {type: number, default: 0.0, minimum: 0.0, maximum: 1.0, description: Chance that a move goes sideways.}
        resolution: {type: number, minimum: 0.001, description: 'Metres a cell. With it, `step` counts are for a metre and routes have `poses`.'}
        origin:
          type: array
          minItems: 3
          maxItems: 3
          description: '[x, y, yaw] of the lower left corner, as in ROS.'
          items: {type: number}
          default: [0.0, 0.0, 0.0]
        longest_route: {type: number, minimum: 0.001, description: 'In metres, or else cells. A start whose route is longer is not shown or asked.'}
        vicinity: {type: number, minimum: 0.001, description: 'In metres, or else cells. How far around a destination its instance reaches.'}
      required: [map]
    Transition:
      type: object
      properties:
        state: {type: string}
        action: {type: string}
        next_state: {type: string}
        features:
          type: array
          minItems: 1
          maxItems: 16
          items: {type: number}
        probability: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: One action's probabilities sum to 1.}
      required: [action, features, next_state, state]
    Instance:
      type: object
      properties:
        name: {type: string}
        transitions:
          type: array
          minItems: 1
          maxItems: 1000000
          items: {$ref: '#/components/schemas/Transition'}
        terminals:
          type: array
          minItems: 0
          maxItems: 2000000
          description: States that end the episode.
          items: {type: string}
        starts:
          type: array
          minItems: 1
          maxItems: 2000000
          description: 'Where demonstrations may start. Default: anywhere.'
          items: {type: string}
        coordinates:
          type: object
          description: State to [x, y], for pictures and front-ends.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        backdrop:
          type: array
          minItems: 1
          maxItems: 1000
          description: What never moves, as rows of symbols. `coordinates` are then its cells, as [column, -row].
          items: {type: string}
        pictures:
          type: object
          description: State to rows of the `legend`'s symbols, top to bottom.
          additionalProperties:
            type: array
            minItems: 1
            maxItems: 64
            items: {type: string}
      required: [name, transitions]
    Symbol:
      type: object
      properties:
        name: {type: string, description: What the picture's key calls it. Without a name it is not in the key.}
        look:
          type: string
          default: floor
          enum: [floor, tile, wall, goal, hazard, agent, item, vehicle]
          description: An `item` is a disc that bears the symbol.
        color: {type: string, pattern: '#[0-9a-fA-F]{6}\Z'}
        walls:
          type: array
          minItems: 0
          maxItems: 4
          description: The sides of its cell that have a thin wall.
          items:
            type: string
            enum: [left, right, up, down]
    Tabular:
      type: object
      properties:
        instances:
          type: array
          minItems: 1
          maxItems: 16384
          items: {$ref: '#/components/schemas/Instance'}
        action_names:
          type: object
          description: What people read in place of an action such as `0`.
          additionalProperties: {type: string}
        legend:
          type: object
          description: How the symbols of `backdrop` and `pictures` look. A space or `.` is empty.
          additionalProperties: {$ref: '#/components/schemas/Symbol'}
      required: [instances]
    Scenario:
      type: object
      properties:
        agent:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: integer, minimum: 0, maximum: 999}
        items:
          type: object
          description: Items on the ground, by name.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: integer, minimum: 0, maximum: 999}
        carrying:
          type: array
          minItems: 0
          maxItems: 20
          items: {type: string}
        map:
          description: 'Any layout over the domain''s legend. Default: the domain''s map.'
          oneOf:
          - type: array
            items: {type: string}
            minItems: 1
            maxItems: 1000
          - {type: string}
        pose:
          type: array
          minItems: 2
          maxItems: 2
          description: 'On a grid in metres: [x, y] of the start, in place of `agent`.'
          items: {type: number}
        goal: {type: string, description: 'One of the grid''s `destinations`. Default: the first.'}
        goal_pose:
          type: array
          minItems: 2
          maxItems: 2
          description: 'On a grid in metres: [x, y] of any goal, in place of `goal`.'
          items: {type: number}
        area:
          type: array
          minItems: 4
          maxItems: 4
          description: 'The left, top, right and bottom cell that routes keep within. Default: the whole map.'
          items: {type: integer, minimum: 0, maximum: 999}
        instance: {type: string, description: 'Default: the only instance.'}
        start: {type: string}
      description: 'One instance and one start: `instance` and `start`, or a grid''s `map`, `agent` and items.'
    LoggedRoute:
      type: object
      properties:
        scenario: {$ref: '#/components/schemas/Scenario'}
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
        poses:
          type: array
          minItems: 2
          maxItems: 100000
          description: '[x, y] in metres, at any rate. The last is the goal.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
      description: A `scenario` and `actions` or, on a grid in metres, `poses` alone.
    Policy:
      type: object
      properties:
        scenario: {description: 'Any in the instance. Default: the domain''s own.', $ref: '#/components/schemas/Scenario'}
        actions:
          type: object
          description: State to action.
          additionalProperties: {type: string}
        values:
          type: object
          description: 'A Q-table: state to action to value. The robot takes the first highest on offer.'
          additionalProperties:
            type: object
            additionalProperties: {type: number}
      description: The robot's choices in one instance. States have the names that `scenarios/transitions` lists.
    Observed:
      type: object
      properties:
        routes:
          type: array
          minItems: 0
          maxItems: 20000
          items: {$ref: '#/components/schemas/LoggedRoute'}
        policy:
          type: array
          minItems: 0
          maxItems: 16384
          items: {$ref: '#/components/schemas/Policy'}
      description: What the real robot does. Lessons keep to the starts from which that is a best route.
    Hypothesis:
      type: object
      properties:
        name: {type: string}
        weights:
          type: array
          minItems: 1
          maxItems: 16
          items: {type: number}
        prior: {type: number, minimum: 0.0, description: Its relative weight before any route. Give it for all or for none.}
        goals:
          type: array
          minItems: 0
          maxItems: 2000000
          description: 'Where its planner takes the episode to end: goal symbols or terminals. Default: all.'
          items: {type: string}
      required: [name, weights]
    Domain:
      type: object
      properties:
        preset:
          type: string
          enum: [colored_tiles, delivery, skateboard, three_colors, two_goals]
          description: Beside it, weights, prior, expectations, discount, horizon, aim, wording, observed may override.
        description: {type: string}
        aim: {type: string, minLength: 1, maxLength: 200, description: 'What the robot is to do, for the rules. It must not give the weights away.'}
        features:
          type: array
          minItems: 2
          maxItems: 16
          items: {type: string}
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: The robot's true reward weights.
          items: {type: number}
        discount: {type: number, minimum: 0.0, maximum: 1.0, description: 'Default: the preset''s, else 1.'}
        horizon: {type: integer, minimum: 1, maximum: 100000, description: 'With a discount below 1: the longest demonstration.'}
        prior:
          type: array
          minItems: 0
          maxItems: 10000
          description: What a learner believes before any teaching.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        expectations:
          type: array
          minItems: 1
          maxItems: 16
          description: The weights that people roughly expect before any teaching; 0 for no idea.
          items: {type: number}
        wording:
          type: object
          description: Feature name to the words for it in explanations and rules.
          additionalProperties: {$ref: '#/components/schemas/FeatureWording'}
        grid: {$ref: '#/components/schemas/Grid'}
        tabular: {$ref: '#/components/schemas/Tabular'}
        observed: {$ref: '#/components/schemas/Observed'}
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: What an observer weighs, for the showing calls that name none.
          items: {$ref: '#/components/schemas/Hypothesis'}
        digest: {type: string, description: 'Alone, in place of the domain: a result''s `domain_digest`. If the service no longer has that domain, the 422 has the pointer `/domain/digest`: send the domain again.'}
      description: A preset's name, or features, weights and exactly one of `grid` and `tabular`.
    Belief:
      type: object
      properties:
        constraints:
          type: array
          minItems: 0
          maxItems: 10000
          description: Each list c means c . w >= 0.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        last_shown: {description: 'Among equals, the next demonstration is like it.', $ref: '#/components/schemas/Scenario'}
        fraction: {type: number, description: Its share of the sphere of all weights.}
        fraction_error: {type: number, description: Standard error of `fraction`; 0 when exact.}
        contains_true_weights: {type: boolean}
        centre:
          type: array
          minItems: 1
          maxItems: 16
          description: The mean direction, of length 1.
          items: {type: number}
        outline:
          type: array
          description: 'With three features: the boundary, anticlockwise.'
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        sentences:
          type: array
          description: Each constraint in words.
          items: {type: string}
      required: [constraints]
      description: The weights that a learner still thinks possible. Only `constraints` and `last_shown` are read.
    NextRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: false, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items: {$ref: '#/components/schemas/Scenario'}
      required: [domain]
      additionalProperties: false
    Frame:
      type: object
      properties:
        agent:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: integer, minimum: 0, maximum: 999}
        items:
          type: object
          description: Items on the ground, by name.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: integer, minimum: 0, maximum: 999}
        carrying:
          type: array
          minItems: 0
          maxItems: 20
          items: {type: string}
      description: Where everything stands on a grid. Cells are [x, y] from 0 at the top left.
    Counterfactual:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items: {type: string}
        actions:
          type: array
          items: {type: string}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items: {type: number}
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items: {$ref: '#/components/schemas/Frame'}
        poses:
          type: array
          description: 'On a grid in metres: [x, y] for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        summary: {type: string, description: 'What the route collects, in words.'}
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          items: {type: number}
        sentence: {type: string, description: 'The constraint, in the features'' names.'}
        point: {type: string, description: 'The constraint, in plain words.'}
        explanation: {type: string, description: Why the robot did not take this route.}
        plausible: {type: boolean, description: False if it idles or never ends.}
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: Weights in the belief that prefer this to the robot's route.
          items: {type: number}
        ruled_out: {type: number, description: The share of the belief that the constraint removes.}
        tied: {type: boolean, description: It earns as much as the robot's route does.}
        loop_start: {type: integer, description: 'If the route never ends: it repeats from this index of `states`.'}
      required: [actions, constraint, explanation, feature_counts, plausible, point, ruled_out, sentence, states, summary, tied, weights]
      description: What a learner would have expected, had they not known the constraint.
    Demonstration:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items: {type: string}
        actions:
          type: array
          items: {type: string}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items: {type: number}
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items: {$ref: '#/components/schemas/Frame'}
        poses:
          type: array
          description: 'On a grid in metres: [x, y] for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        summary: {type: string, description: 'What the route collects, in words.'}
        explanation: {type: string, description: Why it took this route and not the first counterfactual.}
        point: {type: string, description: The first counterfactual's `point`.}
        scenario: {$ref: '#/components/schemas/Scenario'}
        constraints:
          type: array
          minItems: 0
          maxItems: 10000
          description: All that it conveys, new or not.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        counterfactuals:
          type: array
          description: One for each new constraint, the most plausible first.
          items: {$ref: '#/components/schemas/Counterfactual'}
      required: [actions, constraints, counterfactuals, explanation, feature_counts, scenario, states, summary]
    TeachingOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: false, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
    Next:
      type: object
      properties:
        done: {type: boolean, description: The model finds nothing more to teach.}
        demonstration: {$ref: '#/components/schemas/Demonstration'}
        information_gain: {type: number, description: 'Bits: log2 of the belief before over after.'}
        belief: {description: After the demonstration., $ref: '#/components/schemas/Belief'}
        masked_features:
          type: array
          items: {type: string}
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: False constraints that the demonstration refutes.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        options: {$ref: '#/components/schemas/TeachingOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [belief, done, dropped, information_gain, masked_features, options]
    NextDemonstrationJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Next'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    Observation:
      type: object
      properties:
        kind:
          type: string
          enum: [demonstration, answer, constraint]
        scenario: {$ref: '#/components/schemas/Scenario'}
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: Required for an answer. For a demonstration the default is the robot's.
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          items: {type: number}
      required: [kind]
      additionalProperties: false
    UpdateRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        observations:
          type: array
          minItems: 0
          maxItems: 20000
          items: {$ref: '#/components/schemas/Observation'}
          default: []
      required: [domain]
      additionalProperties: false
    ModelOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
    Update:
      type: object
      properties:
        belief: {$ref: '#/components/schemas/Belief'}
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: Constraints given up, as they contradict newer ones or the prior.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        slips:
          type: array
          description: The places of the answers that had wasted actions.
          items: {type: integer}
        options: {$ref: '#/components/schemas/ModelOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [belief, dropped, options, slips]
    UpdateBeliefJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Update'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    Learner:
      type: object
      properties:
        goal_worth: {type: number, default: 2.6, minimum: 1.0e-06, maximum: 1000000.0, description: 'What an ending is expected to be worth, in the costs of a typical route.'}
        spread: {type: number, default: 0.5, minimum: 0.0, maximum: 20.0, description: 'How much expectations differ between people: a deviation of logs.'}
        hunch: {type: number, default: 0.5, minimum: 0.0, maximum: 1.0, description: The chance of guessing a sign that the belief leaves open.}
        uptake: {type: number, default: 0.49, minimum: 0.0, maximum: 1.0, description: The share of a demonstration's evidence that is taken in.}
        forgetting: {type: number, default: 0.074, minimum: 0.0, maximum: 1.0, description: The chance that a demonstration pushes out those before it.}
        noise: {type: number, default: 0.24, minimum: 1.0e-06, maximum: 1000000.0, description: 'The difference in reward that is barely told, as a share of a typical route''s.'}
        slip: {type: number, default: 0.006, minimum: 0.0, maximum: 1.0, description: The chance that one action of an answer goes wrong.}
        effort: {type: number, default: 2.2, minimum: 0.0, maximum: 1000000.0, description: The log odds against a route that is longer by one typical route.}
        lure: {type: number, default: 2.7, minimum: 0.0, maximum: 1000000.0, description: 'The log odds for a route that collects a boon, whatever it earns.'}
        imitation: {type: number, default: 0.87, minimum: 0.0, maximum: 1000000.0, description: The log odds for a route that is very like those shown.}
        emphasis:
          type: object
          description: 'By feature: a factor on its expected weight. Other domains'' features are passed over.'
          additionalProperties: {type: number, minimum: 1.0e-06, maximum: 1000000.0}
          default: {}
      description: What people are like. benchmarks/fit_defaults.py finds the defaults.
    DifficultyRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        history:
          type: array
          minItems: 0
          maxItems: 20000
          description: Each demonstration shown and each answer given, in order.
          items: {$ref: '#/components/schemas/Observation'}
          default: []
        learner:
          description: 'What people are like: any of the parameters, or all of them from `learners/fit`.'
          $ref: '#/components/schemas/Learner'
          default:
            goal_worth: 2.6
            spread: 0.5
            hunch: 0.5
            uptake: 0.49
            forgetting: 0.074
            noise: 0.24
            slip: 0.006
            effort: 2.2
            lure: 2.7
            imitation: 0.87
            emphasis: {}
        tests:
          type: array
          minItems: 0
          maxItems: 20000
          items: {$ref: '#/components/schemas/Scenario'}
      required: [domain, tests]
      additionalProperties: false
    WrongAnswer:
      type: object
      properties:
        actions:
          type: array
          items: {type: string}
        states:
          type: array
          description: 'Where chance decides: the states of one such run.'
          items: {type: string}
        chance: {type: number, description: 'Of this route, or one with the same counts.'}
      required: [actions, chance]
    Difficulty:
      type: object
      properties:
        p_person: {type: number, description: The chance that a person with the history is right.}
        likeliest_wrong: {description: Left out where only a slip would make an answer wrong., $ref: '#/components/schemas/WrongAnswer'}
        p_correct: {type: number, description: The share of the belief that yields an optimal answer.}
        p_correct_error: {type: number, description: Its standard error; 0 when exact.}
        difficulty: {type: number, description: 1 - p_correct.}
        overlap: {type: number, description: 'The same weights, as a share of the sphere.'}
        bec_fraction: {type: number, description: The share of the sphere that yields an optimal answer.}
        constraints:
          type: array
          minItems: 0
          maxItems: 10000
          description: The weights behind the robot's own route.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
      required: [bec_fraction, constraints, difficulty, overlap, p_correct, p_correct_error, p_person]
    Difficulties:
      type: object
      properties:
        tests:
          type: array
          items: {$ref: '#/components/schemas/Difficulty'}
        options: {$ref: '#/components/schemas/ModelOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [options, tests]
    TestDifficultyJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Difficulties'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    SelectRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        history:
          type: array
          minItems: 0
          maxItems: 20000
          description: Each demonstration shown and each answer given, in order.
          items: {$ref: '#/components/schemas/Observation'}
          default: []
        learner:
          description: 'What people are like: any of the parameters, or all of them from `learners/fit`.'
          $ref: '#/components/schemas/Learner'
          default:
            goal_worth: 2.6
            spread: 0.5
            hunch: 0.5
            uptake: 0.49
            forgetting: 0.074
            noise: 0.24
            slip: 0.006
            effort: 2.2
            lure: 2.7
            imitation: 0.87
            emphasis: {}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        count: {type: integer, default: 2, minimum: 1, maximum: 100, description: 'Tests for each band, or for the constraint.'}
        bands:
          type: array
          default: [low, medium, high]
          minItems: 1
          maxItems: 3
          items:
            type: string
            enum: [low, medium, high]
        band_by:
          type: string
          default: p_correct
          enum: [p_correct, p_person]
          description: A band's difficulty is 1 less this.
        edges:
          type: array
          default: [0.3333333333333333, 0.6666666666666666]
          minItems: 2
          maxItems: 2
          description: The difficulties at which medium and high begin.
          items: {type: number}
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          description: 'In place of bands: tests that nobody passes without this constraint.'
          items: {type: number}
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: What was shown or asked already.
          items: {$ref: '#/components/schemas/Scenario'}
      required: [domain]
      additionalProperties: false
    SelectedTest:
      type: object
      properties:
        p_person: {type: number, description: The chance that a person with the history is right.}
        likeliest_wrong: {description: Left out where only a slip would make an answer wrong., $ref: '#/components/schemas/WrongAnswer'}
        scenario: {$ref: '#/components/schemas/Scenario'}
        band:
          type: string
          enum: [low, medium, high]
        p_correct: {type: number}
        difficulty: {type: number}
      required: [band, difficulty, p_correct, p_person, scenario]
    Route:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items: {type: string}
        actions:
          type: array
          items: {type: string}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items: {type: number}
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items: {$ref: '#/components/schemas/Frame'}
        poses:
          type: array
          description: 'On a grid in metres: [x, y] for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
      required: [actions, feature_counts, states]
    Band:
      type: object
      properties:
        name:
          type: string
          enum: [low, medium, high]
        lowest: {type: number, description: Difficulty.}
        highest: {type: number}
        available: {type: integer, description: 'Candidates in the band; by `p_person`, of a sample.'}
      required: [available, highest, lowest, name]
    Selection:
      type: object
      properties:
        tests:
          type: array
          items: {$ref: '#/components/schemas/SelectedTest'}
        answer_key:
          type: array
          description: The robot's route for each test.
          items: {$ref: '#/components/schemas/Route'}
        bands:
          type: array
          items: {$ref: '#/components/schemas/Band'}
        notes:
          type: array
          description: Why there are fewer tests than asked for.
          items: {type: string}
        options: {$ref: '#/components/schemas/ModelOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [answer_key, bands, notes, options, tests]
    SelectTestsJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Selection'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    Answer:
      type: object
      properties:
        scenario: {$ref: '#/components/schemas/Scenario'}
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
      required: [actions, scenario]
      additionalProperties: false
    GradeRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        answers:
          type: array
          minItems: 0
          maxItems: 20000
          items: {$ref: '#/components/schemas/Answer'}
      required: [answers, domain]
      additionalProperties: false
    SummarisedRoute:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items: {type: string}
        actions:
          type: array
          items: {type: string}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items: {type: number}
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items: {$ref: '#/components/schemas/Frame'}
        poses:
          type: array
          description: 'On a grid in metres: [x, y] for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        summary: {type: string, description: 'What the route collects, in words.'}
      required: [actions, feature_counts, states, summary]
    AlignedStep:
      type: object
      properties:
        answer: {type: integer}
        optimal: {type: integer}
      required: [answer, optimal]
      description: Indexes into each route's `states`, to be shown at the same moment.
    Grade:
      type: object
      properties:
        status:
          type: string
          enum: [optimal, suboptimal, unfinished, impossible]
        optimal: {type: boolean}
        slips:
          type: array
          description: The indexes of the actions that were wasted.
          items: {type: integer}
        optimal_apart_from_slips: {type: boolean, description: Also true when `optimal` is.}
        regret: {type: number, description: 'Of a finished answer: the reward lost, in the units of `weights`.'}
        normalized_regret: {type: number, description: 'Regret over the two routes'' summed weighted counts: 0 to 1.'}
        missed_constraint:
          type: array
          minItems: 1
          maxItems: 16
          description: 'Of a suboptimal answer: the robot''s counts less the answer''s.'
          items: {type: number}
        impossible_action: {type: integer, description: The index of the first action that cannot be taken.}
        detail: {type: string, description: For the researcher.}
        explanation: {type: string, description: 'For the learner: the verdict, and its reason.'}
        answer: {description: As far as it can be followed., $ref: '#/components/schemas/SummarisedRoute'}
        nearest_optimal: {$ref: '#/components/schemas/SummarisedRoute'}
        alignment:
          type: array
          items: {$ref: '#/components/schemas/AlignedStep'}
      required: [alignment, answer, detail, explanation, nearest_optimal, optimal, optimal_apart_from_slips, slips, status]
    Grades:
      type: object
      properties:
        answers:
          type: array
          items: {$ref: '#/components/schemas/Grade'}
        tolerance: {type: number, description: 'Rewards closer than this, relatively, are equal.'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [answers, tolerance]
    GradeAnswersJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Grades'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    CurriculumRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: false, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items: {$ref: '#/components/schemas/Scenario'}
        budget: {type: integer, minimum: 1, maximum: 200, description: At most this many demonstrations.}
        length: {type: integer, minimum: 1, maximum: 200, description: 'Exactly this many, to match a study''s arms.'}
        search:
          type: string
          default: greedy
          enum: [greedy, optimal]
        search_seconds: {type: number, default: 5.0, minimum: 0.01, maximum: 60.0, description: For `optimal`.}
        counterfactual_scaffolding: {type: boolean, default: true, description: False is the 2021 baseline.}
      required: [domain]
      additionalProperties: false
    CurriculumStep:
      type: object
      properties:
        done: {type: boolean, description: The model finds nothing more to teach.}
        demonstration: {$ref: '#/components/schemas/Demonstration'}
        information_gain: {type: number, description: 'Bits: log2 of the belief before over after.'}
        belief: {description: After the demonstration., $ref: '#/components/schemas/Belief'}
        masked_features:
          type: array
          items: {type: string}
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: False constraints that the demonstration refutes.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        mean_p_correct: {type: number, description: 'Over all candidates, after this step (Eq. 1).'}
      required: [belief, done, dropped, information_gain, masked_features, mean_p_correct]
    Unteachable:
      type: object
      properties:
        direction:
          type: array
          minItems: 1
          maxItems: 16
          description: Moving the weights along it changes no route's rank.
          items: {type: number}
        sentence: {type: string}
      required: [direction, sentence]
    CurriculumOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: false, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        budget: {type: integer, minimum: 1, maximum: 200, description: At most this many demonstrations.}
        length: {type: integer, minimum: 1, maximum: 200, description: 'Exactly this many, to match a study''s arms.'}
        search:
          type: string
          default: greedy
          enum: [greedy, optimal]
        search_seconds: {type: number, default: 5.0, minimum: 0.01, maximum: 60.0, description: For `optimal`.}
        counterfactual_scaffolding: {type: boolean, default: true, description: False is the 2021 baseline.}
    Curriculum:
      type: object
      properties:
        steps:
          type: array
          items: {$ref: '#/components/schemas/CurriculumStep'}
        belief: {$ref: '#/components/schemas/Belief'}
        complete: {type: boolean, description: Nothing is left to teach after the last step.}
        unteachable:
          type: array
          items: {$ref: '#/components/schemas/Unteachable'}
        unsettled:
          type: array
          minItems: 0
          maxItems: 10000
          description: 'With designed scenes: what the domain''s own maps need and these steps leave open.'
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        proved_optimal: {type: boolean, description: 'For `optimal`: no better set exists.'}
        options: {$ref: '#/components/schemas/CurriculumOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [belief, complete, options, steps, unteachable]
    PlanCurriculumJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Curriculum'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    LessonRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        history:
          type: array
          minItems: 0
          maxItems: 20000
          description: Each demonstration shown and each answer given, in order.
          items: {$ref: '#/components/schemas/Observation'}
          default: []
        learner:
          description: 'What people are like: any of the parameters, or all of them from `learners/fit`.'
          $ref: '#/components/schemas/Learner'
          default:
            goal_worth: 2.6
            spread: 0.5
            hunch: 0.5
            uptake: 0.49
            forgetting: 0.074
            noise: 0.24
            slip: 0.006
            effort: 2.2
            lure: 2.7
            imitation: 0.87
            emphasis: {}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: true, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items: {$ref: '#/components/schemas/Scenario'}
        attempts: {type: integer, default: 3, minimum: 1, maximum: 10, description: Wrong answers about one trade-off before it is set aside.}
      required: [domain]
      additionalProperties: false
      description: '`belief` is the learner''s before the lesson, and stays the same in every call.'
    Score:
      type: object
      properties:
        right: {type: integer, description: Answers graded optimal.}
        asked: {type: integer}
      required: [asked, right]
    Effort:
      type: object
      properties:
        watched: {type: integer, description: Actions in the demonstrations.}
        walked: {type: integer, description: Actions in the answers.}
      required: [walked, watched]
    Mastery:
      type: object
      properties:
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          items: {type: number}
        sentence: {type: string, description: The trade-off in words. It gives answers away.}
        topic: {type: string, description: 'What it is about, with no number.'}
        chance: {type: number, description: That the learner has it.}
        taught: {type: boolean, description: It follows from what was shown.}
        confirmed: {type: boolean, description: 'A right answer needed it, and no mistake about it has come since.'}
        misconception: {type: boolean, description: 'Three like mistakes were about it, and no answer has shown them gone.'}
        mastered: {type: boolean}
      required: [chance, confirmed, constraint, mastered, misconception, sentence, taught, topic]
    LessonOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        scenes:
          type: string
          default: family
          enum: [family, designed]
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions: {type: integer, minimum: 1, maximum: 100000, description: Choose no route that is longer.}
        feature_scaffolding: {type: boolean, default: true, description: Teach few features at a time.}
        pace: {type: number, default: 1.0, minimum: 0.0, maximum: 1.0, description: Aim for this share of the best gain.}
        route:
          type: string
          default: plain
          enum: [plain, legible]
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        attempts: {type: integer, default: 3, minimum: 1, maximum: 10, description: Wrong answers about one trade-off before it is set aside.}
    LessonStep:
      type: object
      properties:
        step:
          type: string
          enum: [show, ask, feedback, finished]
        heading: {type: string, description: A line for the learner that opens the step.}
        demonstration: {description: 'For show, and the remedy for feedback.', $ref: '#/components/schemas/Demonstration'}
        point: {type: string, description: 'Beside a demonstration: what it is shown for.'}
        review: {type: boolean, description: 'Beside a demonstration: it goes over old ground.'}
        test: {description: For ask., $ref: '#/components/schemas/Scenario'}
        seen_before: {type: boolean, description: 'For ask: no scenario that the learner has not met tests this.'}
        p_correct: {type: number, description: 'For ask: the chance of someone who took in all that was shown.'}
        p_person: {type: number, description: 'For ask: the chance of this person.'}
        likeliest_wrong: {description: For ask., $ref: '#/components/schemas/WrongAnswer'}
        grade: {description: Whenever the history ends in an answer., $ref: '#/components/schemas/Grade'}
        score: {$ref: '#/components/schemas/Score'}
        effort: {$ref: '#/components/schemas/Effort'}
        slips:
          type: array
          description: The places of the answers that had wasted actions.
          items: {type: integer}
        mastery:
          type: array
          description: The same trade-offs in every step.
          items: {$ref: '#/components/schemas/Mastery'}
        mastered: {type: boolean, description: 'For finished: the learner has every trade-off.'}
        missing:
          type: array
          description: 'For finished: the trade-offs not mastered, in words.'
          items: {type: string}
        outcome: {type: string, description: 'For finished: closing lines for the learner.'}
        belief: {description: 'The ideal learner''s, after the history.', $ref: '#/components/schemas/Belief'}
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: Given up for the last entry of the history.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        masked_features:
          type: array
          description: Features that are still to come.
          items: {type: string}
        progress: {type: number, description: 'From 0 to 1. It never falls, and is 1 only when finished.'}
        unit: {type: integer, description: Units finished so far. Below `units` until finished.}
        units: {type: integer, description: One for each trade-off.}
        options: {$ref: '#/components/schemas/LessonOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [belief, dropped, effort, heading, masked_features, mastery, options, progress, score, slips, step, unit, units]
    NextLessonStepJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/LessonStep'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    FitRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        histories:
          type: array
          minItems: 0
          maxItems: 20000
          description: One for each person.
          items:
            type: array
            minItems: 0
            maxItems: 20000
            items: {$ref: '#/components/schemas/Observation'}
        learner:
          description: 'What people are like: any of the parameters, or all of them from `learners/fit`.'
          $ref: '#/components/schemas/Learner'
          default:
            goal_worth: 2.6
            spread: 0.5
            hunch: 0.5
            uptake: 0.49
            forgetting: 0.074
            noise: 0.24
            slip: 0.006
            effort: 2.2
            lure: 2.7
            imitation: 0.87
            emphasis: {}
      required: [domain, histories]
      additionalProperties: false
    Uncertainty:
      type: object
      properties:
        low: {$ref: '#/components/schemas/Learner'}
        high: {$ref: '#/components/schemas/Learner'}
      required: [high, low]
      description: The ends of each parameter's 90% interval.
    Losses:
      type: object
      properties:
        fitted: {type: number}
        before: {type: number, description: 'With the request''s `learner`, by default the defaults.'}
        constant: {type: number, description: With the share of right answers as the only forecast.}
      required: [before, constant, fitted]
      description: Of right or wrong on these same answers, in nats each. New people will be predicted less well.
    Fitted:
      type: object
      properties:
        learner: {description: Valid as `learner` in any call., $ref: '#/components/schemas/Learner'}
        uncertainty: {$ref: '#/components/schemas/Uncertainty'}
        people: {type: integer}
        answers: {type: integer}
        log_loss: {description: Left out when there is no answer., $ref: '#/components/schemas/Losses'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [answers, learner, people, uncertainty]
    FitLearnerJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Fitted'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    UnweightedDomain:
      type: object
      properties:
        preset:
          type: string
          enum: [colored_tiles, delivery, skateboard, three_colors, two_goals]
          description: Beside it, weights, prior, expectations, discount, horizon, aim, wording, observed may override.
        description: {type: string}
        aim: {type: string, minLength: 1, maxLength: 200, description: 'What the robot is to do, for the rules. It must not give the weights away.'}
        features:
          type: array
          minItems: 2
          maxItems: 16
          items: {type: string}
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: The robot's true reward weights.
          items: {type: number}
        discount: {type: number, minimum: 0.0, maximum: 1.0, description: 'Default: the preset''s, else 1.'}
        horizon: {type: integer, minimum: 1, maximum: 100000, description: 'With a discount below 1: the longest demonstration.'}
        prior:
          type: array
          minItems: 0
          maxItems: 10000
          description: What a learner believes before any teaching.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items: {type: number}
        expectations:
          type: array
          minItems: 1
          maxItems: 16
          description: The weights that people roughly expect before any teaching; 0 for no idea.
          items: {type: number}
        wording:
          type: object
          description: Feature name to the words for it in explanations and rules.
          additionalProperties: {$ref: '#/components/schemas/FeatureWording'}
        grid: {$ref: '#/components/schemas/Grid'}
        tabular: {$ref: '#/components/schemas/Tabular'}
        observed: {$ref: '#/components/schemas/Observed'}
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: What an observer weighs, for the showing calls that name none.
          items: {$ref: '#/components/schemas/Hypothesis'}
        digest: {type: string, description: 'Alone, in place of the domain: a result''s `domain_digest`. If the service no longer has that domain, the 422 has the pointer `/domain/digest`: send the domain again.'}
      additionalProperties: false
      description: A domain that needs no `weights`. Any that it has are not used.
    WeightsFitRequest:
      type: object
      properties:
        routes:
          type: array
          minItems: 0
          maxItems: 20000
          items: {$ref: '#/components/schemas/LoggedRoute'}
        policy:
          type: array
          minItems: 0
          maxItems: 16384
          items: {$ref: '#/components/schemas/Policy'}
        domain: {$ref: '#/components/schemas/UnweightedDomain'}
      required: [domain]
      additionalProperties: false
      description: A domain, and the robot's `routes`, its `policy` or both.
    TradeOff:
      type: object
      properties:
        feature: {type: string}
        weight: {type: number}
        low: {type: number, description: Absent if nothing sets a lower bound.}
        high: {type: number, description: Absent if nothing sets an upper bound.}
        from_values: {type: boolean, description: A Q-table's values settle the weight.}
        sentence: {type: string}
      required: [feature, from_values, sentence, weight]
      description: The weights for one feature that explain as much as the fitted one. The unit's weight stays fixed.
    UnexplainedRoute:
      type: object
      properties:
        route: {type: integer, description: Its index in `routes`.}
        step: {type: integer, description: The index of its first action that is not a best one.}
        state: {type: string, description: Where it took that action.}
        pose:
          type: array
          minItems: 2
          maxItems: 2
          description: The same, on a grid in metres.
          items: {type: number}
        loss: {type: number, description: 'The reward lost, over all that the route pays and earns: 0 to 1.'}
      required: [loss, route, state, step]
    WeightsFit:
      type: object
      properties:
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: Scaled so that the weight of `unit` is 1 or -1.
          items: {type: number}
        agreement: {type: number, description: 'The share of the routes that are optimal; with none, `choice_agreement`.'}
        choice_agreement: {type: number, description: The share of the single choices that are optimal.}
        explained: {type: boolean, description: 'False: no linear reward explains the robot, so do not teach these weights.'}
        summary: {type: string, description: The verdict in words.}
        unit: {type: string, description: The feature that the others are weighed against.}
        trade_offs:
          type: array
          description: Empty unless `explained`.
          items: {$ref: '#/components/schemas/TradeOff'}
        open:
          type: array
          description: The features whose range lacks a bound, and the unit if its sign may differ.
          items: {type: string}
        states_left_out: {type: integer, description: A policy's states from which it never arrives.}
        unexplained:
          type: array
          items: {$ref: '#/components/schemas/UnexplainedRoute'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [agreement, choice_agreement, explained, open, states_left_out, summary, trade_offs, unexplained, unit, weights]
    FitWeightsJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/WeightsFit'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    DescribeRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
      required: [domain]
      additionalProperties: false
    Description:
      type: object
      properties:
        features:
          type: array
          items: {type: string}
        instances: {type: integer}
        states: {type: integer}
        candidates: {type: integer, description: Starts from which the robot can demonstrate.}
        limit: {description: What showing everything leaves., $ref: '#/components/schemas/Belief'}
        masking_order:
          type: array
          items: {type: string}
        unteachable:
          type: array
          items: {$ref: '#/components/schemas/Unteachable'}
        options: {$ref: '#/components/schemas/ModelOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [candidates, features, instances, limit, masking_order, options, states, unteachable]
    DescribeDomainJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Description'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    DomainRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
      required: [domain]
      additionalProperties: false
    FeatureNames:
      type: object
      properties:
        name: {type: string}
        singular: {type: string}
        plural: {type: string}
      required: [name, plural, singular]
    ActionWords:
      type: object
      properties:
        name: {type: string}
        label: {type: string, description: For a button.}
        idle: {type: string, description: 'Why it did nothing, wherever it does nothing or is not on offer.'}
      required: [idle, label, name]
    Rules:
      type: object
      properties:
        intro: {type: string, description: 'What the robot does, and what the learner is to work out.'}
        aim: {type: string}
        rules:
          type: array
          description: Moves, items, chance and giving up.
          items: {type: string}
        counts:
          type: array
          description: 'For each feature: what counts, and when.'
          items: {type: string}
        known:
          type: array
          description: The domain's `prior`.
          items: {type: string}
        features:
          type: array
          items: {$ref: '#/components/schemas/FeatureNames'}
        actions:
          type: array
          items: {$ref: '#/components/schemas/ActionWords'}
        idle: {type: string, description: Why an action that is not listed did nothing.}
        scenario: {description: To draw beside the rules and to practise in., $ref: '#/components/schemas/Scenario'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [actions, aim, counts, features, idle, intro, known, rules, scenario]
      description: Nothing here depends on the weights, so all of it may be shown to a participant.
    DescribeRulesJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Rules'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    DesignRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          description: 'What to teach: a list c means c . w >= 0.'
          items: {type: number}
        size:
          type: array
          default: [12, 8]
          minItems: 2
          maxItems: 2
          description: The most columns and rows that the map may have.
          items: {type: integer, minimum: 1, maximum: 1000}
      required: [constraint, domain]
      additionalProperties: false
    Design:
      type: object
      properties:
        demonstration: {description: Its counterfactual is the constraint's., $ref: '#/components/schemas/Demonstration'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [demonstration]
    DesignScenarioJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Design'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    ReadRequest:
      type: object
      properties:
        text: {type: string, description: 'A domain, or a request that has one, in YAML or JSON.'}
        preset:
          type: string
          enum: [colored_tiles, delivery, skateboard, three_colors, two_goals]
          description: 'In place of `text`: this preset''s own.'
        change_to:
          type: object
          description: What the text's domain is to become. Comments and layout are kept.
          additionalProperties: {}
        locate:
          type: array
          minItems: 0
          maxItems: 100
          description: Pointers, such as /domain/weights, whose lines are wanted.
          items: {type: string}
      additionalProperties: false
    Draft:
      type: object
      properties:
        text: {type: string, description: After any change.}
        domain:
          type: object
          description: As written. It is checked by the calls that take it.
          additionalProperties: {}
        lines:
          type: array
          description: 'From 1: one for each of `locate`.'
          items: {type: integer}
      required: [domain, lines, text]
    ReadDomainJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Draft'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    ScenarioRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        scenario: {$ref: '#/components/schemas/Scenario'}
      required: [domain, scenario]
      additionalProperties: false
    TableState:
      type: object
      properties:
        name: {type: string}
        terminal: {type: boolean}
        frame: {$ref: '#/components/schemas/Frame'}
        pose:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: number}
        coordinates:
          type: array
          minItems: 2
          maxItems: 2
          items: {type: number}
      required: [name, terminal]
    TableRow:
      type: object
      properties:
        state: {type: string}
        action: {type: string}
        next_state: {type: string}
        probability: {type: number}
        features:
          type: array
          minItems: 1
          maxItems: 16
          description: The action's expected counts.
          items: {type: number}
        summary: {type: string, description: 'In a table, those counts in the domain''s words.'}
      required: [action, features, next_state, probability, state]
    TransitionTable:
      type: object
      properties:
        scenario: {$ref: '#/components/schemas/Scenario'}
        start: {type: string}
        discount: {type: number}
        horizon: {type: integer, description: If the domain has one.}
        states:
          type: array
          items: {$ref: '#/components/schemas/TableState'}
        transitions:
          type: array
          items: {$ref: '#/components/schemas/TableRow'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [discount, scenario, start, states, transitions]
      description: Every move that can be made in a scenario. It holds no weights and no answer.
    ListTransitionsJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/TransitionTable'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    DrawnRoute:
      type: object
      properties:
        label: {type: string, description: The panel's heading.}
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: 'Default: the robot''s own.'
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
        loop_start: {type: integer, minimum: 0, maximum: 100000, description: 'As a counterfactual has it, if it never ends.'}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: 'For the caption: expected and discounted, as a demonstration or a grade has them.'
          items: {type: number}
      additionalProperties: false
    ScenarioPictureRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        scenario: {$ref: '#/components/schemas/Scenario'}
        routes:
          type: array
          minItems: 0
          maxItems: 8
          description: 'One panel each: the first solid, the others dashed. With none, the bare scene.'
          items: {$ref: '#/components/schemas/DrawnRoute'}
          default: []
        note:
          type: string
          default: ''
          description: Written below the panels.
        columns: {type: integer, default: 2, minimum: 1, maximum: 8, description: Panels in a row.}
        width: {type: integer, minimum: 280, maximum: 10000, description: 'Pixels to fit, by wrapping panels and not by shrinking text.'}
        crop: {type: boolean, default: true, description: 'Of a large map, show only the part that matters.'}
        view:
          type: string
          enum: [steps, graph]
          description: 'For a table. Default: its map if it has one, else steps.'
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: 'For a grid: mark what each tile and item is worth under these.'
          items: {type: number}
      required: [domain, scenario]
      additionalProperties: false
    Picture:
      type: object
      properties:
        svg: {type: string, description: 'A whole SVG document, with no script, style or link.'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [svg]
    DrawScenarioJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Picture'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    BeliefPictureRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        counterfactuals:
          type: string
          enum: [exact, sampled, one_step, sampled_and_one_step]
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples: {type: integer, default: 8, minimum: 1, maximum: 1024, description: Learners drawn by the sampled models.}
        seed: {type: integer, default: 0, minimum: 0, maximum: 9007199254740991, description: Fixes every random choice.}
        belief: {description: 'Default: the domain''s prior, else the whole sphere.', $ref: '#/components/schemas/Belief'}
        test: {description: Also draw the weights behind the robot's route here., $ref: '#/components/schemas/Scenario'}
        true_weights: {type: boolean, default: true, description: Mark the true weights.}
        columns: {type: integer, default: 2, minimum: 1, maximum: 8, description: Panels in a row.}
        width: {type: integer, minimum: 280, maximum: 10000, description: 'Pixels to fit, by wrapping panels and not by shrinking text.'}
      required: [domain]
      additionalProperties: false
    DrawBeliefJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/Picture'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    ChooseRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        temperature: {type: number, default: 0.1, minimum: 0.0, description: 'Of the softmax planner, in units of reward.'}
        epsilon: {type: number, minimum: 0.0, maximum: 1.0, description: 'In place of `temperature`: an epsilon-greedy planner.'}
        alpha: {type: number, default: 1.0, minimum: 0.0, description: How strongly showing prefers clear routes.}
        max_length: {type: integer, minimum: 1, maximum: 1000, description: 'Default: the longest of the hypotheses'' own best routes.'}
        min_probability: {type: number, default: 0.0, minimum: 0.0, maximum: 1.0, description: A route counts if some hypothesis gives it more than this.}
        scenario:
          description: 'Default: a grid''s own.'
          $ref: '#/components/schemas/Scenario'
          default: {}
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: 'Default: the domain''s.'
          items: {$ref: '#/components/schemas/Hypothesis'}
        count: {type: integer, default: 10, minimum: 1, maximum: 20000, description: How many of the best routes to list.}
        target: {type: string, description: 'The hypothesis to show. Default: the first with the domain''s weights.'}
      required: [domain]
      additionalProperties: false
    Trajectory:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items: {type: string}
        actions:
          type: array
          items: {type: string}
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items: {type: number}
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items: {$ref: '#/components/schemas/Frame'}
        poses:
          type: array
          description: 'On a grid in metres: [x, y] for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items: {type: number}
        p_doing: {type: number, description: That a plain planner with the target's reward takes it.}
        p_observing: {type: number, description: An observer's posterior for the target (Eq. 3).}
        p_showing: {type: number, description: That a demonstrator of the target takes it (Eq. 6).}
        posterior:
          type: array
          description: The observer's posterior for every hypothesis.
          items: {type: number}
        reward: {type: number, description: 'Discounted, under the target''s weights.'}
        reward_given_up: {type: number, description: 'The best expected reward, less this route''s.'}
        loop_start: {type: integer, description: 'If the plain route never ends: where in `states` it repeats.'}
      required: [actions, feature_counts, p_doing, p_observing, p_showing, posterior, reward, reward_given_up, states]
    ChoiceOptions:
      type: object
      properties:
        temperature: {type: number, default: 0.1, minimum: 0.0, description: 'Of the softmax planner, in units of reward.'}
        epsilon: {type: number, minimum: 0.0, maximum: 1.0, description: 'In place of `temperature`: an epsilon-greedy planner.'}
        alpha: {type: number, default: 1.0, minimum: 0.0, description: How strongly showing prefers clear routes.}
        max_length: {type: integer, minimum: 1, maximum: 1000, description: 'Default: the longest of the hypotheses'' own best routes.'}
        min_probability: {type: number, default: 0.0, minimum: 0.0, maximum: 1.0, description: A route counts if some hypothesis gives it more than this.}
        count: {type: integer, default: 10, minimum: 1, maximum: 20000, description: How many of the best routes to list.}
    ChosenRoutes:
      type: object
      properties:
        scenario: {$ref: '#/components/schemas/Scenario'}
        hypotheses:
          type: array
          description: The order of every list over hypotheses.
          items: {type: string}
        target: {type: string}
        considered: {type: integer, description: The routes that showing chooses among.}
        trajectories:
          type: array
          description: Best first.
          items: {$ref: '#/components/schemas/Trajectory'}
        plain: {description: What a planner that only does takes., $ref: '#/components/schemas/Trajectory'}
        options: {$ref: '#/components/schemas/ChoiceOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [considered, hypotheses, options, plain, scenario, target, trajectories]
    ChooseRouteJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/ChosenRoutes'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    SeenRoute:
      type: object
      properties:
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
      required: [actions]
      additionalProperties: false
    ObserveRequest:
      type: object
      properties:
        domain: {$ref: '#/components/schemas/Domain'}
        temperature: {type: number, default: 0.1, minimum: 0.0, description: 'Of the softmax planner, in units of reward.'}
        epsilon: {type: number, minimum: 0.0, maximum: 1.0, description: 'In place of `temperature`: an epsilon-greedy planner.'}
        alpha: {type: number, minimum: 0.0, description: How strongly showing prefers clear routes.}
        max_length: {type: integer, minimum: 1, maximum: 1000, description: 'Default: the longest of the hypotheses'' own best routes.'}
        min_probability: {type: number, minimum: 0.0, maximum: 1.0, description: A route counts if some hypothesis gives it more than this.}
        scenario:
          description: 'Default: a grid''s own.'
          $ref: '#/components/schemas/Scenario'
          default: {}
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: 'Default: the domain''s.'
          items: {$ref: '#/components/schemas/Hypothesis'}
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: One route, finished or not.
          items: {type: string}
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items: {type: string}
        routes:
          type: array
          minItems: 1
          maxItems: 20000
          description: In place of `actions`.
          items: {$ref: '#/components/schemas/SeenRoute'}
      required: [domain]
      additionalProperties: false
      description: Any of `alpha`, `max_length` and `min_probability` adds the showing model to the result.
    Reading:
      type: object
      properties:
        finished: {type: boolean}
        posterior:
          type:
          - array
          - 'null'
          description: Of an observer who takes the route for doing.
          items: {type: number}
        posterior_by_step:
          type: array
          description: The prior, then the posterior after each action.
          items:
            type:
            - array
            - 'null'
            items: {type: number}
        log_p_doing:
          type: array
          description: That doing begins with this route. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
        aware_posterior:
          type:
          - array
          - 'null'
          description: Of an observer who knows that they are being shown.
          items: {type: number}
        aware_posterior_by_step:
          type: array
          description: The prior, then the aware posterior after each action.
          items:
            type:
            - array
            - 'null'
            items: {type: number}
        log_p_showing:
          type: array
          description: That showing begins with this route. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
        log_p_showing_stepwise:
          type: array
          description: The same with showing as a choice in each state. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
      description: A posterior is null where no hypothesis explains the route.
    ShowingOptions:
      type: object
      properties:
        temperature: {type: number, default: 0.1, minimum: 0.0, description: 'Of the softmax planner, in units of reward.'}
        epsilon: {type: number, minimum: 0.0, maximum: 1.0, description: 'In place of `temperature`: an epsilon-greedy planner.'}
        alpha: {type: number, default: 1.0, minimum: 0.0, description: How strongly showing prefers clear routes.}
        max_length: {type: integer, minimum: 1, maximum: 1000, description: 'Default: the longest of the hypotheses'' own best routes.'}
        min_probability: {type: number, default: 0.0, minimum: 0.0, maximum: 1.0, description: A route counts if some hypothesis gives it more than this.}
    ObservedRoutes:
      type: object
      properties:
        scenario: {$ref: '#/components/schemas/Scenario'}
        hypotheses:
          type: array
          description: The order of every list over hypotheses.
          items: {type: string}
        finished: {type: boolean}
        posterior:
          type:
          - array
          - 'null'
          description: Of an observer who takes the route for doing.
          items: {type: number}
        posterior_by_step:
          type: array
          description: The prior, then the posterior after each action.
          items:
            type:
            - array
            - 'null'
            items: {type: number}
        log_p_doing:
          type: array
          description: That doing begins with this route. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
        aware_posterior:
          type:
          - array
          - 'null'
          description: Of an observer who knows that they are being shown.
          items: {type: number}
        aware_posterior_by_step:
          type: array
          description: The prior, then the aware posterior after each action.
          items:
            type:
            - array
            - 'null'
            items: {type: number}
        log_p_showing:
          type: array
          description: That showing begins with this route. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
        log_p_showing_stepwise:
          type: array
          description: The same with showing as a choice in each state. Natural logs; null is zero.
          items:
            type:
            - number
            - 'null'
        routes:
          type: array
          items: {$ref: '#/components/schemas/Reading'}
        considered: {type: integer, description: The routes that showing chooses among.}
        options: {$ref: '#/components/schemas/ShowingOptions'}
        domain_digest: {type: string, description: A later request may send this as `domain.digest`.}
      required: [hypotheses, options, scenario]
      description: For `actions` the reading's fields stand here; for `routes` there is one reading for each.
    ObserveRoutesJob:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result: {$ref: '#/components/schemas/ObservedRoutes'}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
    Job:
      type: object
      properties:
        id: {type: string, description: The same for the same request.}
        status:
          type: string
          enum: [queued, running, succeeded, failed, canceled]
        progress: {type: number, description: The share of the current stage that is done.}
        ticket: {type: string, description: 'With a 202: cancels this request, though others share the job.'}
        result:
          type: object
          description: The result of the operation that made the job.
          additionalProperties: {}
        error: {$ref: '#/components/schemas/Problem'}
      required: [id, progress, status]
      description: A job. It has a `result` once it has succeeded, and an `error` once it has failed.
    PresetSummary:
      type: object
      properties:
        name: {type: string}
        description: {type: string}
      required: [description, name]
    PresetList:
      type: object
      properties:
        presets:
          type: array
          items: {$ref: '#/components/schemas/PresetSummary'}
      required: [presets]
    Health:
      type: object
      properties:
        status: {type: string}
      required: [status]
  responses:
    Unreadable:
      description: The body is not JSON.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Unauthorized:
      description: The service has API keys, and none of them was sent.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    ForbiddenOrigin:
      description: The calling page's origin, or the host name, is not listed.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    NotFound:
      description: There is no such thing. For a job, send the request again.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooLarge:
      description: The body is over the size limit.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Invalid:
      description: A field is wrong, or the work passes a limit.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    TooMany:
      description: The rate limit is passed, or the queue is full. Try again after `Retry-After`.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Fault:
      description: A fault in the service.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Unavailable:
      description: The service cannot take work now. Try again after `Retry-After`.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  parameters:
    Prefer:
      description: '`wait=N` waits up to N seconds (at most 60) for the job to end, and `respond-async` not at all. Without it a POST waits 30 s and a GET does not wait.'
      schema: {type: string}
      name: Prefer
      in: header
  securitySchemes:
    apiKey: {type: http, scheme: bearer}
