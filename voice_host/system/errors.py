"""The errors that reach the user as one line, without a traceback."""

import sys

_DOCTOR = "Run: voice-host doctor"
# What a library says when the system lacks something that it needs, and the fix.
_RUNTIMES = {
    "DLL load failed": "Install Microsoft's Visual C++ Redistributable.",
    "or one of its dependencies": "Install Microsoft's Visual C++ Redistributable.",
    "libatomic": "Install it with: sudo apt install libatomic1",
}


class BadInput(Exception):
    """The user gave something that cannot be used. The command ends with status 2."""


class Unavailable(Exception):
    """A part of the machine is missing. The message says how to mend it, and the game goes on without."""


def warn(text: str) -> None:
    """One line on standard error, whatever a file name or a library put into the text."""
    print("".join(letter if letter.isprintable() else " " for letter in text), file=sys.stderr, flush=True)


def missing_runtime(error: BaseException | None) -> str | None:
    """The fix, if the error is a native library's that lacks a part of the system."""
    said = str(error) if isinstance(error, ImportError | OSError) else ""
    return next((fix for words, fix in _RUNTIMES.items() if words in said), None)


def fault(part: str, error: BaseException | None) -> str:
    """One line on an error that nobody foresaw. Only the system's own words are quoted: others may hold the secret."""
    if (fix := missing_runtime(error)) or isinstance(error, ImportError):
        return f"The {part} cannot load a library ({error}). {fix or _DOCTOR}"
    if isinstance(error, MemoryError):
        return f"The {part} ran out of memory. Close other programs."
    cause = str(error) if isinstance(error, OSError) else type(error).__name__
    place, trace = "", error.__traceback__ if error else None
    while trace:
        place, trace = f" in {trace.tb_frame.f_globals.get('__name__')}, line {trace.tb_lineno}", trace.tb_next
    return f"The {part} failed ({cause}{place}). {_DOCTOR}"
