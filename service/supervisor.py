"""`teachd serve`: the API, the workers and perhaps a private Redis, each restarted if it dies."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from socket import socket
from tempfile import TemporaryDirectory

from redis import RedisError

from service.private_redis import PrivateRedis
from service.settings import Settings, SettingsError
from service.workers import run_workers
from worker import processes
from worker.connection import connect
from worker.job_store import JobStore

START_SECONDS = 60
STOP_SECONDS = 8
# Also the pause before a child that keeps dying starts again.
WATCH_SECONDS = 0.2

log = logging.getLogger("teachd.serve")


def _run_api(settings: Settings, listener: socket) -> None:
    # Imported in the child, while the workers import the mathematics.
    from service.web.server import run_api

    run_api(settings, listener)


class Supervisor:
    def __init__(self) -> None:
        self.stopping = processes.StopRequest()
        self.targets: dict[str, Callable[[], None]] = {}
        self.children: dict[str, BaseProcess] = {}

    def serve(self, settings: Settings, listener: socket, on_ready: Callable[[], None]) -> None:
        with ExitStack() as cleanup:
            if not settings.redis_url:
                redis = PrivateRedis(Path(cleanup.enter_context(TemporaryDirectory(prefix="teachd-"))))
                settings = settings.model_copy(update={"redis_url": redis.url})
                cleanup.callback(self._stop, "redis")
                self._start("redis", redis.run)
            # Made before any fork, so that all children agree on the engine's version.
            store = JobStore(connect(settings.redis_url))
            cleanup.callback(self._stop, "api", "workers")
            self._start("workers", partial(run_workers, settings))
            self._start("api", partial(_run_api, settings, listener))
            if self._wait_until_ready(store):
                on_ready()
            self._restart_the_dead()

    def _start(self, name: str, target: Callable[[], None]) -> None:
        self.targets[name] = target
        self.children[name] = processes.start(target, signal.SIGTERM)
        log.info("child started", extra={"child": name, "child_pid": self.children[name].pid})

    def _stop(self, *names: str) -> None:
        processes.stop([self.children[name] for name in names if name in self.children], STOP_SECONDS)

    def _dead(self) -> list[str]:
        return [name for name, child in self.children.items() if not child.is_alive()]

    def _wait_until_ready(self, store: JobStore) -> bool:
        deadline = time.monotonic() + START_SECONDS
        cause = "no worker has started"
        while not self.stopping:
            if dead := self._dead():
                raise SettingsError(f"Could not start: {dead[0]} ended at once.")
            if time.monotonic() > deadline:
                raise SettingsError(f"Not ready after {START_SECONDS} s: {cause}")
            try:
                if store.live_workers(store.quick):
                    return True
            except RedisError as error:
                cause = str(error)
            time.sleep(0.02)
        return False

    def _restart_the_dead(self) -> None:
        while not self.stopping:
            for name in self._dead():
                log.warning("child ended", extra={"child": name, "code": self.children[name].exitcode})
                self._start(name, self.targets[name])
            time.sleep(WATCH_SECONDS)
