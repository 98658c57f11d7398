"""What a caller can look up: the presets and the API's own description."""

from flask import Flask, Response
from flask_swagger_ui import get_swaggerui_blueprint

from service.web.openapi import openapi_yaml
from service.web.replies import json_reply
from teachd import presets
from teachd.problems import Problem


def install_presets(app: Flask) -> None:
    app.add_url_rule("/v1/presets", view_func=list_presets)
    app.add_url_rule("/v1/presets/<name>", view_func=get_preset)


def install_description(app: Flask) -> None:
    app.add_url_rule("/openapi.yaml", view_func=get_openapi)
    # The default layout loads a badge from an outside validator.
    config = {"app_name": "teachd", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", config))


def list_presets() -> Response:
    listed = [{"name": name, "description": presets.load(name)["description"]} for name in presets.names()]
    return json_reply({"presets": listed})


def get_preset(name: str) -> Response:
    if name not in presets.names():
        raise Problem(404, f"There is no such preset. Choose from: {', '.join(presets.names())}.")
    return json_reply(presets.load(name))


def get_openapi() -> Response:
    return Response(openapi_yaml(), content_type="application/yaml")
