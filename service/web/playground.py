"""The playground at /: static files that use the public API like any other client."""

from flask import Blueprint, Flask, Response

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

blueprint = Blueprint("playground", __name__, static_folder="../playground", static_url_path="/playground")


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)


@blueprint.get("/")
def page() -> Response:
    return blueprint.send_static_file("index.html")


@blueprint.after_request
def confine(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    return response
