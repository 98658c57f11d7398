info:
  description: A REST service that teaches people how a robot decides
  license:
    name: MIT
    identifier: MIT
  title: teachd
  version: 0.1.0
security:
- {}
- apiKey: []
paths:
  /v1/demonstrations/next:
    post:
      operationId: nextDemonstration
      summary: Choose the most informative demonstration
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NextRequest'
            example:
              domain:
                preset: delivery
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextDemonstrationJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextDemonstrationJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/beliefs/update:
    post:
      operationId: updateBelief
      summary: Update a belief with demonstrations, answers and constraints
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UpdateRequest'
            example:
              domain:
                preset: delivery
              observations:
              - kind: demonstration
                scenario:
                  map:
                  - '#...'
                  - '#m..'
                  - G...
                  agent:
                  - 1
                  - 0
                  items: {}
                  carrying:
                  - package
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UpdateBeliefJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UpdateBeliefJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/tests/difficulty:
    post:
      operationId: testDifficulty
      summary: Say how hard tests are for a belief
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DifficultyRequest'
            example:
              domain:
                preset: delivery
              tests:
              - map:
                - '#...'
                - '#m..'
                - G...
                agent:
                - 1
                - 0
                items: {}
                carrying:
                - package
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestDifficultyJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TestDifficultyJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/tests/select:
    post:
      operationId: selectTests
      summary: Choose unlike tests by difficulty, or tests of one constraint
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SelectRequest'
            example:
              domain:
                preset: delivery
              count: 1
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SelectTestsJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SelectTestsJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/tests/grade:
    post:
      operationId: gradeAnswers
      summary: Grade a learner's answers
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GradeRequest'
            example:
              domain:
                preset: delivery
              answers:
              - scenario:
                  map:
                  - '#...'
                  - '#m..'
                  - G...
                  agent:
                  - 1
                  - 0
                  items: {}
                  carrying:
                  - package
                actions:
                - down
                - down
                - left
                - dropoff
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeAnswersJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GradeAnswersJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/curricula:
    post:
      operationId: planCurriculum
      summary: Plan a whole series of demonstrations
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CurriculumRequest'
            example:
              domain:
                preset: delivery
              search: optimal
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanCurriculumJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanCurriculumJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/lessons/next:
    post:
      operationId: nextLessonStep
      summary: 'Say what a lesson does next: show, ask, correct or finish'
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LessonRequest'
            example:
              domain:
                preset: delivery
              history: []
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextLessonStepJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NextLessonStepJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/domains/describe:
    post:
      operationId: describeDomain
      summary: Count a domain's parts and say what it can teach
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DescribeRequest'
            example:
              domain:
                preset: delivery
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DescribeDomainJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DescribeDomainJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/scenarios/transitions:
    post:
      operationId: listTransitions
      summary: List every move that can be made in a scenario
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScenarioRequest'
            example:
              domain:
                preset: delivery
              scenario:
                map:
                - '#...'
                - '#m..'
                - G...
                agent:
                - 1
                - 0
                items: {}
                carrying:
                - package
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListTransitionsJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListTransitionsJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/pictures/scenario:
    post:
      operationId: drawScenario
      summary: Draw a scenario, with routes side by side
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScenarioPictureRequest'
            example:
              domain:
                preset: delivery
              scenario:
                map:
                - '#...'
                - '#m..'
                - G...
                agent:
                - 1
                - 0
                items: {}
                carrying:
                - package
              routes:
              - {}
              - actions:
                - down
                - down
                - left
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrawScenarioJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrawScenarioJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/pictures/belief:
    post:
      operationId: drawBelief
      summary: Draw a belief, and its overlap with a test
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BeliefPictureRequest'
            example:
              domain:
                preset: delivery
              test:
                map:
                - '#...'
                - '#m..'
                - G...
                agent:
                - 1
                - 0
                items: {}
                carrying:
                - package
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrawBeliefJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrawBeliefJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/showing/choose:
    post:
      operationId: chooseRoute
      summary: Rank a scenario's routes by how well they show a reward
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChooseRequest'
            example:
              domain:
                preset: two_goals
              target: X
              temperature: 0.02
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChooseRouteJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChooseRouteJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/showing/observe:
    post:
      operationId: observeRoutes
      summary: Read routes as an observer would
      tags:
      - teaching
      parameters:
      - $ref: '#/components/parameters/Prefer'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ObserveRequest'
            example:
              domain:
                preset: two_goals
              temperature: 0.02
              actions:
              - up
              - right
      responses:
        '200':
          description: The job has ended.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ObserveRoutesJob'
        '202':
          description: The job goes on.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ObserveRoutesJob'
          headers:
            Location:
              description: Where to poll.
              schema:
                type: string
            Retry-After:
              description: Seconds until polling is worth while.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooMany'
        '500':
          $ref: '#/components/responses/Fault'
        '503':
          $ref: '#/components/responses/Unavailable'
  /v1/jobs/{id}:
    get:
      operationId: getJob
      summary: Read a job, or wait for it
      tags:
      - jobs
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/Unavailable'
      parameters:
      - in: path
        name: id
        schema:
          type: string
        example: '00000000000000000000000000000000'
        required: true
      - $ref: '#/components/parameters/Prefer'
    delete:
      operationId: cancelJob
      summary: Cancel a job, unless another request shares it
      tags:
      - jobs
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '503':
          $ref: '#/components/responses/Unavailable'
      parameters:
      - in: path
        name: id
        schema:
          type: string
        example: '00000000000000000000000000000000'
        required: true
      - in: query
        name: ticket
        schema:
          type: string
        description: From the 202 reply.
  /v1/presets:
    get:
      operationId: listPresets
      summary: List the presets
      tags:
      - presets
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PresetList'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
  /v1/presets/{name}:
    get:
      operationId: getPreset
      summary: Read a preset's full spec
      tags:
      - presets
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Domain'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
      parameters:
      - in: path
        name: name
        schema:
          type: string
        example: colored_tiles
        required: true
  /healthz:
    get:
      operationId: checkHealth
      summary: Check that the process lives
      tags:
      - health
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
  /readyz:
    get:
      operationId: checkReadiness
      summary: Check Redis and the workers
      tags:
      - health
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '503':
          $ref: '#/components/responses/Unavailable'
