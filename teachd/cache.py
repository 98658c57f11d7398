"""Results kept by content. A key is made from a function and its arguments, and in no other way."""

import hashlib
import io
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar, TypeVarTuple

import numpy as np
import orjson
from cachetools import LRUCache

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Arrays = dict[str, np.ndarray]

DEFAULT_BYTES = 256 * 2**20
# What an entry costs beyond its value: key, links and array headers.
ENTRY_BYTES = 2048
_MISSING = object()


class Store(Protocol):
    """Bytes shared between processes. It keeps versions of teachd apart, and may forget anything."""

    def get(self, key: str) -> bytes | None: ...

    def set(self, key: str, value: bytes) -> None: ...


class Cache:
    """The results of pure functions, the least recently used forgotten first. Threads may share it.

    An argument is a JSON value, an array, a dataclass of those, or an object whose `key` is a digest of
    its content. Results are shared between callers, so nobody may change one.
    """

    def __init__(self, max_bytes: int = DEFAULT_BYTES, store: Store | None = None) -> None:
        self._memory: LRUCache[str, tuple[Any, int]] = LRUCache(max_bytes, getsizeof=lambda entry: entry[1])
        self._lock = threading.Lock()
        self._store = store

    def get(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`function(*arguments)`, computed only if it is not kept."""
        key = _key(function, arguments)
        with self._lock:
            value: Any = self._memory.get(key, (_MISSING,))[0]
        if value is _MISSING:
            value = function(*arguments)
            entry = (value, _size(value) + ENTRY_BYTES)
            with self._lock, suppress(ValueError):  # larger than the whole cache
                self._memory[key] = entry
        return value

    def peek(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T | None:
        """The result if it is kept, else None."""
        key = _key(function, arguments)
        with self._lock:
            return self._memory.get(key, (None,))[0]

    def shared(self, function: Callable[[*Arguments], Arrays], *arguments: *Arguments) -> Arrays:
        """Arrays from the shared store, computed and put there if no process has done so yet."""
        if self._store is None:
            return function(*arguments)
        key = _key(function, arguments)
        if stored := self._store.get(key):
            return dict(np.load(io.BytesIO(stored), allow_pickle=False))
        arrays, buffer = function(*arguments), io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        self._store.set(key, buffer.getvalue())
        return arrays


def digest(*parts: Any) -> str:
    """A name for some content, which may be anything that `Cache` takes as an argument."""
    named = [getattr(part, "key", part) for part in parts]
    text = orjson.dumps(named, default=_content, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    return hashlib.sha256(text).hexdigest()[:32]


def _content(part: Any) -> Any:
    if isinstance(part, np.ndarray):
        return [part.dtype.char, part.shape, hashlib.sha256(np.ascontiguousarray(part).data).hexdigest()]
    if isinstance(part, np.generic):
        return part.item()
    if isinstance(part, tuple):
        return list(part)
    return part.key if hasattr(part, "key") else {name: getattr(part, name) for name in part.__match_args__}


def _key(function: Callable[..., Any], arguments: tuple[Any, ...]) -> str:
    if "<" in function.__qualname__ or hasattr(function, "__self__"):
        raise TypeError(f"{function.__qualname__} has inputs beside its arguments, so it cannot be cached.")
    return digest(function.__module__, function.__qualname__, *arguments)


def _size(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if isinstance(value, dict):
        return sys.getsizeof(value) + _size(list(value)) + _size(list(value.values()))
    if isinstance(value, list | tuple):
        # Long lists are alike throughout, so a few items stand for all.
        some = value[:: max(1, len(value) // 16)]
        return sys.getsizeof(value) + sum(map(_size, some)) * len(value) // max(1, len(some))
    if isinstance(value, Cache) or not hasattr(value, "__dict__"):
        return sys.getsizeof(value)
    return _size(vars(value))
