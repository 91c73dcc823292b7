"""The small files beside the store: the lock of a game in play, and what lets its screens back in."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

from filelock import FileLock, Timeout

from voice_host.storage.records import StoredGame

FOLDER = "playing"


def claim(folder: Path, number: int) -> FileLock | None:
    """Mark a game as being played, or give None if another host has it. The system frees the lock after a kill."""
    lock = FileLock(path := _path(folder, number, "lock"), mode=0o600, thread_local=False)
    try:
        path.parent.mkdir(0o700, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        return None
    except OSError:
        pass  # where no lock can be written, no game can be either
    return lock


def is_free(folder: Path, number: int) -> bool:
    if not _path(folder, number, "lock").exists():
        return True
    if lock := claim(folder, number):
        lock.release()
    return lock is not None


def keep_access(folder: Path, number: int, access: str, *, phones: bool) -> None:
    """Only the owner can read a temporary file, and it keeps that mode under its new name."""
    path = _path(folder, number, "access")
    with NamedTemporaryFile("w", dir=path.parent, prefix=f"{number}.", delete=False) as draft:
        json.dump({"access": access, "phones": phones}, draft)
    Path(draft.name).replace(path)


def with_access(folder: Path, stored: StoredGame) -> StoredGame:
    """Without a readable file the screens get new addresses, and the game is none the worse."""
    try:
        data = json.loads(_path(folder, stored.number, "access").read_bytes())
        return replace(stored, access=str(data["access"]), phones=bool(data["phones"]))
    except (OSError, ValueError, LookupError, TypeError):
        return stored


def forget(folder: Path, number: int | None) -> None:
    """Remove a game's files, or with None those of all games that are not in play."""
    for path in (folder / FOLDER).glob("*" if number is None else f"{number}.*"):
        owner = path.name.partition(".")[0]
        if owner.isdecimal() and is_free(folder, int(owner)):
            with suppress(OSError):
                path.unlink()


def _path(folder: Path, number: int, kind: str) -> Path:
    return folder / FOLDER / f"{number}.{kind}"
