"""Compiled domains in Redis, for workers that have not met them yet."""

from typing import Any

from worker.job_store import JobStore
from worker.version import engine_version

# Redis serves nobody else while it copies a value.
LARGEST_BYTES = 64 * 2**20


class ArrayStore:
    def __init__(self, jobs: JobStore, seconds: int) -> None:
        self.jobs = jobs
        self.seconds = seconds
        self.prefix = f"teachd:{engine_version()}:arrays:"

    def get(self, key: str) -> bytes | None:
        value: Any = self.jobs.redis.getex(self.prefix + key, ex=self.seconds)
        self.jobs.count({"domain_cache hit" if value else "domain_cache miss": 1})
        return value

    def set(self, key: str, value: bytes) -> None:
        # A value that cannot fit would evict everything else, and the worker would wait for room in vain.
        memory: Any = self.jobs.redis.info("memory")
        if len(value) <= min(LARGEST_BYTES, memory.get("maxmemory", 0) // 8 or LARGEST_BYTES):
            self.jobs.redis.set(self.prefix + key, value, ex=self.seconds)