openapi: 3.1.0
components:
  schemas:
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON pointer into the request.
        detail:
          type: string
      required:
      - detail
      - pointer
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: The cause.
        errors:
          type: array
          description: The bad fields, if any.
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - detail
      - errors
      - status
      - title
      - type
      additionalProperties: false
      description: An RFC 9457 problem document.
    Tile:
      type: object
      properties:
        name:
          type: string
          description: What pictures call the tile.
        wall:
          type: boolean
        goal:
          type: boolean
          description: 'Ends the episode: on entering, or on delivery if an item is to be delivered.'
        start:
          type: boolean
          description: The agent's first cell, in place of `agent`.
        enter:
          type: object
          description: Counted on entering the tile. Feature name to amount.
          additionalProperties:
            type: number
        leave:
          type: object
          description: Counted on leaving the tile for another cell. Feature name to amount.
          additionalProperties:
            type: number
        step:
          type: object
          description: Replaces the grid's `step` for moves made from this tile. Feature name to amount.
          additionalProperties:
            type: number
        slip:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Chance that a move goes sideways.
      additionalProperties: false
    Item:
      type: object
      properties:
        at:
          type: array
          minItems: 2
          maxItems: 2
          description: Where the item lies at first.
          items:
            type: integer
            minimum: 0
            maximum: 999
        carry:
          type: boolean
          description: It can be picked up and put down. Otherwise it is used up when it counts.
        deliver:
          type: boolean
          description: The episode ends when it is put down on a goal. Implies `carry`.
        enter:
          type: object
          description: Counted once, on entering its cell. Feature name to amount.
          additionalProperties:
            type: number
        leave:
          type: object
          description: Counted once, on leaving its cell. Feature name to amount.
          additionalProperties:
            type: number
        step:
          type: object
          description: Replaces `step` for moves made while carrying it. Feature name to amount.
          additionalProperties:
            type: number
        forbids:
          type: array
          minItems: 0
          maxItems: 256
          description: Symbols of tiles that its carrier cannot enter.
          items:
            type: string
      required:
      - at
      additionalProperties: false
    Option:
      type: object
      properties:
        tile:
          type: string
          description: A symbol that may be there or be floor.
        cells:
          type: array
          minItems: 1
          maxItems: 2000000
          description: 'Default: where the map shows the symbol.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 999
        together:
          type: boolean
          description: The cells come and go as one group. Otherwise each does by itself.
        item:
          type: string
          description: An item that may be there or not.
      additionalProperties: false
    Grid:
      type: object
      properties:
        map:
          type: array
          minItems: 1
          maxItems: 1000
          description: Rows of symbols, from top to bottom.
          items:
            type: string
        legend:
          type: object
          description: Symbol to tile. `.` is floor and `#` a wall unless given here.
          additionalProperties:
            $ref: '#/components/schemas/Tile'
        agent:
          type: array
          minItems: 2
          maxItems: 2
          description: The first cell, [x, y] from the top left. Without one, any cell is.
          items:
            type: integer
            minimum: 0
            maximum: 999
        step:
          type: object
          description: Counted for every move, also one into a wall. Feature name to amount.
          additionalProperties:
            type: number
        handling:
          type: object
          description: 'Counted for every pickup and dropoff. Default: `step`. Feature name to amount.'
          additionalProperties:
            type: number
        items:
          type: object
          description: Name to item.
          additionalProperties:
            $ref: '#/components/schemas/Item'
        optional:
          type: array
          minItems: 0
          maxItems: 64
          description: Their combinations are the instances.
          items:
            $ref: '#/components/schemas/Option'
        blocked_moves:
          type: string
          enum:
          - stay
          - unavailable
          description: 'A move into a wall. Default: `stay`.'
        slip:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Chance that a move goes sideways.
      required:
      - map
      additionalProperties: false
    Transition:
      type: object
      properties:
        state:
          type: string
        action:
          type: string
        next_state:
          type: string
        features:
          type: array
          minItems: 1
          maxItems: 16
          items:
            type: number
        probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Default 1. One action's sum to 1.
      required:
      - action
      - features
      - next_state
      - state
      additionalProperties: false
    Instance:
      type: object
      properties:
        name:
          type: string
        transitions:
          type: array
          minItems: 1
          maxItems: 1000000
          items:
            $ref: '#/components/schemas/Transition'
        terminals:
          type: array
          minItems: 0
          maxItems: 2000000
          description: States that end the episode.
          items:
            type: string
        starts:
          type: array
          minItems: 1
          maxItems: 2000000
          description: 'Where demonstrations may start. Default: anywhere.'
          items:
            type: string
        coordinates:
          type: object
          description: State to [x, y], for pictures and front-ends.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
      required:
      - name
      - transitions
      additionalProperties: false
    Tabular:
      type: object
      properties:
        instances:
          type: array
          minItems: 1
          maxItems: 16384
          items:
            $ref: '#/components/schemas/Instance'
      required:
      - instances
      additionalProperties: false
    Hypothesis:
      type: object
      properties:
        name:
          type: string
        weights:
          type: array
          minItems: 1
          maxItems: 16
          items:
            type: number
        prior:
          type: number
          minimum: 0.0
          description: Its relative weight before any route. Give it for all or for none.
        goals:
          type: array
          minItems: 0
          maxItems: 2000000
          description: 'Where its planner takes the episode to end: goal symbols or terminals. Default: all.'
          items:
            type: string
      required:
      - name
      - weights
      additionalProperties: false
    Domain:
      type: object
      properties:
        preset:
          type: string
          enum:
          - colored_tiles
          - delivery
          - skateboard
          - three_colors
          - two_goals
          description: Beside it, weights, prior, discount, horizon may override.
        description:
          type: string
        features:
          type: array
          minItems: 2
          maxItems: 16
          items:
            type: string
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: The robot's true reward weights.
          items:
            type: number
        discount:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Default 1.
        horizon:
          type: integer
          minimum: 1
          maximum: 100000
          description: 'With a discount below 1: the longest demonstration.'
        prior:
          type: array
          minItems: 0
          maxItems: 10000
          description: What a learner believes before any teaching.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        grid:
          $ref: '#/components/schemas/Grid'
        tabular:
          $ref: '#/components/schemas/Tabular'
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: What an observer weighs, for the showing calls that name none.
          items:
            $ref: '#/components/schemas/Hypothesis'
      additionalProperties: false
      description: A preset's name, or features, weights and exactly one of `grid` and `tabular`.
    Scenario:
      type: object
      properties:
        agent:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
            minimum: 0
            maximum: 999
        items:
          type: object
          description: Items on the ground, by name.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 999
        carrying:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
        map:
          type: array
          minItems: 1
          maxItems: 1000
          description: 'Any layout over the domain''s legend. Default: the domain''s map.'
          items:
            type: string
        instance:
          type: string
          description: 'Default: the only instance.'
        start:
          type: string
      additionalProperties: false
      description: 'One instance and one start: `instance` and `start`, or a grid''s `map`, `agent` and items.'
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
            items:
              type: number
        last_shown:
          description: Among equals, the next demonstration is like it.
          $ref: '#/components/schemas/Scenario'
        fraction:
          type: number
          description: Its share of the sphere of all weights.
        fraction_error:
          type: number
          description: Standard error of `fraction`; 0 when exact.
        contains_true_weights:
          type: boolean
        centre:
          type: array
          minItems: 1
          maxItems: 16
          description: The mean direction, of length 1.
          items:
            type: number
        outline:
          type: array
          description: 'With three features: the boundary, anticlockwise.'
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        sentences:
          type: array
          description: Each constraint in words.
          items:
            type: string
      required:
      - constraints
      additionalProperties: false
      description: The weights that a learner still thinks possible. Only `constraints` and `last_shown` are read.
    NextRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: false
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items:
            $ref: '#/components/schemas/Scenario'
      required:
      - domain
      additionalProperties: false
    Frame:
      type: object
      properties:
        agent:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
            minimum: 0
            maximum: 999
        items:
          type: object
          description: Items on the ground, by name.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: integer
              minimum: 0
              maximum: 999
        carrying:
          type: array
          minItems: 0
          maxItems: 20
          items:
            type: string
      additionalProperties: false
      description: Where everything stands on a grid. Cells are [x, y] from 0 at the top left.
    Counterfactual:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items:
            type: string
        actions:
          type: array
          items:
            type: string
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items:
            type: number
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items:
            $ref: '#/components/schemas/Frame'
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          items:
            type: number
        sentence:
          type: string
        weights:
          type: array
          minItems: 1
          maxItems: 16
          description: Weights in the belief that prefer this to the robot's route.
          items:
            type: number
        ruled_out:
          type: number
          description: The share of the belief that the constraint removes.
        tied:
          type: boolean
          description: It earns as much as the robot's route does.
        loop_start:
          type: integer
          description: 'If the route never ends: it repeats from this index of `states`.'
      required:
      - actions
      - constraint
      - feature_counts
      - ruled_out
      - sentence
      - states
      - tied
      - weights
      additionalProperties: false
      description: What a learner would have expected, had they not known the constraint.
    Demonstration:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items:
            type: string
        actions:
          type: array
          items:
            type: string
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items:
            type: number
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items:
            $ref: '#/components/schemas/Frame'
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
        scenario:
          $ref: '#/components/schemas/Scenario'
        constraints:
          type: array
          minItems: 0
          maxItems: 10000
          description: All that it conveys, new or not.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        counterfactuals:
          type: array
          description: One for each new constraint.
          items:
            $ref: '#/components/schemas/Counterfactual'
      required:
      - actions
      - constraints
      - counterfactuals
      - feature_counts
      - scenario
      - states
      additionalProperties: false
    TeachingOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: false
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
      additionalProperties: false
    Next:
      type: object
      properties:
        done:
          type: boolean
          description: The model finds nothing more to teach.
        demonstration:
          $ref: '#/components/schemas/Demonstration'
        information_gain:
          type: number
          description: 'Bits: log2 of the belief before over after.'
        belief:
          description: After the demonstration.
          $ref: '#/components/schemas/Belief'
        masked_features:
          type: array
          items:
            type: string
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: False constraints that the demonstration refutes.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        options:
          $ref: '#/components/schemas/TeachingOptions'
      required:
      - belief
      - done
      - dropped
      - information_gain
      - masked_features
      - options
      additionalProperties: false
    NextDemonstrationJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Next'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    Observation:
      type: object
      properties:
        kind:
          type: string
          enum:
          - demonstration
          - answer
          - constraint
        scenario:
          $ref: '#/components/schemas/Scenario'
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: Required for an answer. For a demonstration the default is the robot's.
          items:
            type: string
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items:
            type: string
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          items:
            type: number
      required:
      - kind
      additionalProperties: false
    UpdateRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        observations:
          type: array
          minItems: 0
          maxItems: 20000
          items:
            $ref: '#/components/schemas/Observation'
      required:
      - domain
      additionalProperties: false
    ModelOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
      additionalProperties: false
    Update:
      type: object
      properties:
        belief:
          $ref: '#/components/schemas/Belief'
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: Older constraints given up to make room for newer.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        options:
          $ref: '#/components/schemas/ModelOptions'
      required:
      - belief
      - dropped
      - options
      additionalProperties: false
    UpdateBeliefJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Update'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    DifficultyRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        tests:
          type: array
          minItems: 0
          maxItems: 20000
          items:
            $ref: '#/components/schemas/Scenario'
      required:
      - domain
      - tests
      additionalProperties: false
    Difficulty:
      type: object
      properties:
        p_correct:
          type: number
          description: The share of the belief that yields an optimal answer.
        p_correct_error:
          type: number
          description: Its standard error; 0 when exact.
        difficulty:
          type: number
          description: 1 - p_correct.
        overlap:
          type: number
          description: The same weights, as a share of the sphere.
        bec_fraction:
          type: number
          description: The share of the sphere that yields an optimal answer.
        constraints:
          type: array
          minItems: 0
          maxItems: 10000
          description: The weights behind the robot's own route.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
      required:
      - bec_fraction
      - constraints
      - difficulty
      - overlap
      - p_correct
      - p_correct_error
      additionalProperties: false
    Difficulties:
      type: object
      properties:
        tests:
          type: array
          items:
            $ref: '#/components/schemas/Difficulty'
        options:
          $ref: '#/components/schemas/ModelOptions'
      required:
      - options
      - tests
      additionalProperties: false
    TestDifficultyJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Difficulties'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    SelectRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        count:
          type: integer
          default: 2
          minimum: 1
          maximum: 100
          description: Tests for each band, or for the constraint.
        bands:
          type: array
          minItems: 1
          maxItems: 3
          description: 'Default: all three.'
          items:
            type: string
            enum:
            - low
            - medium
            - high
        edges:
          type: array
          minItems: 2
          maxItems: 2
          description: The difficulties at which medium and high begin. Default 1/3 and 2/3.
          items:
            type: number
        constraint:
          type: array
          minItems: 1
          maxItems: 16
          description: 'In place of bands: tests that nobody passes without this constraint.'
          items:
            type: number
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: What was shown or asked already.
          items:
            $ref: '#/components/schemas/Scenario'
      required:
      - domain
      additionalProperties: false
    SelectedTest:
      type: object
      properties:
        scenario:
          $ref: '#/components/schemas/Scenario'
        band:
          type: string
          enum:
          - low
          - medium
          - high
        p_correct:
          type: number
        difficulty:
          type: number
      required:
      - band
      - difficulty
      - p_correct
      - scenario
      additionalProperties: false
    Route:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items:
            type: string
        actions:
          type: array
          items:
            type: string
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items:
            type: number
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items:
            $ref: '#/components/schemas/Frame'
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
      required:
      - actions
      - feature_counts
      - states
      additionalProperties: false
    Band:
      type: object
      properties:
        name:
          type: string
          enum:
          - low
          - medium
          - high
        lowest:
          type: number
          description: Difficulty.
        highest:
          type: number
        available:
          type: integer
          description: Candidates in the band; 0 when it is empty.
      required:
      - available
      - highest
      - lowest
      - name
      additionalProperties: false
    Selection:
      type: object
      properties:
        tests:
          type: array
          items:
            $ref: '#/components/schemas/SelectedTest'
        answer_key:
          type: array
          description: The robot's route for each test.
          items:
            $ref: '#/components/schemas/Route'
        bands:
          type: array
          items:
            $ref: '#/components/schemas/Band'
        notes:
          type: array
          description: Why there are fewer tests than asked for.
          items:
            type: string
        options:
          $ref: '#/components/schemas/ModelOptions'
      required:
      - answer_key
      - bands
      - notes
      - options
      - tests
      additionalProperties: false
    SelectTestsJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Selection'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    Answer:
      type: object
      properties:
        scenario:
          $ref: '#/components/schemas/Scenario'
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          items:
            type: string
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items:
            type: string
      required:
      - actions
      - scenario
      additionalProperties: false
    GradeRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        answers:
          type: array
          minItems: 0
          maxItems: 20000
          items:
            $ref: '#/components/schemas/Answer'
      required:
      - answers
      - domain
      additionalProperties: false
    AlignedStep:
      type: object
      properties:
        answer:
          type: integer
        optimal:
          type: integer
      required:
      - answer
      - optimal
      additionalProperties: false
      description: Indexes into each route's `states`, to be shown at the same moment.
    Grade:
      type: object
      properties:
        status:
          type: string
          enum:
          - optimal
          - suboptimal
          - unfinished
          - impossible
        optimal:
          type: boolean
        regret:
          type: number
          description: 'Of a finished answer: the reward lost, in the units of `weights`.'
        normalized_regret:
          type: number
          description: 'Regret over the two routes'' summed weighted counts: 0 to 1.'
        missed_constraint:
          type: array
          minItems: 1
          maxItems: 16
          description: 'Of a suboptimal answer: the robot''s counts less the answer''s.'
          items:
            type: number
        impossible_action:
          type: integer
          description: The index of the first action that cannot be taken.
        detail:
          type: string
        answer:
          description: As far as it can be followed.
          $ref: '#/components/schemas/Route'
        nearest_optimal:
          $ref: '#/components/schemas/Route'
        alignment:
          type: array
          items:
            $ref: '#/components/schemas/AlignedStep'
      required:
      - alignment
      - answer
      - detail
      - nearest_optimal
      - optimal
      - status
      additionalProperties: false
    Grades:
      type: object
      properties:
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Grade'
        tolerance:
          type: number
          description: Rewards closer than this, relatively, are equal.
      required:
      - answers
      - tolerance
      additionalProperties: false
    GradeAnswersJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Grades'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    CurriculumRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: false
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items:
            $ref: '#/components/schemas/Scenario'
        budget:
          type: integer
          minimum: 1
          maximum: 200
          description: At most this many demonstrations.
        length:
          type: integer
          minimum: 1
          maximum: 200
          description: Exactly this many, to match a study's arms.
        search:
          type: string
          default: greedy
          enum:
          - greedy
          - optimal
        search_seconds:
          type: number
          default: 5.0
          minimum: 0.01
          maximum: 60.0
          description: For `optimal`.
        counterfactual_scaffolding:
          type: boolean
          default: true
          description: False is the 2021 baseline.
      required:
      - domain
      additionalProperties: false
    CurriculumStep:
      type: object
      properties:
        done:
          type: boolean
          description: The model finds nothing more to teach.
        demonstration:
          $ref: '#/components/schemas/Demonstration'
        information_gain:
          type: number
          description: 'Bits: log2 of the belief before over after.'
        belief:
          description: After the demonstration.
          $ref: '#/components/schemas/Belief'
        masked_features:
          type: array
          items:
            type: string
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: False constraints that the demonstration refutes.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        mean_p_correct:
          type: number
          description: Over all candidates, after this step (Eq. 1).
      required:
      - belief
      - done
      - dropped
      - information_gain
      - masked_features
      - mean_p_correct
      additionalProperties: false
    Unteachable:
      type: object
      properties:
        direction:
          type: array
          minItems: 1
          maxItems: 16
          description: Moving the weights along it changes no route's rank.
          items:
            type: number
        sentence:
          type: string
      required:
      - direction
      - sentence
      additionalProperties: false
    CurriculumOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: false
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        budget:
          type: integer
          minimum: 1
          maximum: 200
          description: At most this many demonstrations.
        length:
          type: integer
          minimum: 1
          maximum: 200
          description: Exactly this many, to match a study's arms.
        search:
          type: string
          default: greedy
          enum:
          - greedy
          - optimal
        search_seconds:
          type: number
          default: 5.0
          minimum: 0.01
          maximum: 60.0
          description: For `optimal`.
        counterfactual_scaffolding:
          type: boolean
          default: true
          description: False is the 2021 baseline.
      additionalProperties: false
    Curriculum:
      type: object
      properties:
        steps:
          type: array
          items:
            $ref: '#/components/schemas/CurriculumStep'
        belief:
          $ref: '#/components/schemas/Belief'
        complete:
          type: boolean
          description: Nothing is left to teach after the last step.
        unteachable:
          type: array
          items:
            $ref: '#/components/schemas/Unteachable'
        proved_optimal:
          type: boolean
          description: 'For `optimal`: no better set exists.'
        options:
          $ref: '#/components/schemas/CurriculumOptions'
      required:
      - belief
      - complete
      - options
      - steps
      - unteachable
      additionalProperties: false
    PlanCurriculumJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Curriculum'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    LessonRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: true
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        exclude:
          type: array
          minItems: 0
          maxItems: 20000
          description: Scenarios not to show.
          items:
            $ref: '#/components/schemas/Scenario'
        attempts:
          type: integer
          default: 3
          minimum: 1
          maximum: 10
          description: Tests of one constraint before the lesson moves on.
        history:
          type: array
          minItems: 0
          maxItems: 20000
          description: Each demonstration shown and each answer given, in order.
          items:
            $ref: '#/components/schemas/Observation'
      required:
      - domain
      additionalProperties: false
      description: '`belief` is the learner''s before the lesson, and stays the same in every call.'
    LessonOptions:
      type: object
      properties:
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        scenes:
          type: string
          default: family
          enum:
          - family
          - designed
          description: Choose among the domain's own instances, or among small maps designed for one point.
        max_actions:
          type: integer
          minimum: 1
          maximum: 100000
          description: Choose no route that is longer.
        feature_scaffolding:
          type: boolean
          default: true
          description: Teach few features at a time.
        pace:
          type: number
          default: 1.0
          minimum: 0.0
          maximum: 1.0
          description: Aim for this share of the best gain.
        route:
          type: string
          default: plain
          enum:
          - plain
          - legible
          description: '`legible`: of the robot''s equal routes, the one that the learner reads best.'
        attempts:
          type: integer
          default: 3
          minimum: 1
          maximum: 10
          description: Tests of one constraint before the lesson moves on.
      additionalProperties: false
    LessonStep:
      type: object
      properties:
        step:
          type: string
          enum:
          - show
          - ask
          - feedback
          - finished
        demonstration:
          description: For show, and the remedy for feedback.
          $ref: '#/components/schemas/Demonstration'
        test:
          description: For ask.
          $ref: '#/components/schemas/Scenario'
        seen_before:
          type: boolean
          description: 'For ask: no scenario that the learner has not met tests this.'
        grade:
          description: Whenever the history ends in an answer.
          $ref: '#/components/schemas/Grade'
        belief:
          description: After the history so far.
          $ref: '#/components/schemas/Belief'
        dropped:
          type: array
          minItems: 0
          maxItems: 10000
          description: Given up for the last entry of the history.
          items:
            type: array
            minItems: 1
            maxItems: 16
            items:
              type: number
        masked_features:
          type: array
          items:
            type: string
        unit:
          type: integer
          description: Units finished so far.
        units:
          type: integer
          description: All there are. With over 3 features a lesson is planned as it goes.
        options:
          $ref: '#/components/schemas/LessonOptions'
      required:
      - belief
      - dropped
      - masked_features
      - options
      - step
      - unit
      additionalProperties: false
    NextLessonStepJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/LessonStep'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    DescribeRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
      required:
      - domain
      additionalProperties: false
    Description:
      type: object
      properties:
        features:
          type: array
          items:
            type: string
        instances:
          type: integer
        states:
          type: integer
        candidates:
          type: integer
          description: Starts from which the robot can demonstrate.
        limit:
          description: What showing everything leaves.
          $ref: '#/components/schemas/Belief'
        masking_order:
          type: array
          items:
            type: string
        unteachable:
          type: array
          items:
            $ref: '#/components/schemas/Unteachable'
        options:
          $ref: '#/components/schemas/ModelOptions'
      required:
      - candidates
      - features
      - instances
      - limit
      - masking_order
      - options
      - states
      - unteachable
      additionalProperties: false
    DescribeDomainJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Description'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    ScenarioRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        scenario:
          $ref: '#/components/schemas/Scenario'
      required:
      - domain
      - scenario
      additionalProperties: false
    TableState:
      type: object
      properties:
        name:
          type: string
        terminal:
          type: boolean
        frame:
          $ref: '#/components/schemas/Frame'
        coordinates:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: number
      required:
      - name
      - terminal
      additionalProperties: false
    TableRow:
      type: object
      properties:
        state:
          type: string
        action:
          type: string
        next_state:
          type: string
        probability:
          type: number
        features:
          type: array
          minItems: 1
          maxItems: 16
          description: The action's expected counts.
          items:
            type: number
      required:
      - action
      - features
      - next_state
      - probability
      - state
      additionalProperties: false
    TransitionTable:
      type: object
      properties:
        scenario:
          $ref: '#/components/schemas/Scenario'
        start:
          type: string
        states:
          type: array
          items:
            $ref: '#/components/schemas/TableState'
        transitions:
          type: array
          items:
            $ref: '#/components/schemas/TableRow'
      required:
      - scenario
      - start
      - states
      - transitions
      additionalProperties: false
      description: Every move that can be made in a scenario. It holds no weights and no answer.
    ListTransitionsJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/TransitionTable'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    DrawnRoute:
      type: object
      properties:
        label:
          type: string
          description: The panel's heading.
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: 'Default: the robot''s own.'
          items:
            type: string
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items:
            type: string
        loop_start:
          type: integer
          minimum: 0
          maximum: 100000
          description: As a counterfactual has it, if it never ends.
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: 'For the caption: expected and discounted, as a demonstration or a grade has them.'
          items:
            type: number
      additionalProperties: false
    ScenarioPictureRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        scenario:
          $ref: '#/components/schemas/Scenario'
        routes:
          type: array
          minItems: 0
          maxItems: 8
          description: 'One panel each: the first solid, the others dashed. With none, the bare scene.'
          items:
            $ref: '#/components/schemas/DrawnRoute'
        note:
          type: string
          default: ''
          description: Written below the panels.
        columns:
          type: integer
          default: 2
          minimum: 1
          maximum: 8
          description: Panels in a row.
      required:
      - domain
      - scenario
      additionalProperties: false
    Picture:
      type: object
      properties:
        svg:
          type: string
          description: A whole SVG document, with no script, style or link.
      required:
      - svg
      additionalProperties: false
    DrawScenarioJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Picture'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    BeliefPictureRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        counterfactuals:
          type: string
          enum:
          - exact
          - sampled
          - one_step
          - sampled_and_one_step
          description: 'What a learner compares with. Default: exact up to 3 features, then sampled_and_one_step.'
        samples:
          type: integer
          default: 8
          minimum: 1
          maximum: 1024
          description: Learners drawn by the sampled models.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
          description: Fixes every random choice.
        belief:
          description: 'Default: the domain''s prior, else the whole sphere.'
          $ref: '#/components/schemas/Belief'
        test:
          description: Also draw the weights behind the robot's route here.
          $ref: '#/components/schemas/Scenario'
        true_weights:
          type: boolean
          default: true
          description: Mark the true weights.
        columns:
          type: integer
          default: 2
          minimum: 1
          maximum: 8
          description: Panels in a row.
      required:
      - domain
      additionalProperties: false
    DrawBeliefJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/Picture'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    ChooseRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        temperature:
          type: number
          minimum: 0.0
          description: Of the softmax planner, in units of reward. Default 0.1.
        epsilon:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 'In place of `temperature`: an epsilon-greedy planner.'
        alpha:
          type: number
          minimum: 0.0
          description: How strongly showing prefers clear routes. Default 1.
        max_length:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'Default: the longest of the hypotheses'' own best routes.'
        min_probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: A route counts if some hypothesis gives it more than this. Default 0.
        scenario:
          description: 'Default: a grid''s own.'
          $ref: '#/components/schemas/Scenario'
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: 'Default: the domain''s.'
          items:
            $ref: '#/components/schemas/Hypothesis'
        count:
          type: integer
          minimum: 1
          maximum: 20000
          description: How many of the best routes to list. Default 10.
        target:
          type: string
          description: 'The hypothesis to show. Default: the first with the domain''s weights.'
      required:
      - domain
      additionalProperties: false
    Trajectory:
      type: object
      properties:
        states:
          type: array
          description: One more than there are actions.
          items:
            type: string
        actions:
          type: array
          items:
            type: string
        feature_counts:
          type: array
          minItems: 1
          maxItems: 16
          description: Discounted and expected, where that applies.
          items:
            type: number
        frames:
          type: array
          description: 'For a grid: one for each state.'
          items:
            $ref: '#/components/schemas/Frame'
        coordinates:
          type: array
          description: 'Where the instance has them: one for each state.'
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
        p_doing:
          type: number
          description: That a plain planner with the target's reward takes it.
        p_observing:
          type: number
          description: An observer's posterior for the target (Eq. 3).
        p_showing:
          type: number
          description: That a demonstrator of the target takes it (Eq. 6).
        posterior:
          type: array
          description: The observer's posterior for every hypothesis.
          items:
            type: number
        reward:
          type: number
          description: Discounted, under the target's weights.
        reward_given_up:
          type: number
          description: The best expected reward, less this route's.
        loop_start:
          type: integer
          description: 'If the plain route never ends: where in `states` it repeats.'
      required:
      - actions
      - feature_counts
      - p_doing
      - p_observing
      - p_showing
      - posterior
      - reward
      - reward_given_up
      - states
      additionalProperties: false
    ChoiceOptions:
      type: object
      properties:
        temperature:
          type: number
          minimum: 0.0
          description: Of the softmax planner, in units of reward. Default 0.1.
        epsilon:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 'In place of `temperature`: an epsilon-greedy planner.'
        alpha:
          type: number
          minimum: 0.0
          description: How strongly showing prefers clear routes. Default 1.
        max_length:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'Default: the longest of the hypotheses'' own best routes.'
        min_probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: A route counts if some hypothesis gives it more than this. Default 0.
        count:
          type: integer
          minimum: 1
          maximum: 20000
          description: How many of the best routes to list. Default 10.
      additionalProperties: false
    ChosenRoutes:
      type: object
      properties:
        scenario:
          $ref: '#/components/schemas/Scenario'
        hypotheses:
          type: array
          description: The order of every list over hypotheses.
          items:
            type: string
        target:
          type: string
        considered:
          type: integer
          description: The routes that showing chooses among.
        trajectories:
          type: array
          description: Best first.
          items:
            $ref: '#/components/schemas/Trajectory'
        plain:
          description: What a planner that only does takes.
          $ref: '#/components/schemas/Trajectory'
        options:
          $ref: '#/components/schemas/ChoiceOptions'
      required:
      - considered
      - hypotheses
      - options
      - plain
      - scenario
      - target
      - trajectories
      additionalProperties: false
    ChooseRouteJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/ChosenRoutes'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    SeenRoute:
      type: object
      properties:
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          items:
            type: string
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items:
            type: string
      required:
      - actions
      additionalProperties: false
    ObserveRequest:
      type: object
      properties:
        domain:
          $ref: '#/components/schemas/Domain'
        temperature:
          type: number
          minimum: 0.0
          description: Of the softmax planner, in units of reward. Default 0.1.
        epsilon:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 'In place of `temperature`: an epsilon-greedy planner.'
        alpha:
          type: number
          minimum: 0.0
          description: How strongly showing prefers clear routes. Default 1.
        max_length:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'Default: the longest of the hypotheses'' own best routes.'
        min_probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: A route counts if some hypothesis gives it more than this. Default 0.
        scenario:
          description: 'Default: a grid''s own.'
          $ref: '#/components/schemas/Scenario'
        hypotheses:
          type: array
          minItems: 1
          maxItems: 256
          description: 'Default: the domain''s.'
          items:
            $ref: '#/components/schemas/Hypothesis'
        actions:
          type: array
          minItems: 0
          maxItems: 100000
          description: One route, finished or not.
          items:
            type: string
        states:
          type: array
          minItems: 0
          maxItems: 100001
          description: 'Where chance decides: the states passed, start first.'
          items:
            type: string
        routes:
          type: array
          minItems: 1
          maxItems: 20000
          description: In place of `actions`.
          items:
            $ref: '#/components/schemas/SeenRoute'
      required:
      - domain
      additionalProperties: false
      description: Any of `alpha`, `max_length` and `min_probability` adds the showing model to the result.
    Reading:
      type: object
      properties:
        finished:
          type: boolean
        posterior:
          type:
          - array
          - 'null'
          description: Of an observer who takes the route for doing.
          items:
            type: number
        posterior_by_step:
          type: array
          description: The prior, then the posterior after each action.
          items:
            type:
            - array
            - 'null'
            items:
              type: number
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
          items:
            type: number
        aware_posterior_by_step:
          type: array
          description: The prior, then the aware posterior after each action.
          items:
            type:
            - array
            - 'null'
            items:
              type: number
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
      additionalProperties: false
      description: A posterior is null where no hypothesis explains the route.
    ShowingOptions:
      type: object
      properties:
        temperature:
          type: number
          minimum: 0.0
          description: Of the softmax planner, in units of reward. Default 0.1.
        epsilon:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 'In place of `temperature`: an epsilon-greedy planner.'
        alpha:
          type: number
          minimum: 0.0
          description: How strongly showing prefers clear routes. Default 1.
        max_length:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'Default: the longest of the hypotheses'' own best routes.'
        min_probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: A route counts if some hypothesis gives it more than this. Default 0.
      additionalProperties: false
    ObservedRoutes:
      type: object
      properties:
        scenario:
          $ref: '#/components/schemas/Scenario'
        hypotheses:
          type: array
          description: The order of every list over hypotheses.
          items:
            type: string
        finished:
          type: boolean
        posterior:
          type:
          - array
          - 'null'
          description: Of an observer who takes the route for doing.
          items:
            type: number
        posterior_by_step:
          type: array
          description: The prior, then the posterior after each action.
          items:
            type:
            - array
            - 'null'
            items:
              type: number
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
          items:
            type: number
        aware_posterior_by_step:
          type: array
          description: The prior, then the aware posterior after each action.
          items:
            type:
            - array
            - 'null'
            items:
              type: number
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
          items:
            $ref: '#/components/schemas/Reading'
        considered:
          type: integer
          description: The routes that showing chooses among.
        options:
          $ref: '#/components/schemas/ShowingOptions'
      required:
      - hypotheses
      - options
      - scenario
      additionalProperties: false
      description: For `actions` the reading's fields stand here; for `routes` there is one reading for each.
    ObserveRoutesJob:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          $ref: '#/components/schemas/ObservedRoutes'
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
    Job:
      type: object
      properties:
        id:
          type: string
          description: The same for the same request.
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: The share of the current stage that is done.
        ticket:
          type: string
          description: 'With a 202: cancels this request, though others share the job.'
        result:
          type: object
          description: The result of the operation that made the job.
          additionalProperties: {}
        error:
          $ref: '#/components/schemas/Problem'
      required:
      - id
      - progress
      - status
      additionalProperties: false
      description: A job. It has a `result` once it has succeeded, and an `error` once it has failed.
    PresetSummary:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
      required:
      - description
      - name
      additionalProperties: false
    PresetList:
      type: object
      properties:
        presets:
          type: array
          items:
            $ref: '#/components/schemas/PresetSummary'
      required:
      - presets
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
      required:
      - status
      additionalProperties: false
  responses:
    Unreadable:
      description: The body is not JSON.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: The service has API keys, and none of them was sent.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    ForbiddenOrigin:
      description: The calling page's origin is not listed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: There is no such thing. For a job, send the request again.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The body is over the size limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: A field is wrong, or the work passes a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooMany:
      description: The rate limit is passed, or the queue is full. Try again after `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Fault:
      description: A fault in the service.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: The service cannot take work now. Try again after `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  parameters:
    Prefer:
      description: '`wait=N` waits up to N seconds (at most 60) for the job to end, and `respond-async` not at all.
        Without it a POST waits 30 s and a GET does not wait.'
      schema:
        type: string
      name: Prefer
      in: header
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
