import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.driver import Driver
from tests.web.serving import PATIENCE, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def server():
    with serving() as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("AMBIGUITY_NEEDS_BROWSER") else pytest.skip
        give_up("the page's tests need Chromium, such as Debian's package chromium")
    expect.set_options(timeout=1000 * PATIENCE / 4)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, server):
    """Open the page. It must then raise no error, and ask nothing of any other server."""
    users = []

    def open_page(fragment="#v=2&size=3x2&rows=HHH-121", address=server.address, **options):
        users.append(user := Driver(browser.new_context(**options).new_page(), address))
        user.go(fragment)
        return user

    yield open_page
    for user in users:
        user.page.context.close()
    assert [fault for user in users for fault in user.faults] == []
