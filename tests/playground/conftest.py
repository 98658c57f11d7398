import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.playground.visitor import Visitor

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@pytest.fixture(scope="package")
def browser():
    assert shutil.which("chromium"), "The browser tests need `chromium` on PATH."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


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
