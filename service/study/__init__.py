"""A user study: its file and materials, the server that runs it, its records and their analysis."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]
Run = Callable[[str, Json], Json]
"""Computes an operation's result, in this process or through the queue."""
