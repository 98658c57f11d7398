import pytest
from playwright.sync_api import expect

from tests.playground.visitor import Visitor, chromium


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=30_000)
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, service):
    """Open the playground. Afterwards, no visitor may have met an error or asked another host."""
    visitors = []

    def visit(view, url=service.url, **options):
        visitors.append(Visitor(browser, url, **options))
        visitors[-1].page.goto(f"{url}/#{view}")
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert all(request.url.startswith(visitor.url) for request in visitor.requests)
