"""Real teachd and Redis processes on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import redis

from service.private_redis import find_server

ROOT = Path(__file__).parents[1]
TEACHD = (sys.executable, "-m", "service")


def eventually(condition, seconds=30):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return value


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def environment(**settings):
    """This process's variables, with no teachd settings but those given."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TEACHD_")}
    return inherited | {f"TEACHD_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    def __init__(self, command, output, **options):
        self.output_path = output
        with output.open("ab") as file:
            self.popen = subprocess.Popen(command, stdout=file, stderr=file, **options)

    @property
    def output(self):
        return self.output_path.read_text()

    def descendants(self):
        return psutil.Process(self.popen.pid).children(recursive=True)

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Teachd(Process):
    """`teachd serve`, `api` or `worker`, started. The first two have a `url` and an `http` client."""

    def __init__(self, command, folder, program=TEACHD, cwd=ROOT, **settings):
        output = folder / f"{command}-{time.monotonic_ns()}.log"
        super().__init__([*program, command], output, cwd=cwd, env=environment(**{"port": 0} | settings))
        try:
            found = self._await("worker started" if command == "worker" else r"teachd is \w+ at (http\S+)")
        except BaseException:
            self.stop()
            raise
        if command != "worker":
            self.url = found[1]
            self.http = httpx.Client(base_url=self.url, timeout=70, trust_env=False)

    def __exit__(self, *_):
        # gunicorn lingers over connections that are kept alive.
        if hasattr(self, "http"):
            self.http.close()
        self.stop()

    def _await(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or self.popen.poll() is not None, 60)
        assert self.popen.poll() is None, self.output
        return re.search(pattern, self.output)

    def logged(self, event):
        lines = [json.loads(line) for line in self.output.splitlines(keepends=True) if line.endswith("}\n")]
        return [line for line in lines if line["event"] == event]

    def child(self, name):
        return [line["child_pid"] for line in self.logged("child started") if line["child"] == name][-1]

    def workers(self, queue):
        started = [line["worker_pid"] for line in self.logged("worker started") if line["queue"] == queue]
        return list(filter(is_running, started))


class Redis:
    """A Redis that can be stopped and started again. A durable one keeps its data meanwhile."""

    def __init__(self, folder, durable=False):
        self.folder = folder
        self.command = [find_server(), "--port", "0", "--unixsocket", "redis.sock", "--save", ""]
        self.command += ["--appendonly", "yes" if durable else "no"]
        self.url = f"unix://{folder}/redis.sock"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        self.process = Process(self.command, self.folder / "redis.log", cwd=self.folder)
        eventually(self._answers)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()

    def kill(self):
        self.process.popen.kill()
        self.process.popen.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
