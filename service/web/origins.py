"""Which web pages may call the service, and under which names."""

import re

from flask import Flask, Response, request

from service.settings import Settings, is_loopback
from teachd.problems import Problem

CORS_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Prefer, X-Request-Id",
    "Access-Control-Expose-Headers": "Location, Retry-After, X-Request-Id",
    "Access-Control-Max-Age": "7200",
}
FOREIGN_HOST = (
    "With no API keys the service answers only as localhost or a loopback address. To serve another name, "
    "set TEACHD_API_KEYS or TEACHD_ALLOW_ANONYMOUS=true, or list its origin in TEACHD_CORS_ORIGINS."
)


def install(app: Flask, settings: Settings) -> None:
    listed_hosts = {_host_name(origin.partition("://")[2]) for origin in settings.cors_origins}

    @app.before_request
    def refuse_foreign_names() -> None:
        name = _host_name(request.headers.get("Host") or "localhost")
        if not name:
            raise Problem(400, "The Host header is not a host name with an optional port.")
        # Any site can point its own name at 127.0.0.1, and its pages then count as the service's own.
        if settings.is_private and not is_loopback(name) and name not in listed_hosts:
            raise Problem(403, FOREIGN_HOST)

    @app.before_request
    def refuse_unlisted_pages() -> None:
        # A form or a plain POST needs no preflight, so leaving out the CORS headers would not stop it.
        own = (f"http://{request.host}", f"https://{request.host}")
        if request.origin and request.origin not in (*own, *settings.cors_origins):
            raise Problem(403, "This page's origin is not listed in TEACHD_CORS_ORIGINS.")

    @app.after_request
    def admit_listed_pages(response: Response) -> Response:
        response.headers.add("Vary", "Origin")
        if request.origin and request.origin in settings.cors_origins:
            response.headers.update(CORS_HEADERS | {"Access-Control-Allow-Origin": request.origin})
        return response


def _host_name(authority: str) -> str:
    """The name or address without its port, or nothing if it is malformed."""
    found = re.fullmatch(r"(?:([\w.-]+)|\[([0-9a-f:.]+)\])(?::[0-9]{1,5})?", authority.lower(), re.ASCII)
    return (found[1] or found[2]).removesuffix(".") if found else ""
