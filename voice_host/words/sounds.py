"""How words sound, so that "night" can count for "knight"."""

import ctypes
import re
import threading
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from voice_host.words.language import Language
from voice_host.words.normalising import words

_LIBRARIES = (
    "libespeak-ng.so.1",
    "/opt/homebrew/lib/libespeak-ng.dylib",
    "/usr/local/lib/libespeak-ng.dylib",
    r"C:\Program Files\eSpeak NG\libespeak-ng.dll",
)
_UTF8, _IPA = 1, 2
_NOT_SOUNDS = re.compile(r"\(\w+(-\w+)?\)|[ˈˌ\s_\-\u200d]")  # language switches, stress and pauses
_LONGEST = 400


class _Espeak:
    """espeak-ng's letter-to-sound rules. The library keeps global state, hence the lock."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        self._lock = threading.Lock()
        self._voice = ""

    def phonemes(self, voice: str, text: str) -> str | None:
        with self._lock:
            if voice != self._voice and self._library.espeak_SetVoiceByName(voice.encode()) != 0:
                return None
            self._voice = voice
            rest, clauses = ctypes.c_char_p(text.encode()), []
            while rest.value:
                clauses.append(self._library.espeak_TextToPhonemes(ctypes.byref(rest), _UTF8, _IPA) or b"")
            return b"".join(clauses).decode(errors="ignore")


class _PipersEspeak:
    """The copy that comes with Piper, for systems that have none of their own. It is slower to load."""

    def __init__(self) -> None:
        from piper.phonemize_espeak import EspeakPhonemizer

        self._phonemizer, self._lock = EspeakPhonemizer(), threading.Lock()

    def phonemes(self, voice: str, text: str) -> str | None:
        with self._lock, suppress(RuntimeError):  # it lacks the voice
            sentences = self._phonemizer.phonemize(voice, text)
            return unicodedata.normalize("NFC", "".join(map("".join, sentences)))
        return None


@cache
def _espeak() -> _Espeak | _PipersEspeak | None:
    for name in _LIBRARIES:
        try:
            library = ctypes.CDLL(name)
        except OSError:
            continue
        # Not espeak_Initialize: that also opens the sound server, and hangs when the server does.
        library.espeak_ng_InitializePath(None)
        if library.espeak_ng_Initialize(None) == 0:
            return _Espeak(library)
    with suppress(ImportError):
        return _PipersEspeak()
    return None


@lru_cache(maxsize=2048)
def phonemes(language: Language, text: str) -> str | None:
    """The text in IPA, without stress or spaces. None where espeak-ng, or its voice, is not installed."""
    espeak = _espeak()
    spoken = espeak.phonemes(language.voice, " ".join(words(text))[:_LONGEST]) if espeak else None
    return None if spoken is None else _NOT_SOUNDS.sub("", spoken)


@lru_cache(maxsize=4096)
def sound(language: Language, word: str) -> str:
    """A key that is equal for words that sound the same. Without espeak-ng, spelling rules stand in."""
    key = phonemes(language, word)
    rules = language.grammar.same_sounds if key else language.grammar.same_spellings
    key = key or word
    for pattern, replacement in rules:
        key = re.sub(pattern, replacement, key)
    return key
