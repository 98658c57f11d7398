"""Connections to Redis."""

from redis import ConnectionError, OutOfMemoryError, Redis, TimeoutError
from redis.backoff import ConstantBackoff
from redis.retry import Retry

# Blocking reads last a second, so a longer silence means that Redis is gone.
SILENCE_SECONDS = 5


def connect(url: str, *, patient: bool = False) -> Redis:
    """A patient connection waits while Redis is down or full. Any other raises at once."""
    passing = (ConnectionError, TimeoutError, OutOfMemoryError)
    return Redis.from_url(
        url,
        protocol=2,
        socket_timeout=SILENCE_SECONDS,
        socket_connect_timeout=2,
        max_connections=2**20,
        retry=Retry(ConstantBackoff(0.2), -1, passing) if patient else Retry(ConstantBackoff(0), 0),
    )
