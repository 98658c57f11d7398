"""Every operation, declared once. Routes, OpenAPI and the command line follow from this list."""

from dataclasses import dataclass
from typing import Any

from marshmallow import Schema


@dataclass(frozen=True)
class Operation:
    path: str
    """Below /v1/, and the name that `teachd run` takes."""
    id: str
    """The method's name in generated clients."""
    summary: str
    request: type[Schema]
    result: type[Schema]
    job: str
    """The job function, as module:name. Only workers import it."""
    example: dict[str, Any]


DELIVERY = {"preset": "delivery"}

OPERATIONS: list[Operation] = []
