"""Fetches, converts and tries out a model, each in a child process.

A download can then be ended at any moment, and the gigabytes that a conversion takes are all given back.
"""

import errno
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from voice_host.models.catalogue import Listing
from voice_host.models.folders import kind_of, staged
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Stopped
from voice_host.words.texts import localised

_JOBS = "voice_host.models.download_process"
_PATIENCE = 900.0  # seconds for a step. The hub's client gives up on a stalled line sooner
# Xet, the hub's other way of sending, reports no steady progress and keeps files of its own.
_HUB_SETTINGS = {"HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


class Offline(Unavailable):
    """The hub cannot be reached, so no other model can be fetched either, until the network changes."""


@dataclass(frozen=True)
class Fetching:
    """How far a download is. Once `preparing`, every byte is here."""

    entry: Listing
    received: int = 0
    preparing: bool = False

    @property
    def share(self) -> float:
        return 1.0 if self.preparing else min(self.received / self.entry.bytes, 1.0)

    @property
    def text(self) -> str:
        entry = self.entry
        model = localised("models.voice" if entry.engine == "piper" else "models.recogniser", name=entry.name)
        if self.preparing:
            return localised("models.preparing", model=model)
        return localised("models.downloading", model=model, size=entry.size, share=f"{self.share:.0%}")


def fetch(
    entry: Listing, target: Path, progress: Callable[[Fetching], None], cancelled: threading.Event | None = None
) -> None:
    """Raises `Unavailable` with the bare cause."""
    try:
        with staged(target) as ready:
            with closing(Child(f"{_JOBS}:fetch", "download", env=_HUB_SETTINGS, cancelled=cancelled)) as child:
                child.send((entry, ready))
                while step := child.receive(_PATIENCE):
                    progress(step)
            if kind_of(ready) != entry.engine:
                raise Unavailable(localised("models.incomplete"))
    except OSError as error:
        raise Unavailable(cannot_store(error, target.parent)) from error


def convert(source: Path, target: Path) -> None:
    """Makes a CTranslate2 model of a folder of Whisper's safetensors."""
    try:
        with staged(target) as ready, closing(Child(f"{_JOBS}:convert", "conversion")) as child:
            child.send((source, ready))
            child.receive(_PATIENCE)
    except OSError as error:
        raise Unavailable(cannot_store(error, target.parent)) from error


def loads(engine: str, folder: Path) -> bool:
    """Whether the engine's library takes the model. Raises `Unavailable` if the library itself is at fault."""
    with closing(Child(f"{_JOBS}:load", "model's check")) as child:
        child.send((engine, folder))
        child.receive(_PATIENCE)
        try:
            child.receive(_PATIENCE)
        except Stopped:
            return False
    return True


def cannot_store(error: OSError, folder: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return localised("models.disk_full", folder=folder)
    return localised("models.unwritable", folder=folder, cause=error.strerror)
