"""Opens the card window in a browser of its own, and leaves nothing of it behind."""

import atexit
import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from voice_host.errors import Unavailable

_CHROMIUMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "msedge", "brave-browser", "vivaldi"),
)
_CHROMIUM_PLACES = (
    *(f"{name}.app/Contents/MacOS/{name}" for name in ("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser")),
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)
_FIREFOXES = ("firefox", "firefox-esr")
_FIREFOX_PLACES = ("Firefox.app/Contents/MacOS/firefox", "Mozilla Firefox/firefox.exe")

_CHROMIUM_FLAGS = (
    "--start-maximized",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",  # or the desktop asks to unlock its keyring
    "--use-mock-keychain",
    "--disable-extensions",
    "--disable-features=Translate,MediaRouter",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-breakpad",
    "--disable-quic",
    "--no-proxy-server",
    # Even with the flags above it looks up its maker's hosts. --test-type hides the warning bar about this one.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--test-type",
)
_FIREFOX_PREFERENCES = {
    "browser.aboutwelcome.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "termsofuse.bypassNotification": True,
}
_BY_HAND = "or open the card window's address in a browser on this machine."


class Window:
    """With a `profile` the browser is ours, and `close` ends it. Without, it is the user's own and is left alone."""

    def __init__(self, command: list[str], profile: Path | None, failed: Callable[[str], None] | None) -> None:
        self._profile = profile
        self._closed = threading.Event()
        # A killed browser leaves its lock and shared memory files in TMPDIR, so that is the profile too.
        environment = os.environ | ({"TMPDIR": str(profile)} if profile else {})
        quiet = subprocess.DEVNULL
        try:
            self._process = subprocess.Popen(
                command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment, start_new_session=True
            )
        except OSError as error:
            self._remove_profile()
            raise Unavailable(f"{command[0]} does not start ({error.strerror}). Reinstall it, {_BY_HAND}") from None
        atexit.register(self.close)
        threading.Thread(target=self._watch, args=(Path(command[0]).name, failed), daemon=True).start()

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        if self._profile is not None:
            self._kill()
            self._process.wait()
            self._remove_profile()

    def _watch(self, name: str, failed: Callable[[str], None] | None) -> None:
        status = self._process.wait()
        if status != 0 and failed is not None and not self._closed.is_set():
            failed(f"The card window's browser ({name}) ended with status {status}. Check the display, {_BY_HAND}")

    def _kill(self) -> None:
        if sys.platform == "win32":
            if self._process.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _remove_profile(self) -> None:
        # The browser's helpers die a moment after it does, and may write a last file meanwhile.
        for _ in range(20):
            if self._profile is None or not self._profile.exists():
                return
            shutil.rmtree(self._profile, ignore_errors=True)
            time.sleep(0.02)


def find_browser() -> str:
    """The program that would show the card window. Raises Unavailable with the fix."""
    if sys.platform not in ("win32", "darwin") and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise Unavailable(f"There is no display for the card window. Start voice-host from a desktop, {_BY_HAND}")
    found = _find(_CHROMIUMS, _CHROMIUM_PLACES) or _find(_FIREFOXES, _FIREFOX_PLACES) or shutil.which(_opener()[0])
    if not found:
        raise Unavailable(
            f"There is no browser for the card window. Install one (sudo apt install chromium), {_BY_HAND}"
        )
    return found


def open_window(url: str, failed: Callable[[str], None] | None = None) -> Window:
    """Returns without waiting for the browser. If it then fails, `failed` gets one line, from another thread."""
    browser = find_browser()
    if browser == shutil.which(_opener()[0]):
        return Window([*_opener(), url], None, failed)
    profile = _new_profile()
    if Path(browser).stem.lower() in _FIREFOXES:
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX_PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines), encoding="utf-8")
        return Window([browser, "--no-remote", "--profile", str(profile), "--new-window", url], profile, failed)
    # Chromium refuses to start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return Window([browser, f"--app={url}", f"--user-data-dir={profile}", *_CHROMIUM_FLAGS, *as_root], profile, failed)


def _opener() -> list[str]:
    # Not `webbrowser`: it lets the browser print on standard output, and may start a text browser in our terminal.
    return {"darwin": ["open"], "win32": ["rundll32", "url.dll,FileProtocolHandler"]}.get(sys.platform, ["xdg-open"])


def _new_profile() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="voice-host-"))
    except OSError as error:
        raise Unavailable(
            f"The card window needs a temporary folder ({error.strerror}). Make room, {_BY_HAND}"
        ) from None


def _find(names: Iterable[str], places: Iterable[str]) -> str | None:
    if sys.platform == "darwin":
        folders = ["/Applications", str(Path.home() / "Applications")]
    else:
        folders = [os.environ.get(name, "") for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
    installed = [str(Path(folder, place)) for place in places for folder in folders if folder]
    return next(filter(None, map(shutil.which, [*names, *installed])), None)
