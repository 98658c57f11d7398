"""A Gymnasium environment, made from arguments that a person typed."""

import inspect
import warnings
from typing import Any

import gymnasium

from teachd.problems import Problem

FLAGS = {"true": True, "yes": True, "on": True, "y": True, "1": True}
FLAGS |= {"false": False, "no": False, "off": False, "n": False, "0": False}


def make_environment(name: str, arguments: dict[str, Any]) -> Any:
    """The bare environment, without wrappers."""
    if "max_episode_steps" in arguments:
        raise Problem(
            422, "A time limit (max_episode_steps) is not in the table of transitions. Leave it out."
        )
    defaults = _defaults(name) if arguments else {}
    typed = {key: _as_meant(key, value, defaults.get(key)) for key, value in arguments.items()}
    return _made(name, typed)


def _made(name: str, arguments: dict[str, Any]) -> Any:
    try:
        # Gymnasium warns when a name without a version gets the newest, which is what is wanted.
        with warnings.catch_warnings(action="ignore"):
            return gymnasium.make(name, **{"disable_env_checker": True} | arguments).unwrapped
    except Exception as error:  # the environment's own code runs here, and may raise anything
        raise Problem(422, f"Gymnasium cannot make {name}: {type(error).__name__}: {error}") from error


def _defaults(name: str) -> dict[str, Any]:
    """Each argument's default. An environment that cannot be made without arguments shows none."""
    try:
        signature = inspect.signature(type(_made(name, {})))
    except Problem:
        return {}
    return {key: parameter.default for key, parameter in signature.parameters.items()}


def _as_meant(key: str, value: Any, default: Any) -> Any:
    """To Python any text is true, so `no` would switch a thing on."""
    word = str(value).strip().lower()
    if isinstance(default, bool):
        if word not in FLAGS:
            raise Problem(422, f"{key} is true or false, not {value!r}.")
        return FLAGS[word]
    if isinstance(value, str) and not isinstance(default, str) and word in ("yes", "no", "on", "off"):
        return FLAGS[word]
    if isinstance(value, str) and isinstance(default, int | float | tuple | list):
        raise Problem(422, f"{key} is like {default!r}, and {value!r} is text.")
    return value
