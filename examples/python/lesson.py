"""A front-end's whole loop, on a generated client.

openapi-python-client generate --path ../../openapi.yaml --meta none --output-path teachd_client
python lesson.py http://127.0.0.1:8000 '{"preset": "delivery"}'
"""

import json
import os
import sys

from teachd_client import Client, models
from teachd_client.api.jobs import get_job
from teachd_client.api.teaching import list_transitions, next_lesson_step

key = os.environ.get("KEY")
client = Client(sys.argv[1], headers={"Authorization": f"Bearer {key}"} if key else {})
domain = models.Domain.from_dict(json.loads(sys.argv[2]))
prefer = os.environ.get("PREFER", "wait=10")


def call(operation, body):
    """The typed result, polled for if the answer is a 202."""
    job = operation.sync(client=client, body=body, prefer=prefer)
    while not isinstance(job, models.Problem) and job.status in ("queued", "running"):
        polled = get_job.sync(job.id, client=client, prefer="wait=10")
        job = polled if isinstance(polled, models.Problem) else type(job).from_dict(polled.to_dict())
    if isinstance(job, models.Problem):
        sys.exit(f"{job.status}: {job.detail}")
    if job.status != "succeeded":
        sys.exit(f"{job.error.status}: {job.error.detail}" if job.error else "The job was canceled.")
    return job.result


def ask_the_learner(scenario):
    """In place of a person: someone who always takes the fewest steps."""
    table = call(list_transitions, models.ScenarioRequest(domain, scenario))
    routes, reached = {table.start: []}, [table.start]
    for state in reached:
        for move in table.transitions:
            if move.state == state and move.next_state not in routes:
                routes[move.next_state] = [*routes[state], move.action]
                reached.append(move.next_state)
    ends = [state.name for state in table.states if state.terminal]
    return next(routes[state] for state in reached if state in ends)


history = []
while (step := call(next_lesson_step, models.LessonRequest(domain, history=history))).step != "finished":
    if step.step == "ask":
        kind, scenario, actions = models.ObservationKind.ANSWER, step.test, ask_the_learner(step.test)
    else:
        kind, scenario = models.ObservationKind.DEMONSTRATION, step.demonstration.scenario
        actions = step.demonstration.actions
    print(f"{step.step}: {' '.join(actions)}")
    history.append(models.Observation(kind, scenario, actions))
print(f"finished after {len(history)} steps")
