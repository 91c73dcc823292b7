import contextlib
import os
import queue
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from tests.screens.scenes import strings
from voice_host.screens.server import Screens
from voice_host.screens.window import open_window
from voice_host.system.errors import Unavailable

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
    with contextlib.closing(Screens("en", strings("en"), print, float, phones=False, port=None)) as screens:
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


def test_a_browser_that_does_not_start_gives_way_to_the_next(install, tmp_path, temporary):
    install("chromium-browser", "exit 1")  # as on Ubuntu without the snap
    install("firefox", f"echo > {tmp_path}/opened")
    failures = []
    with contextlib.closing(open_window(URL, failures.append)):
        wait_for((tmp_path / "opened").exists)
    assert failures == []


def test_a_chromium_that_needs_its_setuid_helper_is_started_again_with_it(install, tmp_path, temporary):
    if "NoNewPrivs:\t1" in Path("/proc/self/status").read_text():
        pytest.skip("no setuid helper works here")
    install("chromium", f"/bin/grep NoNewPrivs /proc/self/status >> {tmp_path}/log; exit 1")
    failures = queue.SimpleQueue()
    with contextlib.closing(open_window(URL, failures.put)):
        failures.get(timeout=30)
    assert (tmp_path / "log").read_text().split() == ["NoNewPrivs:", "1", "NoNewPrivs:", "0"]


@pytest.mark.parametrize("name", ["firefox", "microsoft-edge"])
def test_a_browsers_home_is_its_profile_and_it_keeps_the_key_to_the_display(
    install, tmp_path, temporary, monkeypatch, name
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delenv("XAUTHORITY", raising=False)
    log = tmp_path / "log"
    install(name, f"echo $XAUTHORITY $HOME $XDG_CONFIG_HOME $XDG_CACHE_HOME > {log}")
    with contextlib.closing(open_window(URL)):
        key, *folders = map(Path, wait_for(lambda: log.exists() and log.read_text()).split())
    assert key == tmp_path / ".Xauthority"
    assert [temporary in folder.parents for folder in folders] == [True] * 3


@pytest.mark.parametrize(("name", "snap"), [("firefox", "firefox"), ("chromium-browser", "chromium")])
def test_a_snap_gets_a_profile_that_it_can_see(install, tmp_path, monkeypatch, name, snap):
    common = tmp_path / "home/snap" / snap / "common"
    (tmp_path / "snaps" / snap).mkdir(parents=True)
    monkeypatch.setattr("voice_host.screens.window._SNAPS", tmp_path / "snaps")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    install(name, f'case "$*" in *{common}/voice-host-*) echo > {tmp_path}/opened; exec /bin/sleep 60;; esac; exit 1')
    with contextlib.closing(open_window(URL)):
        wait_for((tmp_path / "opened").exists)
        assert len(list(common.iterdir())) == 1
    assert list(common.iterdir()) == []


def test_the_window_closes_after_the_host_is_killed(install, tmp_path, temporary):
    install("chromium", f"/bin/sleep 60 & echo > {tmp_path}/opened; wait")
    program = f"from voice_host.screens.window import open_window; window = open_window({URL!r}); input()"
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, env=env) as host:
        wait_for((tmp_path / "opened").exists)
        assert len(processes_using(temporary)) == 4  # the host, its child, the browser and the browser's helper
        host.kill()
    wait_for(lambda: not processes_using(temporary))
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
