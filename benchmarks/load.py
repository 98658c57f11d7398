"""The service under load and under faults: python -m benchmarks.load [crowd scaling chaos memory]"""

import http.client
import itertools
import os
import random
import signal
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import orjson
import psutil

from teachd import local
from tests.live import Redis, Teachd

NEXT = "/v1/demonstrations/next"
ASYNC = {"Prefer": "respond-async"}
Json = dict[str, Any]


class Caller:
    """One kept connection. The load shares the cores with the service, so it uses the cheapest client."""

    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)

    def call(
        self, method: str, path: str, body: Json | None = None, headers: Json | None = None
    ) -> tuple[int, Json]:
        self.connection.request(method, path, body and orjson.dumps(body), headers or {})
        reply = self.connection.getresponse()
        return reply.status, orjson.loads(reply.read())

    def finish(self, path: str, body: Json, headers: Json | None = None) -> Json:
        """Send once and poll until the job ends, as a caller that trusts a 202. Only a 503 is tried again."""
        request: tuple[Any, ...] = ("POST", path, body, headers)
        while True:
            status, job = self.call(*request)
            if status == 503:
                time.sleep(0.2)
            elif job["status"] in ("queued", "running"):
                request = ("GET", f"/v1/jobs/{job['id']}", None, {"Prefer": "wait=30"})
            else:
                return job

    def close(self) -> None:
        self.connection.close()


def in_parallel(
    url: str, callers: int, work: Callable[[Caller, Any], Any], items: Iterable[Any]
) -> list[Any]:
    """`work` on each item, in no order."""
    remaining = iter(items)

    def take_turns(_: int) -> list[Any]:
        with closing(Caller(url)) as caller:
            return [work(caller, item) for item in remaining]

    with ThreadPoolExecutor(callers) as threads:
        return list(itertools.chain(*threads.map(take_turns, range(callers))))


def post(caller: Caller, body: Json) -> int:
    return caller.call("POST", NEXT, body)[0]


def new_belief() -> Json:
    constraints = [[0, 0, -1], [-1, 0, random.uniform(0, 2)], [0, 1, random.uniform(0, 3)]]
    return {"domain": {"preset": "delivery"}, "belief": {"constraints": constraints}}


def new_domain() -> Json:
    weights = [random.uniform(-4, -2), random.uniform(2.5, 4.5), -1]
    return {"domain": {"preset": "delivery", "weights": weights}}


def long_job() -> Json:
    tests = {"domain": {"preset": "colored_tiles"}, "counterfactuals": "sampled", "samples": 1024}
    return tests | {"seed": random.randrange(2**31)}


def probe_health(url: str, seconds: float) -> list[float]:
    times, deadline = [], time.monotonic() + seconds
    with closing(Caller(url)) as caller:
        while (began := time.monotonic()) < deadline:
            caller.call("GET", "/healthz")
            times.append(1000 * (time.monotonic() - began))
            time.sleep(0.02)
    return times


def crowd(folder: Path, learners: int = 200, seconds: int = 15) -> None:
    """Learners with distinct beliefs, beside a long job. Health is probed from a process of its own."""
    with Teachd("serve", folder) as server, ProcessPoolExecutor(1) as prober:
        in_parallel(server.url, 4, post, [new_belief() for _ in range(20)])
        job = server.http.post("/v1/curricula", json=long_job(), headers=ASYNC).headers["Location"]
        probing = prober.submit(probe_health, server.url, seconds)
        began = time.monotonic()
        requests = iter(lambda: None if probing.done() else new_belief(), None)
        statuses = Counter(in_parallel(server.url, learners, post, requests))
        rate = statuses[200] / (time.monotonic() - began)
        health, beside = probing.result(), server.http.delete(job).json()["status"]
    print(f"crowd: {learners} learners, {rate:.0f} computed answers a second, statuses {dict(statuses)}")
    median, p99 = statistics.median(health), statistics.quantiles(health, n=100)[-1]
    print(f"  /healthz: median {median:.1f} ms, 99% {p99:.1f} ms, worst {max(health):.1f} ms")
    print(f"  the long job {'ran throughout' if beside == 'canceled' else 'ended early: ' + beside}")


def scaling(folder: Path, domains: int = 100) -> None:
    rates = []
    for workers in (1, 2):
        with Teachd("serve", folder, workers=workers) as server:
            began = time.monotonic()
            statuses = in_parallel(server.url, 4, post, [new_domain() for _ in range(domains)])
            rates.append(statuses.count(200) / (time.monotonic() - began))
    print(f"scaling: cold domains a second, {rates[0]:.1f} with one worker and {rates[1]:.1f} with two")
    print(f"  {rates[1] / rates[0]:.2f} times")


def kill_workers(server: Teachd, finished: threading.Event) -> int:
    kills = 0
    while not finished.wait(random.uniform(0.1, 0.5)):
        with suppress(ProcessLookupError, IndexError):
            os.kill(random.choice(server.workers("quick")), signal.SIGKILL)
            kills += 1
    return kills


def chaos(folder: Path, jobs: int = 1000) -> None:
    """Redis keeps its data, as in compose.yaml. Each answer is compared with one computed here."""
    finished = threading.Event()
    with Redis(folder, durable=True) as redis, Teachd("serve", folder, redis_url=redis.url) as server:

        def work(caller: Caller, number: int) -> tuple[Json, Json]:
            if number == jobs // 2:
                redis.kill()
                time.sleep(1)
                redis.start()
            body = new_belief()
            return body, caller.finish(NEXT, body, ASYNC)

        with ThreadPoolExecutor() as threads:
            killing = threads.submit(kill_workers, server, finished)
            try:
                ended = in_parallel(server.url, 16, work, range(jobs))
            finally:
                finished.set()
    verdicts = Counter(_verdict(body, job) for body, job in ended)
    print(f"chaos: {jobs} jobs, {killing.result()} workers killed, Redis killed once: {dict(verdicts)}")


def _verdict(body: Json, job: Json) -> str:
    if job["status"] == "succeeded":
        return "right" if job["result"] == local.run(NEXT, body) else "wrong"
    return f"failed: {job['error']['detail']}" if "error" in job else "lost"


def memory(folder: Path, domains: int = 2000, rounds: int = 8) -> None:
    print(f"memory: resident MB of the largest worker and API process, every {domains // rounds} domains")
    with Teachd("serve", folder) as server:
        api = psutil.Process(server.child("api"))
        for _ in range(rounds):
            statuses = Counter(
                in_parallel(server.url, 2, post, [new_domain() for _ in range(domains // rounds)])
            )
            groups = map(psutil.Process, server.workers("quick")), api.children()
            worker_mb, api_mb = (max(each.memory_info().rss for each in group) / 2**20 for group in groups)
            print(f"  worker {worker_mb:.0f}, API {api_mb:.0f}, statuses {dict(statuses)}")


if __name__ == "__main__":
    parts: dict[str, Callable[[Path], None]] = {
        part.__name__: part for part in (crowd, scaling, chaos, memory)
    }
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
