"""Prometheus metrics. The counts are kept in Redis, so any API process reports the whole service."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from math import inf

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from redis import RedisError

from worker.job_store import JobStore

BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, inf)
COUNTED = {
    "requests": ("Requests to the API.", ["route", "status"]),
    "submissions": ("Valid requests: new, joined, cached or refused.", ["outcome"]),
    "jobs": ("Jobs that have ended.", ["status"]),
    "deaths": ("Workers that died in a job.", []),
    "domain_cache": ("Look-ups of compiled domains in Redis.", ["outcome"]),
}


def install(app: Flask, store: JobStore) -> None:
    @app.get("/metrics")
    def metrics() -> Response:
        return Response(generate_latest(_Collector(store)), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def observe(store: JobStore, route: str, status: int, seconds: float) -> None:
    bucket = next(bound for bound in BUCKETS if seconds <= bound)
    with suppress(RedisError):
        store.count(
            {f"requests {route} {status}": 1, f"bucket {route} {bucket}": 1, f"seconds {route}": seconds}
        )


class _Collector(Collector):
    def __init__(self, store: JobStore) -> None:
        self.store = store

    def collect(self) -> Iterator[Metric]:
        counts = {tuple(name.split()): value for name, value in self.store.counts().items()}
        yield from self._queues()
        yield _latency(counts)
        for name, (description, labels) in COUNTED.items():
            family = CounterMetricFamily(f"teachd_{name}", description, labels=labels)
            for (kind, *values), count in counts.items():
                if kind == name:
                    family.add_metric(values, count)
            yield family

    def _queues(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily("teachd_queue_depth", "Jobs waiting for a worker.", labels=["queue"])
        workers = GaugeMetricFamily("teachd_workers", "Workers that are alive.", labels=["queue"])
        for name, queue in (("quick", self.store.quick), ("long", self.store.long)):
            depth.add_metric([name], queue.count)
            workers.add_metric([name], self.store.live_workers(queue))
        yield from (depth, workers)


def _latency(counts: dict[tuple[str, ...], float]) -> Metric:
    family = HistogramMetricFamily("teachd_request_seconds", "Time taken to answer.", labels=["route"])
    for (kind, *labels), total in counts.items():
        if kind == "seconds":
            below = accumulate(counts.get(("bucket", *labels, str(bound)), 0) for bound in BUCKETS)
            family.add_metric(labels, list(zip(map(floatToGoString, BUCKETS), below, strict=True)), total)
    return family
