"""Fetches a model and makes it ready. It gets its final name only when it is whole, so a broken one is never used."""

import contextlib
import hashlib
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from voice_host.errors import Unavailable
from voice_host.hearing.catalogue import Entry

_PATIENCE = 10.0  # seconds for the hub's first answer
_ABANDONED = 24 * 3600


def fetch(entry: Entry, target: Path, report: Callable[[str], None]) -> None:
    try:
        with _staged(target) as (scratch, ready):
            files = _in_hub_cache(entry) or _download(entry, scratch, report)
            if entry.engine == "vosk":
                _unpack(files[0], scratch, ready)
            else:
                report(f"Preparing {entry.name}. This is done once.")
                _convert(files[0].parent, ready)
    except (Unavailable, OSError) as error:
        raise Unavailable(f"{entry.name} could not be fetched: {error}") from error


def convert(source: Path, target: Path) -> None:
    """Make a CTranslate2 model of a folder of Whisper's safetensors."""
    try:
        with _staged(target) as (_, ready):
            _convert(source, ready)
    except OSError as error:
        raise Unavailable(f"the converted model cannot be stored: {error}") from error


@contextlib.contextmanager
def _staged(target: Path) -> Iterator[tuple[Path, Path]]:
    """A scratch folder, and the path in it that becomes `target` if all goes well."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for left in target.parent.glob(".partial-*"):  # by a host that was killed
        if time.time() - left.stat().st_mtime > _ABANDONED:
            shutil.rmtree(left, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=target.parent) as folder:
        scratch = Path(folder)
        yield scratch, scratch / "ready"
        with contextlib.suppress(FileNotFoundError):
            target.rename(scratch / "replaced")  # damaged, or fetched by a second host meanwhile
        (scratch / "ready").rename(target)


def _intact(file: Path, etag: str) -> bool:
    """The hub tags a large file with its SHA-256. Small ones are parsed before use, which checks them."""
    if not re.fullmatch("[0-9a-f]{64}", etag):
        return True
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == etag


def _in_hub_cache(entry: Entry) -> list[Path]:
    """The files, if another program has already downloaded them."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(entry.repo, name) for name in entry.files]
    files = [Path(path) for path in found if isinstance(path, str)]
    return files if len(files) == len(found) and all(_intact(file, file.resolve().name) for file in files) else []


def _download(entry: Entry, scratch: Path, report: Callable[[str], None]) -> list[Path]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    class Progress(tqdm):
        """The hub's own bar hides when standard error is no terminal."""

        def __init__(self, *args: object, **options: object) -> None:
            options |= {"disable": False, "mininterval": 0.2 if sys.stderr.isatty() else 5}
            super().__init__(*args, **options)  # type: ignore[no-untyped-call]

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    files = []
    try:
        # One question with a time limit of our own, since a download retries for minutes.
        get_hf_file_metadata(hf_hub_url(entry.repo, entry.files[0]), timeout=_PATIENCE)
        report(f"Downloading {entry.name} ({entry.size}, {entry.licence}) from {entry.repo}.")
        for name in entry.files:
            etag = get_hf_file_metadata(hf_hub_url(entry.repo, name)).etag
            path = hf_hub_download(entry.repo, name, local_dir=scratch / "download", tqdm_class=Progress)
            files.append((Path(path), etag or ""))
    except Exception as error:  # the hub's client and its HTTP library share no base class
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
        raise Unavailable(f"the hub answered {status}" if status else f"the download failed ({cause})") from error
    if not all(_intact(file, etag) for file, etag in files):
        raise Unavailable("the download is damaged")
    return [file for file, _ in files]


def _unpack(archive: Path, scratch: Path, ready: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(scratch / "unpacked")
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Unavailable("the download is damaged") from error
    acoustic = next((scratch / "unpacked").rglob("final.mdl"), None)
    if acoustic is None:
        raise Unavailable("the download holds no Vosk model")
    (acoustic.parents[1] if acoustic.parent.name == "am" else acoustic.parent).rename(ready)


def _convert(source: Path, ready: Path) -> None:
    ready.mkdir()
    command = [sys.executable, "-P", "-m", "voice_host.hearing.convert", os.fspath(source), os.fspath(ready)]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if result.returncode:
        cause = result.stderr.strip().rpartition("\n")[2] or "it ran out of memory"
        raise Unavailable(f"the weights could not be converted ({cause})")
