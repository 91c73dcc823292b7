"""The child that runs the card window's browser. However the host ends, this ends the browser and its profile."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

from voice_host.system.worker import Parent, detached

PROFILE = "{profile}"


@dataclass(frozen=True)
class Launch:
    """With a `folder` the browser is ours: it gets a profile in there, with `files`, and is ended with the host.

    Without, it is the user's own and is left alone. `PROFILE` in `command` and `env` stands for the profile's path.
    """

    command: list[str]
    folder: Path | None = None
    files: dict[str, str] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)


def serve(parent: Parent) -> None:
    """Answers each `Launch` when its browser has ended: with the status, or with the OSError that it met."""
    clean_up, changing = contextlib.ExitStack(), threading.Lock()

    def leave() -> None:
        changing.acquire()
        clean_up.close()

    parent.on_exit = leave
    while True:
        launch = parent.receive()
        try:
            with changing:
                clean_up.close()
                browser = _start(launch, clean_up)
            parent.send(browser.wait())
        except OSError as error:
            parent.send(error)


def _start(launch: Launch, clean_up: contextlib.ExitStack) -> subprocess.Popen[bytes]:
    profile = ""
    if launch.folder:
        launch.folder.mkdir(parents=True, exist_ok=True)
        profile = tempfile.mkdtemp(prefix="voice-host-", dir=launch.folder)
        clean_up.callback(_remove, Path(profile))
        for name, text in launch.files.items():
            Path(profile, name).write_text(text, encoding="utf-8")
    command = [word.replace(PROFILE, profile) for word in launch.command]
    env = os.environ | {name: value.replace(PROFILE, profile) for name, value in launch.env.items()}
    browser = subprocess.Popen(command, env=env, **detached())
    if launch.folder:
        clean_up.callback(_kill, browser)
    return browser


def _kill(browser: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if browser.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(browser.pid)], check=False)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(browser.pid, signal.SIGKILL)
    browser.wait()


def _remove(profile: Path) -> None:
    # The browser's helpers die a moment after it does, and may write a last file meanwhile.
    for _ in range(20):
        if not profile.exists():
            return
        shutil.rmtree(profile, ignore_errors=True)
        time.sleep(0.02)
