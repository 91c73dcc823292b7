"""The jobs of the children that `download` starts. Each sends None when it is done."""

import errno
import hashlib
import importlib
import json
import re
import shutil
import ssl
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from voice_host.models.catalogue import Listing
from voice_host.models.download import Fetching, Offline, cannot_store
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent, give_way
from voice_host.words.texts import localised

_FIRST_ANSWER = 10.0  # seconds
_LOGIN_REQUIRED = 511
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
_LIBRARIES = {"vosk": "vosk", "whisper": "ctranslate2", "piper": "piper"}


def fetch(parent: Parent) -> None:
    entry, ready = parent.receive()
    scratch = ready.parent
    give_way()
    try:
        files = _in_hub_cache(entry, parent.send) or _download(entry, scratch / "download", parent.send)
        parent.send(Fetching(entry, preparing=True))
        if entry.engine == "vosk":
            _unpack(files[0], scratch / "unpacked", ready)
        elif entry.engine == "whisper":
            _convert(files[0].parent, ready)
        else:
            ready.mkdir()
            for file in files:
                shutil.copyfile(file, ready / file.name)
    except OSError as error:
        raise Unavailable(cannot_store(error, scratch.parent)) from error
    parent.send(None)


def convert(parent: Parent) -> None:
    _convert(*parent.receive())
    parent.send(None)


def load(parent: Parent) -> None:
    """Sends None twice: when the library has loaded, and when the model has."""
    engine, folder = parent.receive()
    library = importlib.import_module(_LIBRARIES[engine])
    parent.send(None)
    if engine == "vosk":
        library.KaldiRecognizer(library.Model(str(folder)), 16000).AcceptWaveform(bytes(16000))
    elif engine == "whisper":
        library.models.Whisper(str(folder))
        json.loads((folder / "tokenizer.json").read_bytes())
    else:
        library.PiperVoice.load(folder / f"{folder.name}.onnx")
    parent.send(None)


def _intact(file: Path, etag: str | None) -> bool:
    """The hub's client checks only the size. A large file's tag is its SHA-256. Small ones are parsed before use."""
    if not re.fullmatch("[0-9a-f]{64}", etag or ""):
        return True
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == etag


def _in_hub_cache(entry: Listing, report: Callable[[Fetching], None]) -> list[Path]:
    """The files, if another program has downloaded them. The hub's client would look only while online."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(entry.repo, name, revision=entry.revision) for name in entry.files]
    files = [Path(path) for path in found if isinstance(path, str)]
    if len(files) < len(found):
        return []
    report(Fetching(entry, preparing=True))
    return files if all(_intact(file, file.resolve().name) for file in files) else []


def _download(entry: Listing, folder: Path, report: Callable[[Fetching], None]) -> list[Path]:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    received = 0

    class Bar(tqdm):
        def update(self, n: Any = 1) -> None:
            nonlocal received
            received += n
            report(Fetching(entry, received))

    constants.DOWNLOAD_CHUNK_SIZE = entry.bytes // 100  # a report for each per cent
    files = {}
    try:
        for name in entry.files:
            # A question with a time limit of our own comes first, since a download retries for minutes.
            url = hf_hub_url(entry.repo, name, revision=entry.revision)
            about = get_hf_file_metadata(url, token=False, timeout=_FIRST_ANSWER)
            if about.commit_hash is None:  # the answer is not the hub's
                raise Offline(localised("models.login"))
            report(Fetching(entry, received))
            files[folder / name] = about.etag
            hf_hub_download(entry.repo, name, revision=entry.revision, local_dir=folder, token=False, tqdm_class=Bar)
    except Unavailable:
        raise
    except Exception as error:  # the hub's client and its HTTP library share no base class
        raise _in_words(error, began=bool(files)) from error
    report(Fetching(entry, preparing=True))
    if not all(_intact(file, etag) for file, etag in files.items()):
        raise Unavailable(localised("models.damaged"))
    return list(files)


def _in_words(error: BaseException | None, *, began: bool) -> Exception:
    from huggingface_hub.errors import OfflineModeIsEnabled

    while error:
        status = getattr(getattr(error, "response", None), "status_code", 0)
        if isinstance(error, OfflineModeIsEnabled):
            return Unavailable(localised("models.forbidden"))
        # A login page cannot show the hub's certificate.
        if status == _LOGIN_REQUIRED or isinstance(error, ssl.SSLError):
            return Offline(localised("models.broke_off" if began else "models.login"))
        if status >= 400:
            return Unavailable(localised("models.refused" if status < 500 else "models.hub_down", status=status))
        if isinstance(error, OSError) and (error.errno in _DISK_ERRORS or error.filename):
            return error
        error = error.__cause__ or error.__context__
    return Offline(localised("models.broke_off" if began else "models.no_internet"))


def _unpack(archive: Path, unpacked: Path, ready: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Unavailable(localised("models.damaged")) from error
    acoustic = next(unpacked.rglob("final.mdl"), None)
    if acoustic is None:
        raise Unavailable(localised("models.incomplete"))
    (acoustic.parents[1] if acoustic.parent.name == "am" else acoustic.parent).rename(ready)


def _convert(source: Path, ready: Path) -> None:
    from safetensors import SafetensorError

    from voice_host.models.convert import convert

    ready.mkdir()
    try:
        convert(source, ready)
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise Unavailable(localised("models.unconverted", cause=error)) from error
