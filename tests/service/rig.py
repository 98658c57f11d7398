"""Calling the trial operation, and watching what becomes of it."""

import sys
import uuid

from tests.live import eventually

TRIALS = (sys.executable, "-m", "tests.service.trials")
ASYNC = {"Prefer": "respond-async"}
KEYS = ["first-key-0123456789", "second-key-0123456789"]
FIRST, SECOND = ({"Authorization": f"Bearer {key}"} for key in KEYS)


class Trial:
    """One request, unlike any other."""

    def __init__(self, server, do="echo", headers=None, **fields):
        self.http = server.http
        self.headers = headers or {}
        name = uuid.uuid4().hex
        self.runs_file = server.output_path.with_name(f"{name}.runs")
        self.gate = server.output_path.with_name(f"{name}.gate")
        self.runs_file.touch()
        self.body = {"do": do, "value": name, "runs": str(self.runs_file), "gate": str(self.gate), **fields}
        self.result = {"value": self.body["value"]}

    def post(self, headers=None):
        return self.http.post("/v1/trial", json=self.body, headers=self.headers | (headers or {}))

    def send(self):
        reply = self.post(ASYNC)
        assert reply.status_code == 202, reply.text
        self.location, self.ticket = reply.headers["Location"], reply.json()["ticket"]
        return self

    def job(self, wait=0):
        return self.http.get(self.location, headers=self.headers | {"Prefer": f"wait={wait}"}).json()

    def runs(self):
        return [int(pid) for pid in self.runs_file.read_text().split()]

    def run(self, number):
        """The process of this run, counted from 1, once it has begun."""
        return eventually(lambda: self.runs()[number - 1 :])[0]

    def finishes(self):
        self.gate.touch()
        return self.job(wait=30).get("result", {}).get("value") == self.result["value"]


def problem(reply, status):
    """The detail of a reply that must be a problem with this status."""
    assert reply.status_code == status, reply.text
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.json()["status"] == status
    return reply.json()["detail"]
