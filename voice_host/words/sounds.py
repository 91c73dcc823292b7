"""How words sound, so that "night" can count for "knight"."""

import re
from collections.abc import Iterable
from functools import lru_cache

from voice_host.words.language import Language
from voice_host.words.native import NativeLibrary
from voice_host.words.normalising import words

_NOT_SOUNDS = re.compile(r"\(\w+(-\w+)?\)|[ˈˌ\s_\-\u200d]")  # language switches, stress and pauses
_LONGEST = 400
_espeak = NativeLibrary("systems_espeak", "pipers_espeak")


@lru_cache(maxsize=2048)
def phonemes(language: Language, text: str) -> str | None:
    """The text in IPA, without stress or spaces. None where espeak-ng, or its voice, is not installed."""
    spoken = _espeak.ask(_question(language, text))
    return None if spoken is None else _NOT_SOUNDS.sub("", spoken)


def foresee_sounds(language: Language, texts: Iterable[str]) -> None:
    """Makes `phonemes` and `sound` quick for these."""
    _espeak.foresee(_question(language, text) for text in texts)


@lru_cache(maxsize=4096)
def _question(language: Language, text: str) -> tuple[str, str]:
    return language.voice, " ".join(words(text))[:_LONGEST]


@lru_cache(maxsize=4096)
def sound(language: Language, word: str) -> str:
    """A key that is equal for words that sound the same. Without espeak-ng, spelling rules stand in."""
    key = phonemes(language, word)
    rules = language.grammar.same_sounds if key else language.grammar.same_spellings
    key = key or word
    for pattern, replacement in rules:
        key = re.sub(pattern, replacement, key)
    return key
