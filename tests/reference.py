"""Other people's data, which is not part of the project: tests that need it skip without it."""

import os
from pathlib import Path

import pytest


def reference_file(name):
    folder = os.environ.get("TEACHD_REFERENCE_DATA")
    if not folder:
        pytest.skip("TEACHD_REFERENCE_DATA is not set")
    return Path(folder) / name
