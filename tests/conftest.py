import pytest

from tests.live import Teachd


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A live `teachd serve` with default settings: `service.url`, and `service.http`, an httpx client."""
    with Teachd("serve", tmp_path_factory.mktemp("service")) as running:
        yield running
