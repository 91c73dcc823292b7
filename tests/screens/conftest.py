import os
import shutil
import socket
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.screens.firefox import UNPAINTED, Firefox, FirefoxPage
from tests.screens.live import Evening
from tests.screens.scenes import strings
from tests.support.product import children
from voice_host.messages.events import AccessChanged, WindowChanged
from voice_host.screens.server import Screens

# The shell draws the same pages for half the processor time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
_UNPAINT = f"""document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("{UNPAINTED}");"""


@pytest.fixture
def events():
    return []


@pytest.fixture
def screens(events):
    """With no host behind them. What they post about themselves is not among the `events`."""

    def post(event):
        if not isinstance(event, AccessChanged | WindowChanged):
            events.append(event)

    served = Screens("en", strings("en"), post, lambda: 0.5, phones=True, port=None)
    yield served
    served.close()


@pytest.fixture(scope="module")
def browser():
    """For one module at a time, because Playwright keeps an event loop running in this thread."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if path is None:
        pytest.skip("needs Chromium on the PATH (sudo apt install chromium)")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET + FEWER_PROCESSES)
        # Playwright gives it a session of its own, which Linux would not weigh by our niceness.
        for process in children(module="--remote-debugging-pipe")[:1]:
            with suppress(OSError):
                Path(f"/proc/{process.pid}/autogroup").write_text(str(os.nice(0)))
        yield chromium


@pytest.fixture
def new_page(browser):
    """Each page is a device of its own. A script error, or a breach of the content policy, fails the test.

    Motion and paint take half of a page's processor time, so a test has to ask for them. A page that is not painted
    is laid out, and takes taps, all the same.
    """
    contexts, errors = [], []

    def make(width=1280, height=720, painted=False, **options):
        options.setdefault("reduced_motion", "reduce")
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        if not painted:
            contexts[-1].add_init_script(_UNPAINT)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: errors.append(line.text) if "Content Security" in line.text else None)
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr")
    if path is None:
        pytest.skip("needs Debian's Firefox on the PATH (sudo apt install firefox-esr)")
    with closing(Firefox(path, tmp_path_factory.mktemp("firefox"))) as running:
        yield running


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.long)])
def any_page(request):
    """As `new_page`, in each browser."""
    if request.param == "chromium":
        yield request.getfixturevalue("new_page")
        return
    running = request.getfixturevalue("firefox")
    running.errors.clear()
    with ExitStack() as pages:
        yield lambda width=1280, height=720: pages.enter_context(closing(FirefoxPage(running, width, height)))
    assert not [error for error in running.errors if "/link" not in error]


@pytest.fixture
def evening(table):
    """Takes what `table` takes."""
    with ExitStack() as stack:

        def begin(*arguments, phones=True, **options):
            begun = Evening(table(*arguments, **options), lambda: table(resume=True), phones=phones)
            stack.callback(lambda: begun.screens.close())
            return begun

        yield begin


@pytest.fixture
def other_addresses():
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("needs loopback addresses besides 127.0.0.1, as on Linux")
