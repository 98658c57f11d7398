"""The engine's version: a digest of its source, so that no cache outlives the code that filled it."""

import hashlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]


@cache
def engine_version() -> str:
    digest = hashlib.sha256()
    for pattern in ("teachd/**/*.py", "service/**/*.py", "worker/**/*.py", "worker/**/*.lua"):
        for path in sorted(ROOT.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
