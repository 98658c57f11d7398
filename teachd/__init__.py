"""Teach people how a robot decides.

Each name is imported when it is first used, so that `import teachd` is quick and loads no numpy.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teachd.local import run
    from teachd.problems import Problem

_MODULES = {"run": "teachd.local", "Problem": "teachd.problems"}

__all__ = ["Problem", "run"]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'teachd' has no attribute {name!r}")
    return resolve_name(f"{_MODULES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
