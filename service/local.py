"""One request computed in this process, through the same schemas and job functions as over HTTP."""

from pkgutil import resolve_name
from typing import Any

from service.operations import OPERATIONS, Operation
from service.problems import Problem
from service.validation import load_request
from worker.errors import InputError
from worker.runtime.serializer import dumps, loads


def run(operation_path: str, body: Any) -> dict[str, Any]:
    """The operation's `result`. Bad input raises a Problem."""
    operation = find_operation(operation_path)
    request = loads(dumps(load_request(operation.request, body)))
    try:
        return loads(dumps(resolve_name(operation.job)(request)))
    except InputError as error:
        raise Problem.at(error.pointer, error.detail) from error


def find_operation(path: str) -> Operation:
    by_path = {operation.path: operation for operation in OPERATIONS}
    if operation := by_path.get(path.strip("/").removeprefix("v1/")):
        return operation
    raise Problem(404, f"There is no operation {path!r}. Choose from: {', '.join(by_path)}.")
