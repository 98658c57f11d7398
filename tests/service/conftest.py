from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.live import Redis, Teachd
from tests.service.rig import TRIALS


@pytest.fixture(scope="session")
def trials(tmp_path_factory):
    """A shared server of the trial operation, for tests that leave it as they found it."""
    with Teachd("serve", tmp_path_factory.mktemp("trials"), TRIALS, workers=1) as running:
        yield running


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start(tmp_path, cleanup):
    """Start a teachd command that serves the trial operation, for this test alone."""
    return lambda command="serve", **settings: cleanup.enter_context(
        Teachd(command, tmp_path, **{"program": TRIALS} | settings)
    )


@pytest.fixture
def start_redis(cleanup):
    # Not under tmp_path, which may be too long for a socket's name.
    folder = Path(cleanup.enter_context(TemporaryDirectory()))
    return lambda durable=False: cleanup.enter_context(Redis(folder, durable))
