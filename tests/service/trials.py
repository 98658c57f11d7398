"""teachd with one operation, /v1/trial, that misbehaves on request. Run as a module."""

import os
import signal
import time
from pathlib import Path

from marshmallow import Schema, fields

from teachd import progress
from teachd.errors import InputError


class TrialSchema(Schema):
    do = fields.String(load_default="echo")
    value = fields.Raw(load_default=None)
    domain = fields.Function(deserialize=lambda domain: domain | {"weights": []})
    runs = fields.String(metadata={"description": "A file to which each run adds its process id."})
    gate = fields.String(metadata={"description": "A file that waiting work waits for."})


class EchoSchema(Schema):
    value = fields.Raw()


def trial(request, cache):
    if "runs" in request:
        with Path(request["runs"]).open("a") as runs:
            runs.write(f"{os.getpid()}\n")
    return {"value": ACTS[request["do"]](request | {"cache": cache}) or request["value"]}


def wait(request, meanwhile=lambda: None):
    while not Path(request["gate"]).exists():
        meanwhile()
        time.sleep(0.01)


def wait_announced(request):
    progress.expect_long()
    wait(request, lambda: progress.report(0.25))


def spin(request):
    """One call into C that holds the interpreter's lock and heeds no signal."""
    progress.expect_long()
    return sum(range(10**15))


def refuse(request):
    raise InputError("The goal is out of reach.", "value")


def share(request):
    SHARED[:] = request["value"]
    return request["cache"].shared(first_value)["first"]


def first_value():
    """Not pure, so that a result shows which request filled the shared store."""
    import numpy as np

    return {"first": np.array(SHARED)}


SHARED = []


ACTS = {
    "echo": lambda request: None,
    "wait": wait,
    "wait_announced": wait_announced,
    "spin": spin,
    "refuse": refuse,
    "share": lambda request: share(request).tolist(),
    "read_domain": lambda request: wait(request) or len(request["domain"]["text"]),
    "swell": lambda request: "x" * request["value"],
    "crash": lambda request: os.kill(os.getpid(), signal.SIGKILL),
    "allocate": lambda request: len(bytearray(2 * 2**30)),
    "raise": lambda request: float(request["value"]),
    "read_gate": lambda request: Path(request["gate"]).read_text(),
}

if __name__ == "__main__":
    from service.cli import main
    from teachd.operations import OPERATIONS, Operation

    OPERATIONS[:] = [
        Operation("trial", "trial", "", TrialSchema, EchoSchema, "tests.service.trials:trial", {})
    ]
    main()
