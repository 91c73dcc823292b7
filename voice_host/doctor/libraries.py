"""Loads the native libraries in a child, since one that does not suit the machine may take its process down."""

import importlib
from collections.abc import Iterator, Sequence
from contextlib import closing

from voice_host.system.errors import Unavailable, missing_runtime
from voice_host.system.worker import Child, Parent
from voice_host.words.texts import localised

_PATIENCE = 60.0


def load_each(parent: Parent) -> None:
    while True:
        try:
            importlib.import_module(parent.receive())
        except (ImportError, OSError) as error:
            raise Unavailable(f"{error}. {missing_runtime(error) or localised('doctor.reinstall')}") from error
        parent.send(None)


def broken(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each library that does not load, with the cause and the fix."""
    waiting = list(names)
    while waiting:
        with closing(Child(f"{__name__}:load_each", "library")) as child:
            try:
                while waiting:
                    child.send(name := waiting.pop(0))
                    child.receive(_PATIENCE)
            except Unavailable as error:
                yield name, str(error)
