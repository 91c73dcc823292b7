"""The child that runs the card window's browser. However the host ends, this ends the browser and its profile."""

import contextlib
import ctypes
import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from voice_host.system.worker import Parent, detached

PROFILE = "{profile}"
_ALLOW, _FAIL_WITH, _EQUALS = 0x7FFF0000, 0x50000, 4  # libseccomp's


@dataclass(frozen=True)
class Launch:
    """With a `folder` the browser is ours: it gets a profile in there, with `files`, and is ended with the host.

    Without, it is the user's own and is left alone. `PROFILE` in `command` and `env` stands for the profile's path.
    """

    command: list[str]
    folder: Path | None = None
    files: dict[str, str] = field(default_factory=dict)
    env: dict[str, str] = field(default_factory=dict)
    without_ipv6: bool = False


class _Comparison(ctypes.Structure):
    _fields_ = (("argument", ctypes.c_uint), ("test", ctypes.c_int), ("values", ctypes.c_uint64 * 2))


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
    with ThreadPoolExecutor(1) as thread:  # a denial binds only its own thread, and what that starts
        if launch.without_ipv6:
            thread.submit(_deny_ipv6).result()
        browser: subprocess.Popen[bytes] = thread.submit(
            lambda: subprocess.Popen(command, env=env, **detached())
        ).result()
    if launch.folder:
        clean_up.callback(_kill, browser)
    return browser


def _deny_ipv6() -> None:
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(_ALLOW))
    call, family = seccomp.seccomp_syscall_resolve_name(b"socket"), _Comparison(0, _EQUALS, (socket.AF_INET6, 0))
    seccomp.seccomp_rule_add_array(rules, _FAIL_WITH | errno.EAFNOSUPPORT, call, 1, ctypes.byref(family))
    seccomp.seccomp_load(rules)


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
