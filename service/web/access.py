"""Who is calling, and how often they may."""

import hashlib
import hmac

from flask import Flask, g, request

from service.settings import Settings
from service.web.dispatch import Caller
from teachd.problems import Problem
from worker.job_store import JobStore

RATE_WINDOW_SECONDS = 60


def install(app: Flask, settings: Settings, store: JobStore) -> None:
    digests = [_digest(key) for key in settings.api_keys]

    @app.before_request
    def admit() -> None:
        if request.method != "OPTIONS" and request.path.startswith(("/v1/", "/metrics")):
            owner = _owner(digests) if digests else "anyone"
            g.caller = Caller(owner, owner if digests else str(request.remote_addr))
            if request.method == "POST":
                _count(store, g.caller.name, settings.rate_limit)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _owner(digests: list[str]) -> str:
    """A name for the caller's key that does not give the key away."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    given = _digest(key.strip())
    if scheme.lower() != "bearer" or not sum(hmac.compare_digest(given, known) for known in digests):
        detail = "Send a valid API key as `Authorization: Bearer KEY`."
        raise Problem(401, detail, headers={"WWW-Authenticate": "Bearer"})
    return given[:16]


def _count(store: JobStore, caller: str, limit: int) -> None:
    count, seconds_left = store.count_call(caller, RATE_WINDOW_SECONDS)
    if count > limit:
        detail = f"The rate limit is {limit:,} requests a minute (TEACHD_RATE_LIMIT)."
        raise Problem(429, detail, headers={"Retry-After": str(max(1, seconds_left))})
