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
    contexts, faults = [], []

    def note_if_foreign(request):
        if not request.url.removeprefix("blob:").startswith((server.address, "data:")):
            faults.append(request.url)

    def note_if_error(message):
        if message.type == "error":
            faults.append(message.text)

    def open_page(fragment="#v=1&size=3x2&rows=HHH-121", **options):
        contexts.append(context := browser.new_context(**options))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_if_error)
        page.on("request", note_if_foreign)
        page.goto(server.address + fragment)
        expect(page.locator("#verdict")).not_to_have_attribute("data-kind", "pending")
        return Driver(page)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
