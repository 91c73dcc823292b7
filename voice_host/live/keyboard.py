"""Reads lines from standard input, on a thread of its own."""

import codecs
import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable

_ESCAPES = re.compile(r"\x1b(\[[0-9;]*[~A-Za-z]|O.)?")  # arrows and function keys


class Keyboard:
    """With `edit`, the terminal's own echo is off, since a redrawn panel would wipe it. The panel shows `draft`."""

    def __init__(self, on_line: Callable[[str], None], *, edit: bool) -> None:
        self.draft = ""
        self._on_line = on_line
        self._restore: Callable[[], None] = lambda: None
        if edit and sys.platform != "win32" and os.isatty(0):
            import termios
            import tty

            def restore() -> None:
                with contextlib.suppress(termios.error):  # the terminal has been closed
                    termios.tcsetattr(0, termios.TCSANOW, before)

            before, self._restore = termios.tcgetattr(0), restore
            tty.setcbreak(0)
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    def close(self) -> None:
        self._restore()

    def _read(self) -> None:
        # Not `sys.stdin`: a thread that is blocked in it makes Python abort on exit. The Windows console needs it.
        console = sys.platform == "win32" and os.isatty(0)
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        try:
            while data := sys.stdin.readline().encode() if console else os.read(0, 4096):
                self._take(_ESCAPES.sub("", decoder.decode(data)))
        except OSError:
            pass  # live play outlasts its input
        self._take("\n")

    def _take(self, text: str) -> None:
        for letter in text:
            if letter in "\r\n":
                line, self.draft = self.draft, ""
                if line.strip():
                    self._on_line(line)
            elif letter in "\x7f\b":
                self.draft = self.draft[:-1]
            else:
                self.draft += letter if letter.isprintable() else " "
