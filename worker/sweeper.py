"""Finds what a crash or a lost key has left behind. Every pool sweeps once a second."""

from typing import Any

from rq import worker_registration

from worker.fair_queue import FairQueue
from worker.job_store import JobStore

# RQ's lists of ended runs never expire. With an expiry, a full Redis can evict them.
HISTORY_SECONDS = 86_400


class Sweeper:
    def __init__(self, jobs: JobStore) -> None:
        self.jobs = jobs
        self.suspects: set[str] = set()
        """Runs that were out of place at the last sweep. Any may be for a moment, so it takes two."""

    def sweep(self) -> None:
        for run in self.jobs.step("expire"):
            self.jobs.drop_run(run)
        running = self.jobs.step("running")
        suspects = self._restart_jobs_of_dead_workers(running)
        going_on = {run_id.decode() for _, run_id, _, _ in running}
        for queue in (self.jobs.quick, self.jobs.long):
            suspects |= self._replace_lost_runs(queue) | self._write_off_killed_runs(queue, going_on)
            _tidy_registries(queue)
        self.suspects = suspects

    def _restart_jobs_of_dead_workers(self, running: list[list[Any]]) -> set[str]:
        """After Redis was down every lease has run out, so the other pools get until the next sweep."""
        lapsed = {run_id.decode(): (job_id, worker) for job_id, run_id, worker, expired in running if expired}
        for run_id in lapsed.keys() & self.suspects:
            self.jobs.lose_worker(*map(bytes.decode, lapsed[run_id]))
        return set(lapsed)

    def _replace_lost_runs(self, queue: FairQueue) -> set[str]:
        """Give a new run to each waiting job that the queue does not hold."""
        with queue.connection.pipeline() as pipeline:
            pipeline.hkeys(f"teachd:waiting:{queue.name}")
            pipeline.lrange(queue.key, 0, -1)
            waiting, held = pipeline.execute()
        lost = {run_id.decode() for run_id in set(waiting) - set(held)}
        for run_id in lost & self.suspects:
            self.jobs.start_run(self.jobs.step("replace_run", queue.name, run_id))
            queue.intermediate_queue.remove(run_id)
            queue.connection.delete(queue.job_class.key_for(run_id))
        return lost

    def _write_off_killed_runs(self, queue: FairQueue, running: set[str]) -> set[str]:
        """Have RQ fail the runs that it takes to be executing and that no worker will report on."""
        registry = queue.started_job_registry
        executions = dict(registry.get_job_and_execution_ids(cleanup=False))
        killed = executions.keys() - running
        if overdue := {f"{run_id}:{executions[run_id]}": 0 for run_id in killed & self.suspects}:
            queue.connection.zadd(registry.key, overdue, xx=True)
            registry.cleanup()
        return killed


def _tidy_registries(queue: FairQueue) -> None:
    """RQ's workers do this every ten minutes, which is too seldom for a small Redis."""
    worker_registration.clean_worker_registry(queue)
    for registry in (queue.finished_job_registry, queue.failed_job_registry):
        registry.cleanup()
        queue.connection.expire(registry.key, HISTORY_SECONDS)
