"""One request computed in this process, through the same schemas and job functions as over HTTP."""

from pkgutil import resolve_name
from typing import Any

from teachd.cache import Cache
from teachd.digests import KnownDomains, compute, without_domain
from teachd.errors import InputError
from teachd.operations import OPERATIONS, Operation
from teachd.problems import Problem
from teachd.serializer import loads, plain_request

DEFAULT_CACHE = Cache()
_domains = KnownDomains()


def run(operation: str, request: Any, cache: Cache = DEFAULT_CACHE) -> dict[str, Any]:
    """The operation's `result`. Bad input raises a Problem."""
    declared = find_operation(operation)
    checked = _domains.load_request(declared.request, plain_request(request))
    job = resolve_name(declared.job)
    try:
        return loads(compute(job, without_domain(checked), checked.get("domain"), cache))
    except InputError as error:
        raise Problem.of(error) from error


def find_operation(path: str) -> Operation:
    by_path = {operation.path: operation for operation in OPERATIONS}
    if operation := by_path.get(path.strip("/").removeprefix("v1/")):
        return operation
    raise Problem(404, f"There is no operation {path!r}. Choose from: {', '.join(by_path)}.")
