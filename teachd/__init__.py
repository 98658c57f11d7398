"""Teach people how a robot decides.

    domain = teachd.Domain.load("delivery")
    domain.next_demonstration()

Each name is imported when it is first used, so that `import teachd` is quick and loads no numpy.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from teachd.client import Client
    from teachd.local import run
    from teachd.objects.domain import Domain
    from teachd.objects.lesson import Lesson, LessonStep
    from teachd.objects.routes import Demonstration, Grade, Route, Scenario
    from teachd.objects.teaching import Belief, Curriculum, Step
    from teachd.problems import Problem

__all__ = [
    "Belief",
    "Client",
    "Curriculum",
    "Demonstration",
    "Domain",
    "Grade",
    "Lesson",
    "LessonStep",
    "Problem",
    "Route",
    "Scenario",
    "Step",
    "run",
]

_MODULES = {
    "client": ["Client"],
    "local": ["run"],
    "objects.domain": ["Domain"],
    "objects.lesson": ["Lesson", "LessonStep"],
    "objects.routes": ["Demonstration", "Grade", "Route", "Scenario"],
    "objects.teaching": ["Belief", "Curriculum", "Step"],
    "problems": ["Problem"],
}

if not TYPE_CHECKING:  # so that a type checker knows only the names above

    def __getattr__(name: str) -> Any:
        for module, names in _MODULES.items():
            if name in names:
                return resolve_name(f"teachd.{module}:{name}")
        raise AttributeError(f"module 'teachd' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
