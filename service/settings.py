"""Every setting, read from its TEACHD_* variable and checked at start."""

import difflib
import ipaddress
import os
import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from redis.connection import parse_url

PREFIX = "TEACHD_"
SHORTEST_KEY = 16


class SettingsError(Exception):
    pass


def _split(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


CommaSeparated = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    """docs/deployment.md says what each one does."""

    model_config = SettingsConfigDict(env_prefix=PREFIX, frozen=True, validate_default=False)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    redis_url: str = Field("", repr=False)
    api_keys: CommaSeparated = Field((), repr=False)
    allow_anonymous: bool = False
    cors_origins: CommaSeparated = ()
    study: str = ""
    log_level: LogLevel = "INFO"
    api_processes: int = Field(2, ge=1, le=256)
    waiters: int = Field(256, ge=0, le=4096)
    workers: int = Field(2, ge=1, le=256)
    long_workers: int = Field(2, ge=1, le=256)
    body_mb: int = Field(64, ge=1, le=256)
    queue_limit: int = Field(10_000, ge=1, le=10**9)
    rate_limit: int = Field(60_000, ge=1, le=10**9)
    time_limit: int = Field(600, ge=1, le=43_200)
    memory_mb: int = Field(4096, ge=512, le=10**9)
    cache_mb: int = Field(128, ge=1, le=10**9)
    cache_seconds: int = Field(3600, ge=1, le=10**9)
    result_seconds: int = Field(600, ge=1, le=10**9)

    @model_validator(mode="before")
    @classmethod
    def _leave_out_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        trimmed = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
        return {name: value for name, value in trimmed.items() if value != ""}

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str) -> str:
        try:
            parse_url(url)
        except ValueError:  # its message may quote the password
            raise ValueError("must look like redis://host:6379/0, rediss://... or unix:///path") from None
        return url

    @field_validator("api_keys")
    @classmethod
    def _check_keys(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        if not keys or not all(key.isascii() and len(key) >= SHORTEST_KEY for key in keys):
            raise ValueError(f"must be keys of {SHORTEST_KEY} or more ASCII characters, separated by commas")
        return keys

    @field_validator("cors_origins")
    @classmethod
    def _check_origins(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        origins = tuple(origin.lower().rstrip("/") for origin in given)
        for origin in origins:
            if not re.fullmatch(r"[a-z][a-z0-9+.-]*://[^/*]+", origin):
                raise ValueError(f"must list origins such as https://study.example.org, not {origin!r}")
        return origins

    @property
    def is_private(self) -> bool:
        """Nobody has said that other machines may call the service."""
        return not (self.api_keys or self.allow_anonymous)

    def check_exposure(self) -> None:
        if self.is_private and not is_loopback(self.host):
            raise SettingsError(
                f"Listening on {self.host} would open the service to other machines. "
                "Set TEACHD_API_KEYS, or TEACHD_ALLOW_ANONYMOUS=true to do without keys."
            )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_settings(**options: Any) -> Settings:
    """The settings in the environment, overridden by those options that are not None."""
    _refuse_misspelt_names()
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        # Pydantic's own text would quote the value, which may be a secret.
        fault = error.errors()[0]
        cause = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise SettingsError(f"{PREFIX}{str(fault['loc'][0]).upper()} {cause}.") from None


def _refuse_misspelt_names() -> None:
    """Other programs may share the prefix, so only a near miss is a fault."""
    known = [PREFIX + name.upper() for name in Settings.model_fields]
    for name in os.environ:
        if name.startswith(PREFIX) and name not in known:
            for meant in difflib.get_close_matches(name, known, n=1, cutoff=0.88):
                raise SettingsError(f"{name} is not a setting. Did you mean {meant}?")
