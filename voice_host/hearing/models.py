"""Finds the model to listen with: in a folder that the user names, on the disk, or on the hub."""

import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from voice_host.errors import BadInput, Unavailable
from voice_host.hearing import download as hub
from voice_host.hearing.catalogue import Entry, catalogue, check_engine
from voice_host.storage.settings import ENGINES
from voice_host.words.language import Language

Report = Callable[[str], None]

_RAW = "whisper, not yet converted"
# The files by which a folder is known. Old Vosk models have no sub-folders.
_LAYOUTS = (
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")),
    ("vosk", ("am/final.mdl", "conf/mfcc.conf", "graph/HCLG.fst")),
    ("vosk", ("final.mdl", "mfcc.conf")),
    ("whisper", ("model.bin", "config.json", "tokenizer.json")),
    (_RAW, ("model.safetensors", "config.json", "tokenizer.json")),
)


@dataclass(frozen=True)
class Model:
    engine: str
    name: str
    path: Path


def cache_folder() -> Path:
    named = os.environ.get("VOICE_HOST_MODELS")
    return Path(named).expanduser().absolute() if named else user_cache_path("voice-host", appauthor=False) / "models"


def choose_model(
    language: Language, engine: str | None, folder: Path | None, report: Report, download: bool = True
) -> Model:
    """Whatever is on the disk beats a download, so that a host that has played once needs no network."""
    check_engine(engine)
    if folder is not None:
        return _named(folder.expanduser(), engine, report)
    engines = (engine,) if engine else ENGINES
    for each in engines:
        if model := _present(language, each, report):
            if each != engines[0]:
                report(f"There is no Vosk model, so Whisper listens. `{_fetch_command(language)}` tries to get one.")
            return model
    causes: list[str] = []
    for each in engines if download else ():
        if entry := next(iter(_entries(language, each)), None):
            if causes:
                report(f"{causes[-1]}. Whisper is used instead of Vosk.")
            try:
                return fetch(entry, report)
            except Unavailable as error:
                causes.append(str(error))
    cause = "; ".join(causes) or f"no {engine or 'speech'} model for {language.code!r} is on this machine"
    raise Unavailable(f"{cause}. Go online and run `{_fetch_command(language, engine)}`, or give --model a folder.")


def fetch(entry: Entry, report: Report) -> Model:
    target = cache_folder() / entry.name
    hub.fetch(entry, target, report)
    if _kind(target) != entry.engine:
        raise Unavailable(f"{entry.name} could not be fetched: files are missing from the download")
    return Model(entry.engine, entry.name, target)


def location(entry: Entry) -> Path | None:
    """Where a model of the catalogue is on this machine."""
    places = (shelf / entry.name for shelf in _shelves())
    return next((place for place in places if _engine(place) == entry.engine), None)


def smaller_model(model: Model) -> Model | None:
    """The next Whisper model down that is ready on this machine."""
    names = [entry.name for entry in catalogue() if entry.engine == model.engine == "whisper"]
    for name in names[names.index(model.name) + 1 :] if model.name in names else ():
        for shelf in _shelves():
            if _kind(shelf / name) == model.engine:
                return Model(model.engine, name, shelf / name)
    return None


def _fetch_command(language: Language, engine: str | None = None) -> str:
    return f"voice-host models --fetch --lang {language.code}" + (f" --engine {engine}" if engine else "")


def _entries(language: Language, engine: str) -> list[Entry]:
    return [entry for entry in catalogue() if entry.engine == engine and entry.serves(language.code)]


def _shelves() -> list[Path]:
    checkout = Path(__file__).parents[2]
    own = [checkout / "models"] if (checkout / "pyproject.toml").exists() else []
    return list(dict.fromkeys([*own, Path("models").absolute(), cache_folder()]))


def _kind(folder: Path) -> str | None:
    def whole(name: str) -> bool:
        try:
            return (folder / name).stat().st_size > 0
        except OSError:
            return False

    return next((kind for kind, names in _LAYOUTS if all(map(whole, names))), None)


def _engine(folder: Path) -> str | None:
    kind = _kind(folder)
    return "whisper" if kind == _RAW else kind


def _present(language: Language, engine: str, report: Report) -> Model | None:
    # Vosk's models carry their language in their name: vosk-model-en-us-0.22.
    pattern = rf"vosk-model-(\w+-)?{re.escape(language.code)}\b" if engine == "vosk" else r"(faster-)?whisper(?!.*\.en)"
    for shelf in _shelves():
        listed = [shelf / entry.name for entry in _entries(language, engine)]
        others = sorted(place for place in shelf.glob("*") if re.match(pattern, place.name))
        for place in listed + others:
            if _engine(place) == engine:
                return _named(place, engine, report)
    return None


def _named(folder: Path, engine: str | None, report: Report) -> Model:
    if not folder.is_dir():
        advice = "unpack it, and name the folder" if folder.suffix == ".zip" else "there is no such folder"
        raise BadInput(f"--model {folder}: {advice}")
    inner = [place for place in folder.glob("*") if _kind(place)]
    if not _kind(folder) and len(inner) == 1:  # unpacking often adds a level
        folder = inner[0]
    found = _engine(folder)
    if found is None:
        raise BadInput(
            f"--model {folder}: this is no whole model. Vosk's holds am/final.mdl, conf and graph; "
            "Whisper's holds config.json, tokenizer.json and model.bin or model.safetensors"
        )
    if engine not in (None, found):
        raise BadInput(f"--model {folder}: this is a {found} model, but --engine is {engine}")
    folder = folder.absolute()
    return Model(found, folder.name, _converted(folder, report) if _kind(folder) == _RAW else folder)


def _converted(folder: Path, report: Report) -> Path:
    weights = (folder / "model.safetensors").stat()
    mark = hashlib.sha256(os.fsencode(f"{folder.resolve()} {weights.st_size} {weights.st_mtime_ns}")).hexdigest()
    target = cache_folder() / f"converted-{mark[:16]}"
    if not _kind(target):
        report(f"Preparing {folder.name}. This is done once.")
        try:
            hub.convert(folder, target)
        except Unavailable as error:
            raise BadInput(f"--model {folder}: {error}") from error
    return target
