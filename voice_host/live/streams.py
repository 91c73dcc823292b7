"""Standard input, output and error, made safe against being closed, left by their reader or on a full disk."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from voice_host.system.errors import Unavailable, warn
from voice_host.words.texts import localised


class _Output(io.RawIOBase):
    """Tells of its first failure, and drops everything from then on."""

    def __init__(self, raw: Any, *, needed: bool) -> None:
        self._raw, self.needed, self._lost = raw, needed, False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def isatty(self) -> bool:
        return bool(self._raw.isatty())

    def write(self, data: Any) -> int | None:
        if not self._lost:
            try:
                written: int | None = self._raw.write(data)
                return written
            except OSError as error:
                self._lost = True
                self._tell(error)
        return len(data)

    def _tell(self, error: OSError) -> None:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = localised("streams.disk_full")
        elif error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            cause = localised("streams.reader_left")
        else:
            cause = localised("streams.closed") if error.errno in (errno.EBADF, errno.EIO) else str(error.strerror)
        if self.needed:
            # Not an OSError: Typer and Rich answer a broken pipe with a silent exit.
            raise Unavailable(localised("streams.cut_short", cause=cause))
        if self.fileno() == 1:
            warn(localised("streams.playing_on", cause=cause))


def guard() -> None:
    """From now on, a failed write to standard output raises `Unavailable`. One to standard error is dropped."""
    # The number of a closed stream would go to the next file that is opened, such as the store.
    closed = [number for number, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)) if stream is None]
    for number in closed:
        os.dup2(os.open(os.devnull, os.O_RDONLY), number)
    sys.stdout = _guarded(sys.stdout, 1, errors="replace")
    sys.stderr = _guarded(sys.stderr, 2, errors="backslashreplace")
    if 0 in closed:
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        warn(localised("streams.no_input"))


def outlast_output() -> None:
    """A game in a room has a voice and screens, so it goes on without standard output."""
    if isinstance(raw := getattr(getattr(sys.stdout, "buffer", None), "raw", None), _Output):
        raw.needed = False


def _guarded(stream: Any, number: int, *, errors: str) -> TextIO:
    # On Windows a console has a raw stream of its own kind, so the one that Python made is kept.
    raw = getattr(stream.buffer, "raw", stream.buffer) if stream else io.FileIO(number, "w", closefd=False)
    buffer = io.BufferedWriter(_Output(raw, needed=number == 1))
    by_line = not stream or stream.line_buffering or stream.write_through
    return io.TextIOWrapper(buffer, stream.encoding if stream else "utf-8", errors, line_buffering=by_line)
