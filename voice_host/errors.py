"""The errors that reach the user as one line, without a traceback."""


class BadInput(Exception):
    """The user gave something that cannot be used. The command ends with status 2."""


class Unavailable(Exception):
    """A part of the machine is missing. The message says how to mend it, and the game goes on without."""
