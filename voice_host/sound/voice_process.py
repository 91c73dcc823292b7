"""The child that renders one line with pyttsx3, or lists the voices.

One line only: a reused engine writes an empty second file.
"""

import contextlib
import io
import locale
import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voice_host.sound.messages import Voice
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent
from voice_host.words.texts import localised

_USUAL_DIALECT = {"en": "en-us"}
# macOS lists its voices by alphabet, so that the joke voice Albert comes first. The voices that sing, bleat or croak
# have ids of the oldest kind, as have a few good ones; the Eloquence voices are robots.
_OLD_APPLE, _APPLE_ROBOT = "com.apple.speech.synthesis.voice.", "com.apple.eloquence."
_JOKES = (
    "albert", "badnews", "bahh", "bells", "boing", "bubbles", "cellos", "deranged", "fred", "goodnews", "hysterical",
    "junior", "kathy", "organ", "princess", "ralph", "trinoids", "whisper", "zarvox",
)  # fmt: skip


def _how_to_install() -> str:
    return localised(
        {"darwin": "voice.install_macos", "win32": "voice.install_windows"}.get(sys.platform, "voice.install")
    )


def _start_engine() -> Any:
    try:
        import pyttsx3

        # On Windows this also starts COM, which the thread that speaks needs.
        return pyttsx3.init()
    except Exception as error:  # each driver fails in its own way
        raise Unavailable(localised("voice.no_engine", advice=_how_to_install())) from error


def installed_voices(engine: Any) -> list[Voice]:
    if sys.platform == "win32":
        return _sapi_voices(engine.proxy._driver._tts)
    return [
        _voice(voice.id, voice.name, voice.languages[0] if voice.languages else "")
        for voice in engine.getProperty("voices")
    ]


def _sapi_voices(sapi: Any) -> list[Voice]:
    """pyttsx3's own list raises if one voice names several languages ("409;9") or lacks an attribute."""
    voices = []
    for token in sapi.GetVoices():
        with contextlib.suppress(Exception):  # a voice that is half removed raises COM's errors
            code = int(token.GetAttribute("Language").split(";")[0], 16)
            voices.append(_voice(token.Id, token.GetDescription(), locale.windows_locale.get(code, "")))
    return voices


def _voice(id: object, name: object, language: object) -> Voice:
    return Voice(str(id), str(name), str(language).lower().replace("_", "-"))


def _is_joke(voice: Voice) -> bool:
    return voice.id.lower().removeprefix(_OLD_APPLE) in _JOKES


def choose_voice(voices: Sequence[Voice], language: str, name: str | None, default: str | None) -> str:
    """The id to give the engine, which would answer an unknown one with a mere event and then speak on."""
    wanted, plus, variant = (name or "").strip().partition("+")
    wanted, language = wanted.casefold(), language.lower()
    tongue = language.partition("-")[0]
    dialect = _USUAL_DIALECT.get(language, language)

    def merit(voice: Voice) -> tuple[bool, ...]:
        robot = voice.id.startswith(_APPLE_ROBOT)
        return not _is_joke(voice), voice.id == default, not robot, voice.language == dialect

    # Any dialect will do: some systems have only British voices.
    native = [voice for voice in voices if voice.language.partition("-")[0] == tongue]
    fitting = native
    if wanted:
        fitting = [
            voice
            for voice in voices
            if wanted in (voice.id.casefold(), voice.id.casefold().rpartition("/")[2], voice.language)
            or wanted == voice.name.casefold()
        ] or [voice for voice in [*native, *voices] if wanted in voice.name.casefold()][:1]
        if not fitting:
            names = ", ".join(f'"{voice.name}"' for voice in native)
            advice = localised("voice.choose_among", names=names) if names else _how_to_install()
            raise Unavailable(localised("voice.unknown", name=name, advice=advice))
    if not fitting:
        raise Unavailable(localised("voice.none_speaks", language=language, advice=_how_to_install()))
    return max(fitting, key=merit).id + plus + variant


def _render(engine: Any, text: str, scratch: str) -> bytes:
    if sys.platform == "linux":
        # A file in memory works with a full disk, and leaves nothing behind however this process ends.
        scratch = f"/proc/self/fd/{os.memfd_create('line')}"
    finished = threading.Event()
    errors: list[Exception] = []

    def fail(exception: Exception, **_: object) -> None:
        errors.append(exception)
        finished.set()

    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", fail)
    engine.save_to_file(text, scratch)
    engine.runAndWait()
    # eSpeak is still writing when runAndWait returns, and always tells when it is done. The others are done by now.
    finished.wait(None if sys.platform == "linux" else 0.2)
    if errors:
        raise Unavailable(localised("voice.failed", kind=type(errors[0]).__name__))
    return Path(scratch).read_bytes()


def tell_voices(parent: Parent) -> None:
    parent.send(installed_voices(_start_engine()))


def speak(parent: Parent) -> None:
    engine = _start_engine()
    language, name, rate, scratch = parent.receive()
    default = None if sys.platform == "linux" else engine.getProperty("voice")  # eSpeak's is nobody's choice
    engine.setProperty("voice", choose_voice(installed_voices(engine), language, name, default))
    engine.setProperty("rate", rate)
    import soundfile  # libsndfile is native code too, so it stays out of the main process

    parent.send("ready")
    try:
        # The format is read from the content: macOS writes AIFF whatever the file is called.
        rendered = io.BytesIO(_render(engine, parent.receive(), scratch))
        frames, sample_rate = soundfile.read(rendered, dtype="float32", always_2d=True)
    except soundfile.SoundFileError:
        parent.send((b"", 16000))
    else:
        parent.send((frames.mean(axis=1).tobytes(), sample_rate))
