"""Which web pages may call the service."""

from urllib.parse import urlsplit

from flask import Flask, Response, request

from service.settings import Settings, is_loopback
from teachd.problems import Problem

CORS_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Prefer, X-Request-Id",
    "Access-Control-Expose-Headers": "Location, Retry-After, X-Request-Id",
    "Access-Control-Max-Age": "7200",
}


def install(app: Flask, settings: Settings) -> None:
    @app.before_request
    def refuse_unlisted_pages() -> None:
        # A form or a plain POST needs no preflight, so leaving out the CORS headers would not stop it.
        if request.origin and request.origin not in settings.cors_origins and not _is_own_page(settings):
            raise Problem(403, "This page's origin is not listed in TEACHD_CORS_ORIGINS.")

    @app.after_request
    def admit_listed_pages(response: Response) -> Response:
        response.headers.add("Vary", "Origin")
        if request.origin and request.origin in settings.cors_origins:
            response.headers.update(CORS_HEADERS | {"Access-Control-Allow-Origin": request.origin})
        return response


def _is_own_page(settings: Settings) -> bool:
    if request.origin not in (f"http://{request.host}", f"https://{request.host}"):
        return False
    # Any site can point its own name at 127.0.0.1, so a service without keys trusts no other name.
    exposed = bool(settings.api_keys) or settings.allow_anonymous
    return exposed or is_loopback(urlsplit(f"//{request.host}").hostname or "")
