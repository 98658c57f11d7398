"""The app under gunicorn."""

import gc
import logging
import resource
from socket import socket
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from service.settings import Settings
from service.web.app import create_app

# Beyond those that wait for jobs, so that health checks and cached answers always find a thread.
SPARE_THREADS = 32
CONNECTIONS = 4096


class _RootLogger(Logger):
    """Sends gunicorn's warnings through the service's own log."""

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class _Server(BaseApplication):
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.app = app
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app


def run_api(settings: Settings, listener: socket) -> None:
    _allow_open_files(2 * CONNECTIONS + settings.waiters)
    app = create_app(settings)
    # The collector then skips all that was imported, which shortens its pauses.
    gc.freeze()

    def end_waits_at_shutdown(worker: Any) -> None:
        app.extensions["jobs"].serving = lambda: worker.alive

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.api_processes,
        "worker_class": "gthread",
        "threads": settings.waiters + SPARE_THREADS,
        "worker_connections": CONNECTIONS + settings.waiters,
        # Longer than the idle time of the usual proxies and clients, so that they close first.
        "keepalive": 75,
        "graceful_timeout": 5,
        "control_socket_disable": True,
        "logger_class": _RootLogger,
        "post_worker_init": end_waits_at_shutdown,
    }
    _Server(app, options).run()


def _allow_open_files(wanted: int) -> None:
    """Each waiting caller holds two sockets, and a shell's usual limit is 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
