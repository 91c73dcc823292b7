import shutil
import socket

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.screens.scenes import strings
from voice_host.screens.server import Screens

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture
def events():
    return []


@pytest.fixture
def screens(events):
    served = Screens("en", strings("en"), events.append, lambda: 0.5, phones=True, port=None)
    yield served
    served.close()


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, because Playwright keeps an event loop running in this thread."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on the PATH (sudo apt install chromium)")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def new_page(browser):
    """Each page is a device of its own. A script error, or a breach of the content policy, fails the test."""
    contexts, errors = [], []

    def make(width=1280, height=720, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: errors.append(line.text) if "Content Security" in line.text else None)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def other_addresses():
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("needs loopback addresses besides 127.0.0.1, as on Linux")
