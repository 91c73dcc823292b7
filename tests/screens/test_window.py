import contextlib
import queue
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from voice_host.errors import Unavailable
from voice_host.screens.server import Screens
from voice_host.screens.window import open_window

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for browsers with shell scripts")
URL = "http://127.0.0.1/card/never-fetched"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@pytest.fixture
def temporary(monkeypatch):
    """Short, because Chromium puts a Unix socket in it."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setattr(tempfile, "tempdir", folder)
        yield Path(folder)


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "unused")

    def program(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return program


@pytest.fixture
def display(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("chromium")):
        pytest.skip("needs Chromium and Xvfb (sudo apt install chromium xvfb)")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        server.terminate()


def processes_using(folder):
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if str(folder) in " ".join([*process.cmdline(), *process.environ().values()]):
                found.append(process)
    return found


def test_a_real_window_loads_the_card_page_and_leaves_nothing_behind(display, temporary, monkeypatch):
    connected = []
    monkeypatch.setattr("voice_host.screens.hub.Hub.connect", lambda _, client: connected.append(client.screen))
    with contextlib.closing(Screens("en", {}, print, float, phones=False, port=None)) as screens:
        with contextlib.closing(open_window(screens.urls["card"])):
            assert wait_for(lambda: connected)[0] == "card"
            assert len(processes_using(temporary)) > 1
        wait_for(lambda: not processes_using(temporary))
    assert list(temporary.iterdir()) == []


def test_no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(Unavailable, match="no display"):
        open_window(URL)


def test_no_browser(install):
    with pytest.raises(Unavailable, match="apt install chromium"):
        open_window(URL)


def test_a_browser_that_fails_is_reported(install, temporary):
    install("chromium", "exit 3")
    failures = queue.SimpleQueue()
    with contextlib.closing(open_window(URL, failures.put)):
        assert "(chromium) ended with status 3" in failures.get(timeout=30)
    assert list(temporary.iterdir()) == []


@pytest.mark.parametrize(
    ("installed", "chosen", "arguments"),
    [
        (["xdg-open", "firefox", "brave-browser"], "brave-browser", f"--app={URL} --user-data-dir="),
        (["xdg-open", "firefox"], "firefox", f"--new-window {URL}"),
        (["xdg-open"], "xdg-open", URL),
    ],
)
def test_the_best_browser_is_chosen(install, tmp_path, temporary, installed, chosen, arguments):
    log = tmp_path / "log"
    for name in installed:
        install(name, f'echo {name} "$@" > {log}')
    with contextlib.closing(open_window(URL)):
        line = wait_for(lambda: log.exists() and log.read_text())
    assert line.startswith(chosen)
    assert arguments in line
