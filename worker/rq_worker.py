"""RQ's non-forking worker. A fork for each job would lose the caches."""

import time

from redis import Redis
from redis.client import Pipeline
from rq import SimpleWorker, worker_registration
from rq.exceptions import StopRequested
from rq.utils import now
from rq.worker import WorkerStatus

from teachd import serializer
from worker.fair_queue import FairQueue
from worker.job_store import LEASE_SECONDS

BEAT_SECONDS = 1


class Worker(SimpleWorker):
    """Stock but for its heartbeat and its way of stopping.

    RQ's heartbeat keeps a dead worker listed for over a minute, so /readyz would lie, and it does not list a
    live one again after Redis has lost the record.
    """

    def __init__(self, queue: FairQueue) -> None:
        # With this `worker_ttl` an idle worker blocks for a second at a time, and beats in between.
        super().__init__(
            [queue], connection=queue.connection, serializer=serializer, prepare_for_work=False, worker_ttl=1
        )
        self.birth_date = now()
        self.next_beat = 0.0

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        # RQ misses a request to stop that comes between its last look and its wait for the next job.
        if self._shutdown_requested_date and self.get_state() == WorkerStatus.IDLE and pipeline is None:
            raise StopRequested
        if time.monotonic() >= self.next_beat:
            self.announce(self.connection, self.get_state())

    def unsubscribe(self) -> None:
        """Leave the listening thread to end with the process. RQ's wait for it can last a minute."""

    def announce(self, redis: Redis, state: str) -> None:
        """List this worker as alive for one lease. While it is busy, its pool does so."""
        self.last_heartbeat, self.next_beat = now(), time.monotonic() + BEAT_SECONDS
        with redis.pipeline() as pipeline:
            pipeline.hset(self.key, mapping=self.serialize() | {"state": state})
            pipeline.expire(self.key, LEASE_SECONDS)
            worker_registration.register(self, pipeline)
            pipeline.execute()
