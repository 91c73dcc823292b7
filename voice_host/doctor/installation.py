"""The checks that make no sound. A library is imported only after it has been checked."""

import importlib.util
import sqlite3
import tempfile
from functools import partial
from pathlib import Path

from voice_host.doctor import libraries
from voice_host.doctor.report import Checklist
from voice_host.models import fetching
from voice_host.models.finding import Model, find_models
from voice_host.screens.window import find_browsers
from voice_host.sound.devices import list_devices
from voice_host.storage import games
from voice_host.storage.database import FILE, Damaged, Locked, transaction
from voice_host.storage.settings import Settings
from voice_host.system.errors import BadInput, Unavailable
from voice_host.words.language import Language
from voice_host.words.sounds import phonemes
from voice_host.words.texts import localised

_ENGINE_LIBRARIES = ("vosk", "ctranslate2", "onnx", "tokenizers")
# Not sounddevice, pyttsx3 or Piper: the checks of the devices and the voice try those.
_LIBRARIES = ("numpy", "soxr", "soundfile", "pywebrtc_audio", *_ENGINE_LIBRARIES)


def check_store(report: Checklist, folder: Path) -> None:
    part = localised("doctor.store")
    try:
        with transaction(folder, write=False) as db:
            if (verdict := db.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise Damaged(verdict.splitlines()[-1])
            count = len(list(games.numbers(db)))
        with tempfile.TemporaryFile(dir=next(place for place in (folder, *folder.parents) if place.exists())) as file:
            file.write(bytes(65536))
            file.flush()
    except Damaged as error:
        report.fail(part, localised("doctor.store_damaged", file=folder / FILE, cause=error))
    except (BadInput, Locked) as error:
        report.fail(part, str(error))
    except (OSError, sqlite3.Error) as error:
        report.fail(part, localised("doctor.store_unwritable", folder=folder, cause=error))
    else:
        report.ok(part, localised("doctor.store_ok", count=count))


def check_browser(report: Checklist) -> None:
    try:
        report.ok(localised("doctor.browser"), find_browsers()[0])
    except Unavailable as error:
        report.note(localised("doctor.browser"), str(error))


def check_libraries(report: Checklist, language: Language) -> bool:
    """Whether the other checks can run, which they can without an engine."""
    part, failed = localised("doctor.libraries"), set()
    for name, cause in libraries.broken(_LIBRARIES):
        failed.add(name)
        report.fail(part, localised("doctor.not_loaded", name=name, cause=cause))
    if not failed:
        report.ok(part, ", ".join(_LIBRARIES))
    if not failed <= set(_ENGINE_LIBRARIES):
        return False
    if phonemes(language, language.host_word) is None:
        report.note(part, localised("doctor.no_espeak"))
    if language.grammar.morfeusz and not importlib.util.find_spec("morfeusz2"):
        report.note(part, localised("doctor.no_morfeusz"))
    return True


def check_voice(report: Checklist, language: Language, settings: Settings) -> None:
    from voice_host.sound.check import check_voices

    for mark, text in check_voices(language, settings.voice, settings.rate):
        getattr(report, mark)(localised("doctor.voice"), text)


def check_devices(report: Checklist) -> None:
    try:
        devices = list_devices()
    except Unavailable as error:
        report.fail(localised("doctor.devices"), str(error))
        return
    for part, found in ((localised("doctor.inputs"), devices.inputs), (localised("doctor.outputs"), devices.outputs)):
        names = [f'"{device.name}"' + localised("doctor.default") * device.default for device in found]
        (report.ok if found else report.note)(part, ", ".join(names) or localised("doctor.none"))


def check_models(report: Checklist, language: Language, settings: Settings, folder: Path | None) -> tuple[Model, ...]:
    part = localised("doctor.model")
    found = find_models(language, settings.engine, folder, partial(report.note, part))
    for model in found:
        report.ok(part, localised("doctor.model_in", name=model.name, engine=model.engine, folder=model.path))
    if not found:
        report.fail(part, fetching.no_model(language, settings.engine))
    elif folder is None:
        for entry in fetching.missing(fetching.wanted(language, settings.engine), found):
            report.note(part, fetching.how_to_fetch(entry))
    return found
