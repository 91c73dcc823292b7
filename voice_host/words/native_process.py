"""The child's side of `native.py`. Each opener loads a library, and returns the function that answers questions."""

import ctypes
import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from voice_host.system.errors import Unavailable
from voice_host.system.worker import Parent

_ESPEAK_LIBRARIES = (
    "libespeak-ng.so.1",
    "/opt/homebrew/lib/libespeak-ng.dylib",
    "/usr/local/lib/libespeak-ng.dylib",
    r"C:\Program Files\eSpeak NG\libespeak-ng.dll",
)
_UTF8, _IPA = 1, 2


def serve(parent: Parent) -> None:
    answer = globals()[parent.receive()]()
    parent.send(True)
    while True:
        parent.send([answer(*question) for question in parent.receive()])


def systems_espeak() -> Callable[[str, str], str | None]:
    for name in _ESPEAK_LIBRARIES:
        with suppress(OSError):
            library = ctypes.CDLL(name)
            break
    else:
        raise Unavailable("espeak-ng is not installed.")
    # Not espeak_Initialize: that also opens the sound server, and hangs when the server does.
    library.espeak_ng_InitializePath(None)
    if library.espeak_ng_Initialize(None) != 0:
        raise Unavailable("espeak-ng cannot read its data.")
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    current = ""

    def phonemes(voice: str, text: str) -> str | None:
        nonlocal current
        if voice != current and library.espeak_SetVoiceByName(voice.encode()) != 0:
            return None
        current, rest, clauses = voice, ctypes.c_char_p(text.encode()), []
        while rest.value:
            clauses.append(library.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, _IPA) or b"")
        return b"".join(clauses).decode(errors="ignore")

    return phonemes


def pipers_espeak() -> Callable[[str, str], str | None]:
    """The copy that comes with Piper, for systems that have none of their own. It is slower to load."""
    from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

    # On Windows it cannot open a path with letters beyond ASCII, and then calls `exit`. A relative path has none.
    os.chdir(ESPEAK_DATA_DIR.parent)
    phonemizer = EspeakPhonemizer(ESPEAK_DATA_DIR.name)

    def phonemes(voice: str, text: str) -> str | None:
        with suppress(RuntimeError):  # it lacks the voice
            return unicodedata.normalize("NFC", "".join(map("".join, phonemizer.phonemize(voice, text))))
        return None

    return phonemes


def morfeusz() -> Callable[[str, str], list[Any]]:
    """It gives each form with its lemma, its tag and its labels. There is no wheel for Linux on Arm."""
    import morfeusz2

    library = morfeusz2.Morfeusz(praet="composite")

    def entries(task: str, word: str) -> list[Any]:
        found = library.generate(word) if task == "generate" else (entry for _, _, entry in library.analyse(word))
        return [(form, lemma, tag, " ".join(labels)) for form, lemma, tag, _, labels in found]

    return entries
