"""Finds the models to listen with, in a folder that the user names or on the disk. It makes no request."""

import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from voice_host.models import download
from voice_host.models.catalogue import Listing, catalogue, engines, listings
from voice_host.models.folders import RAW_WHISPER, engine_of, kind_of
from voice_host.storage.settings import ENGINES
from voice_host.system.errors import BadInput, Unavailable
from voice_host.system.shipped import MODELS
from voice_host.words.language import Language
from voice_host.words.texts import localised

Report = Callable[[str], None]


@dataclass(frozen=True)
class Model:
    engine: str
    name: str
    path: Path


def cache_folder() -> Path:
    named = os.environ.get("VOICE_HOST_MODELS")
    return Path(named).expanduser().absolute() if named else user_cache_path("voice-host", appauthor=False) / "models"


def find_models(language: Language, engine: str | None, folder: Path | None, report: Report) -> tuple[Model, ...]:
    """The one in `folder`, or else the best on the disk for each engine that `engine` allows, Vosk's first."""
    allowed = engines(engine)
    if folder is not None:
        return (_named(folder, engine, report),)
    return tuple(filter(None, (_present(language, each, report) for each in allowed)))


def location(entry: Listing) -> Path | None:
    """Where a model of the catalogue is on this machine."""
    places = (_unwrapped(shelf / entry.name) for shelf in _shelves())
    return next((place for place in places if engine_of(place) == entry.engine), None)


def smaller_model(model: Model) -> Model | None:
    """The next Whisper model down that is ready on this machine."""
    names = [entry.name for entry in catalogue() if entry.engine == model.engine == "whisper"]
    for name in names[names.index(model.name) + 1 :] if model.name in names else ():
        for shelf in _shelves():
            if kind_of(shelf / name) == model.engine:
                return Model(model.engine, name, shelf / name)
    return None


def _shelves() -> list[Path]:
    return list(dict.fromkeys([MODELS, Path("models").absolute(), cache_folder()]))


def _unwrapped(folder: Path) -> Path:
    """Unpacking often adds a level."""
    inner = [] if kind_of(folder) else [place for place in folder.glob("*") if kind_of(place)]
    return inner[0] if len(inner) == 1 else folder


def _present(language: Language, engine: str, report: Report) -> Model | None:
    # Vosk's models carry their language in their name: vosk-model-en-us-0.22.
    pattern = rf"vosk-model-(\w+-)?{re.escape(language.code)}\b" if engine == "vosk" else r"(faster-)?whisper(?!.*\.en)"
    for shelf in _shelves():
        listed = [shelf / entry.name for entry in listings(engine, language.code)]
        others = sorted(place for place in shelf.glob("*") if re.match(pattern, place.name))
        for place in map(_unwrapped, listed + others):
            if engine_of(place) == engine:
                return _named(place, engine, report)
    return None


def _named(folder: Path, engine: str | None, report: Report) -> Model:
    if not folder.is_dir():
        advice = "unpack it, and name the folder" if folder.suffix == ".zip" else "there is no such folder"
        raise BadInput(f"--model {folder}: {advice}")
    folder = _unwrapped(folder)
    found = engine_of(folder)
    if found not in ENGINES:
        raise BadInput(
            f"--model {folder}: this is no whole model. Vosk's holds am/final.mdl, conf and graph; "
            "Whisper's holds config.json, tokenizer.json and model.bin or model.safetensors"
        )
    if found not in engines(engine):
        raise BadInput(f"--model {folder}: this is a {found} model, but --engine is {engine}")
    folder = folder.absolute()
    return Model(found, folder.name, _converted(folder, report) if kind_of(folder) == RAW_WHISPER else folder)


def _converted(folder: Path, report: Report) -> Path:
    weights = (folder / "model.safetensors").stat()
    mark = hashlib.sha256(os.fsencode(f"{folder.resolve()} {weights.st_size} {weights.st_mtime_ns}")).hexdigest()
    target = cache_folder() / f"converted-{mark[:16]}"
    if not kind_of(target):
        report(localised("models.converting", name=folder.name))
        try:
            download.convert(folder, target)
        except Unavailable as error:
            raise BadInput(f"--model {folder}: {error}") from error
    return target
