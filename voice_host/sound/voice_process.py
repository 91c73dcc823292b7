"""The child that renders one line with pyttsx3, or lists the voices.

One line only: a reused engine writes an empty second file.
"""

import os
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from voice_host.errors import Unavailable
from voice_host.sound.child import serve
from voice_host.sound.messages import Voice
from voice_host.worker import Parent

INSTALL = {
    "darwin": "Add one under System Settings > Accessibility > Spoken Content.",
    "win32": "Add one under Settings > Time & language > Speech.",
}.get(sys.platform, "Install eSpeak NG with: sudo apt install espeak-ng")
USUAL_DIALECT = {"en": "en-us"}


def _start_engine() -> Any:
    try:
        import pyttsx3

        # On Windows this also starts COM, which the thread that speaks needs.
        return pyttsx3.init()
    except Exception as error:  # each driver fails in its own way
        raise Unavailable(f"No voice was found. {INSTALL}") from error


def _describe(voice: Any) -> Voice:
    language = str(voice.languages[0]) if voice.languages else ""
    return Voice(str(voice.id), str(voice.name), language.lower().replace("_", "-"))


def choose_voice(voices: Sequence[Voice], language: str, name: str | None, default: str | None) -> str:
    """The id to give the engine, which would answer an unknown one with a mere event and then speak on."""
    wanted, plus, variant = (name or "").strip().partition("+")
    wanted, language = wanted.casefold(), language.lower()
    native = [voice for voice in voices if language in (voice.language, voice.language.partition("-")[0])]
    if wanted:
        fitting = [
            voice
            for voice in voices
            if wanted in (voice.id.casefold(), voice.id.casefold().rpartition("/")[2], voice.language)
            or wanted == voice.name.casefold()
        ] or [voice for voice in [*native, *voices] if wanted in voice.name.casefold()]
        if not fitting:
            names = ", ".join(f'"{voice.name}"' for voice in native)
            raise Unavailable(f'No voice is called "{name}". ' + (f"Choose one of: {names}." if names else INSTALL))
        return fitting[0].id + plus + variant
    if not native:
        raise Unavailable(f'No voice speaks the language "{language}". {INSTALL}')
    # The system's own choice comes first: macOS also lists novelty voices that sing or bleat.
    best = max(native, key=lambda voice: (voice.id == default, voice.language == USUAL_DIALECT.get(language, language)))
    return best.id + plus + variant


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
        raise Unavailable(f"The voice failed ({type(errors[0]).__name__}). Choose another voice.")
    return Path(scratch).read_bytes()


def speak(parent: Parent) -> None:
    engine = _start_engine()
    voices = [_describe(voice) for voice in engine.getProperty("voices")]
    if (settings := parent.inbox.get()) is None:
        parent.send(voices)
        return
    language, name, rate, scratch = settings
    default = None if sys.platform == "linux" else engine.getProperty("voice")  # eSpeak's is nobody's choice
    engine.setProperty("voice", choose_voice(voices, language, name, default))
    engine.setProperty("rate", rate)
    parent.send("ready")
    parent.send(_render(engine, parent.inbox.get(), scratch))


if __name__ == "__main__":
    serve(speak)
