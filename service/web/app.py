"""The Flask app, put together from its parts."""

from flask import Flask

from service.settings import Settings
from service.web import access, errors, jobs, metrics, origins, playground, reference, requests_log, status
from worker.board import Board, connect


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = settings.body_mb * 2**20
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    board = Board(connect(settings.redis_url))

    # A request passes these in order.
    requests_log.install(app, board)
    origins.install(app, settings)
    access.install(app, settings, board)
    errors.install(app)

    jobs.install(app, settings, board)
    status.install(app, board)
    metrics.install(app, board)
    reference.install(app)
    playground.install(app)
    return app
