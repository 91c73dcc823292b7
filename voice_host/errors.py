"""The errors that reach the user as one line, without a traceback."""

import sys


class BadInput(Exception):
    """The user gave something that cannot be used. The command ends with status 2."""


class Unavailable(Exception):
    """A part of the machine is missing. The message says how to mend it, and the game goes on without."""


def warn(text: str) -> None:
    """One line on standard error, whatever a file name or a library put into the text."""
    print("".join(letter if letter.isprintable() else " " for letter in text), file=sys.stderr, flush=True)
