"""Whether a domain is a grid or a table. Only here is that asked.

Three layers may not import each other, so each keeps a table by this name: `schemas.kinds` for
checking, `mdp.domain` for states and scenarios, and `pictures.scenario` for drawing.
"""

from typing import Any

KIND_NAMES = ("grid", "tabular")


def kind_name(spec: dict[str, Any]) -> str:
    """The field that holds the domain's states and moves. Unless there is just one, a ValueError."""
    (name,) = (name for name in KIND_NAMES if name in spec)
    return name
