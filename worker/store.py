"""Compiled domains in Redis, for workers that have not met them yet."""

from typing import Any

from worker.board import Board
from worker.version import engine_version

# Redis serves nobody else while it copies a value.
LARGEST_BYTES = 64 * 2**20


class RedisStore:
    def __init__(self, board: Board, seconds: int) -> None:
        self.board = board
        self.seconds = seconds
        self.prefix = f"teachd:{engine_version()}:arrays:"

    def get(self, key: str) -> bytes | None:
        value: Any = self.board.redis.getex(self.prefix + key, ex=self.seconds)
        self.board.count({"domain_cache hit" if value else "domain_cache miss": 1})
        return value

    def set(self, key: str, value: bytes) -> None:
        if len(value) <= LARGEST_BYTES:
            self.board.redis.set(self.prefix + key, value, ex=self.seconds)
