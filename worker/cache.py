"""Results kept by content: in this process, bounded by bytes, and as arrays in a shared store."""

import hashlib
import io
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

import numpy as np
import orjson
from cachetools import LRUCache

T = TypeVar("T")
Arrays = dict[str, np.ndarray]

DEFAULT_BYTES = 256 * 2**20
# What an entry costs beyond its value: key, links and array headers.
ENTRY_BYTES = 2048


class Store(Protocol):
    """Bytes shared between workers. It keeps engine versions apart, and may forget anything."""

    def get(self, key: str) -> bytes | None: ...

    def set(self, key: str, value: bytes) -> None: ...


def _size(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if isinstance(value, dict):
        return sys.getsizeof(value) + _size(list(value)) + _size(list(value.values()))
    if isinstance(value, list | tuple):
        # Long lists are alike throughout, so a few items stand for all.
        some = value[:: max(1, len(value) // 16)]
        return sys.getsizeof(value) + sum(map(_size, some)) * len(value) // max(1, len(some))
    return _size(vars(value)) if hasattr(value, "__dict__") else sys.getsizeof(value)


_memory: LRUCache[str, Any]
_store: Store | None


def configure(max_bytes: int = DEFAULT_BYTES, store: Store | None = None) -> None:
    """Start with an empty memory of this size."""
    global _memory, _store
    _memory = LRUCache(max_bytes, getsizeof=lambda value: _size(value) + ENTRY_BYTES)
    _store = store


configure()


def digest(*parts: Any) -> str:
    """A key for JSON values and arrays."""
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SERIALIZE_NUMPY)).hexdigest()[:32]


def peek(key: str) -> Any:
    return _memory.get(key)


def keep(key: str, value: T) -> T:
    with suppress(ValueError):  # larger than the whole cache
        _memory[key] = value
    return value


def remember(key: str, compute: Callable[[], T]) -> T:
    found = peek(key)
    return keep(key, compute()) if found is None else found


def shared(key: str, compute: Callable[[], Arrays]) -> Arrays:
    """Arrays from the shared store, computed and put there if no worker has yet."""
    if _store is None:
        return compute()
    if stored := _store.get(key):
        return dict(np.load(io.BytesIO(stored), allow_pickle=False))
    arrays = compute()
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    _store.set(key, buffer.getvalue())
    return arrays
