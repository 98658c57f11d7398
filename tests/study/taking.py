"""Studies to test on, and participants who follow a script."""

import csv
import io
import random
import shutil
from collections import deque
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner
from flask import Flask

import teachd
from service.cli import main
from service.study import web
from service.study.folder import STUDY_FILE, open_study, researcher_key
from service.study.store import Store
from service.web import errors
from teachd.documents import read_document, yaml_text_of

VERSION_1 = Path(__file__).parent / "version1"
"""Written by teachd 0.1.0. Its results were downloaded from that release's page, driven by a script."""
SMALL = ("--domain", "delivery", "--tests", "1", "--length", "2")


def command(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@cache
def _written(options):
    folder = TemporaryDirectory()
    result = command("study", folder.name, *options)
    assert result.exit_code == 0, result.output
    return folder


def new_study(folder, *options):
    """Materials are computed once for each choice of options."""
    return shutil.copytree(_written(options or SMALL).name, folder, dirs_exist_ok=True)


def edit(folder, **fields):
    (folder / STUDY_FILE).write_text(yaml_text_of(read_document(folder / STUDY_FILE) | fields))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def shortest_route(table, rng=random):
    """One of the routes with the fewest actions, found from what the screen holds."""
    ends = {state["name"] for state in table["states"] if state["terminal"]}
    moves = {}
    for row in table["transitions"]:
        moves.setdefault(row["state"], []).append(row)
    queue, seen = deque([([], [table["start"]])]), {table["start"]}
    while (route := queue.popleft())[1][-1] not in ends:
        for row in rng.sample(rows := moves.get(route[1][-1], []), len(rows)):
            if row["next_state"] not in seen:
                seen.add(row["next_state"])
                queue.append(([*route[0], row["action"]], [*route[1], row["next_state"]]))
    return {"actions": route[0], "states": route[1]}


def scripted_reply(screen, rng=random):
    match screen["kind"]:
        case "consent":
            return {"agree": True}
        case "test" | "question":
            return shortest_route(screen["table"], rng)
        case "ratings":
            return {"ratings": {name: rng.randint(1, screen["points"]) for name in screen["scales"]}}
        case "check":
            return {"choice": screen["question"].split('"')[1]}
    return {}


class Served:
    """A study's routes in this process, with no queue."""

    def __init__(self, folder, run=teachd.run):
        app = Flask(__name__, static_folder=None)
        errors.install(app)
        web.install(app, folder, lambda operation, request, _: run(operation, request))
        self.folder, self.http, self.study, self.store = (
            folder,
            app.test_client(),
            open_study(folder),
            Store(folder),
        )
        self.key = {"Authorization": f"Bearer {researcher_key(folder)}"}
        self.rng = random.Random(0)

    def post(self, who, screen=None, reply=None, **more):
        who = {"PROLIFIC_PID": who} if isinstance(who, str) else who
        answered = {"number": screen["number"], "reply": reply} if screen else {}
        return self.http.post("/study/step", json={"who": who} | answered | more)

    def step(self, *arguments, **more):
        response = self.post(*arguments, **more)
        assert response.status_code == 200, response.text
        return response.json

    def take(self, who, until="end", **replies):
        """The screens up to the first of a kind. `replies` replaces the script for some kinds."""
        screens = [self.step(who)]
        while (screen := screens[-1])["kind"] not in (until, "end"):
            reply = replies.get(screen["kind"]) or scripted_reply(screen, self.rng)
            screens.append(self.step(who, screen, reply(screen) if callable(reply) else reply))
        return screens

    def researcher(self, path, body=None):
        method = "POST" if body else "GET"
        return self.http.open(f"/study/researcher/{path}", method=method, json=body, headers=self.key)

    def export(self, name):
        return rows_of(self.researcher(f"export/{name}").text)
