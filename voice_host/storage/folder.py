"""The data folder. What is in it holds people's names, so only its owner may read it."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs

from voice_host.system.errors import BadInput

CERTIFICATES = "certificates"
SET_ASIDE = ("games.damaged-*.sqlite*", "game-*.damaged-*.json")
_OURS = ("games.sqlite*", "settings.toml*", "playing", "own-cards.*", CERTIFICATES, *SET_ASIDE)


def data_folder(given: Path | None) -> Path:
    """A folder that also holds other things, such as the home folder, keeps its mode. Our files in it do not."""
    folder = given or platformdirs.user_data_path("voice-host", appauthor=False)
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"--data-dir {folder} is a file, not a folder")
    with suppress(OSError):
        ours = {path for pattern in _OURS for path in folder.glob(pattern)}
        shared = folder.stat().st_mode & stat.S_ISVTX or (given and set(folder.iterdir()) - ours)
        for path in ours if shared else (folder, *ours):
            _make_private(path)
    return folder


def private_file(path: Path) -> Path:
    """Makes the file, and its folder, where they are missing."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    return path


def erase(path: Path) -> None:
    with suppress(OSError), path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))
        file.flush()
        os.fsync(file.fileno())
    path.unlink()


def _make_private(path: Path) -> None:
    status = path.stat()
    if hasattr(os, "getuid") and status.st_uid == os.getuid() and status.st_mode & 0o077:
        with suppress(OSError):  # a read-only disk
            path.chmod(stat.S_IMODE(status.st_mode) & ~0o077)
