"""Opens the card window in a browser of its own, and leaves nothing of it behind."""

import json
import math
import os
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from voice_host.screens.window_process import PROFILE, Launch
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child
from voice_host.words.texts import localised

_CHROMIUMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "msedge", "brave-browser", "brave", "vivaldi"),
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
    "--disable-features=Translate,MediaRouter,msImplicitSignin",  # Edge would sign in with Windows' account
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
    "network.trr.mode": 5,  # no names are looked up over HTTPS either
    "termsofuse.bypassNotification": True,
}
# Crash reports go to the user's own browser folder, whichever profile is in use.
_NO_CRASH_REPORTS = {"BREAKPAD_DUMP_LOCATION": PROFILE, "MOZ_CRASHREPORTER_DISABLE": "1"}
_SNAPS = Path("/snap/bin")
_STARTING = 10.0  # seconds in which a browser that fails counts as one that does not start
_CLOSING = 5.0


class Window:
    """Tries the browsers in turn until one starts. `failed` gets one line, from another thread, if none does."""

    def __init__(self, launches: Sequence[Launch], failed: Callable[[str], None]) -> None:
        self._closed = threading.Event()
        self._child = Child("voice_host.screens.window_process:serve", "card window", cancelled=self._closed)
        threading.Thread(target=self._watch, args=(launches, failed), name="browser", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._child.close(grace=_CLOSING)

    def _watch(self, launches: Sequence[Launch], failed: Callable[[str], None]) -> None:
        try:
            failure = self._show(launches)
        except Unavailable as error:
            failure = str(error)
        if failure and not self._closed.is_set():
            failed(failure)

    def _show(self, launches: Sequence[Launch]) -> str | None:
        failures = []
        for launch in launches:
            self._child.send(launch)
            began, name = time.monotonic(), Path(launch.command[0]).name
            ending = self._child.receive(math.inf)
            if ending == 0:
                return None
            if isinstance(ending, OSError):
                failures.append(localised("window.no_start", name=name, cause=ending.strerror))
            else:
                failures.append(localised("window.ended", name=name, status=ending))
            if time.monotonic() > began + _STARTING:
                return failures[-1]
        return failures[0]


def find_browsers() -> list[str]:
    """The programs that could show the card window, the best first. Raises Unavailable with the fix."""
    if sys.platform not in ("win32", "darwin") and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise Unavailable(localised("window.no_display"))
    found = [*_find(_CHROMIUMS, _CHROMIUM_PLACES), *_find(_FIREFOXES, _FIREFOX_PLACES), *_find(_opener()[:1], ())]
    if not found:
        raise Unavailable(localised("window.no_browser"))
    return found


def open_window(url: str, failed: Callable[[str], None] = lambda failure: None) -> Window:
    """Returns without waiting for the browser."""
    return Window([launch for browser in find_browsers() for launch in _launches(browser, url)], failed)


def _launches(browser: str, url: str) -> list[Launch]:
    if browser == shutil.which(_opener()[0]):
        return [Launch([*_opener(), url])]
    name = Path(browser).stem.lower()
    snap = name.removesuffix("-browser")  # Ubuntu's chromium-browser starts the snap called chromium
    if (_SNAPS / snap).exists():
        # A snap has a /tmp of its own, so it would not see a profile in ours.
        folder, env = Path.home() / "snap" / snap / "common", _NO_CRASH_REPORTS
    else:
        folder, env = _temporary_folder(), _NO_CRASH_REPORTS | _home_in_profile()
    if name in _FIREFOXES:
        lines = "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in _FIREFOX_PREFERENCES.items())
        command = [browser, "--no-remote", "--profile", PROFILE, "--new-window", url]
        return [Launch(command, folder, {"user.js": lines}, env)]
    # Chromium refuses to start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    plain = Launch([browser, f"--app={url}", f"--user-data-dir={PROFILE}", *_CHROMIUM_FLAGS, *as_root], folder, env=env)
    # No flag stops it from looking for a route to Google's IPv6 name server. Linux can deny it IPv6, but then also
    # denies it setuid helpers, without which some installations do not start.
    return [replace(plain, without_ipv6=True), plain] if sys.platform == "linux" else [plain]


def _home_in_profile() -> dict[str, str]:
    """A browser and its libraries keep locks, caches and certificates beside the profile, unless told otherwise."""
    if sys.platform in ("win32", "darwin"):
        return {"TMPDIR": PROFILE}
    return {
        "TMPDIR": PROFILE,
        "HOME": PROFILE,
        **{f"XDG_{kind}_HOME": f"{PROFILE}/.{kind.lower()}" for kind in ("CACHE", "CONFIG", "DATA", "STATE")},
        "GSETTINGS_BACKEND": "memory",
        "XAUTHORITY": os.environ.get("XAUTHORITY") or str(Path.home() / ".Xauthority"),  # the key to the display
    }


def _opener() -> list[str]:
    # Not `webbrowser`: it lets the browser print on standard output, and may start a text browser in our terminal.
    return {"darwin": ["open"], "win32": ["rundll32", "url.dll,FileProtocolHandler"]}.get(sys.platform, ["xdg-open"])


def _temporary_folder() -> Path:
    try:
        return Path(tempfile.gettempdir())
    except OSError:
        raise Unavailable(localised("window.no_room")) from None


def _find(names: Iterable[str], places: Iterable[str]) -> list[str]:
    if sys.platform == "darwin":
        folders = ["/Applications", str(Path.home() / "Applications")]
    else:
        folders = [os.environ.get(name, "") for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
    installed = [str(Path(folder, place)) for place in places for folder in folders if folder]
    return list(filter(None, map(shutil.which, [*names, *installed])))
