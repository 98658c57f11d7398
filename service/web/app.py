"""The Flask app, put together from its parts."""

from pathlib import Path

from flask import Flask

from service.settings import Settings
from service.study import web as study
from service.web import access, errors, jobs, metrics, origins, playground, reference, requests_log, status
from service.web.dispatch import Dispatcher
from worker.connection import connect
from worker.job_store import JobStore


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = settings.body_mb * 2**20
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    store = JobStore(connect(settings.redis_url))
    dispatcher = app.extensions["jobs"] = Dispatcher(settings, store)

    # A request passes these in order.
    requests_log.install(app, store)
    origins.install(app, settings)
    access.install(app, settings, store)
    errors.install(app)

    jobs.install(app, dispatcher, settings.waiters)
    status.install(app, store)
    metrics.install(app, store)
    reference.install_presets(app)
    if settings.study:
        study.install(app, Path(settings.study), dispatcher.run)
    else:
        reference.install_description(app)
        playground.install(app)
    return app
