"""Every setting, read from its TEACHD_* variable and checked at start."""

import difflib
import ipaddress
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from redis.connection import parse_url

PREFIX = "TEACHD_"
SHORTEST_KEY = 16


class SettingsError(Exception):
    pass


def _whole(least: int, most: int = 10**9) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ValueError(f"must be a whole number from {least} to {most}, not {text!r}")
        return int(text)

    return parse


def _one_of(choices: Mapping[str, Any]) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        if text.lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}, not {text!r}")
        return choices[text.lower()]

    return parse


def _redis_url(text: str) -> str:
    try:
        parse_url(text)
    except ValueError:  # its message may quote the password
        raise ValueError("must look like redis://host:6379/0, rediss://... or unix:///path") from None
    return text


def _keys(text: str) -> tuple[str, ...]:
    keys = tuple(text.replace(",", " ").split())
    if not keys or not all(key.isascii() and len(key) >= SHORTEST_KEY for key in keys):
        raise ValueError(f"must be keys of {SHORTEST_KEY} or more ASCII characters, separated by commas")
    return keys


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.rstrip("/") for origin in text.lower().replace(",", " ").split())
    for origin in origins:
        if not re.fullmatch(r"[a-z][a-z0-9+.-]*://[^/*]+", origin):
            raise ValueError(f"must list origins such as https://study.example.org, not {origin!r}")
    return origins


def _setting(default: Any, parse: Callable[[str], Any]) -> Any:
    return field(default=default, metadata={"parse": parse})


_flag = _one_of({"true": True, "false": False, "1": True, "0": False})
_level = _one_of({name: name.upper() for name in ("debug", "info", "warning", "error")})


@dataclass(frozen=True, repr=False)
class Settings:
    """docs/deployment.md says what each one does."""

    host: str = _setting("127.0.0.1", str)
    port: int = _setting(8000, _whole(0, 65535))
    redis_url: str = _setting("", _redis_url)
    api_keys: tuple[str, ...] = _setting((), _keys)
    allow_anonymous: bool = _setting(False, _flag)
    cors_origins: tuple[str, ...] = _setting((), _origins)
    log_level: str = _setting("INFO", _level)
    api_processes: int = _setting(2, _whole(1, 256))
    waiters: int = _setting(256, _whole(0, 4096))
    workers: int = _setting(2, _whole(1, 256))
    long_workers: int = _setting(2, _whole(1, 256))
    body_mb: int = _setting(64, _whole(1, 256))
    queue_limit: int = _setting(10_000, _whole(1))
    rate_limit: int = _setting(60_000, _whole(1))
    time_limit: int = _setting(600, _whole(1, 43_200))
    memory_mb: int = _setting(4096, _whole(512))
    cache_mb: int = _setting(128, _whole(1))
    cache_seconds: int = _setting(3600, _whole(1))
    result_seconds: int = _setting(600, _whole(1))

    def check_exposure(self) -> None:
        if not (is_loopback(self.host) or self.api_keys or self.allow_anonymous):
            raise SettingsError(
                f"Listening on {self.host} would open the service to other machines. "
                "Set TEACHD_API_KEYS, or TEACHD_ALLOW_ANONYMOUS=true to do without keys."
            )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_settings(environment: Mapping[str, str], **overrides: Any) -> Settings:
    """An empty variable, like an override of None, leaves the default."""
    known = {PREFIX + setting.name.upper(): setting for setting in fields(Settings)}
    values = {}
    for name, text in environment.items():
        if name in known and text.strip():
            try:
                values[known[name].name] = known[name].metadata["parse"](text.strip())
            except ValueError as error:
                raise SettingsError(f"{name} {error}.") from None
        elif name.startswith(PREFIX) and name not in known:
            # Other programs may share the prefix, so only a near miss is a fault.
            for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.88):
                raise SettingsError(f"{name} is not a setting. Did you mean {meant}?")
    return Settings(**values | {name: value for name, value in overrides.items() if value is not None})
