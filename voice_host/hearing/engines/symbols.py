"""The spotter's alphabet: eSpeak NG's phonemes for all languages at once, and the edges of words."""

import re
from functools import lru_cache

from voice_host.words.language import Language
from voice_host.words.normalising import words
from voice_host.words.sounds import phonemes

# Nothing new, between two words of one talker, somebody begins to speak, and somebody stops.
BLANK, BETWEEN, BEGIN, END = range(4)
ALPHABET = "_|^$abdefhijklmnoprstuvwxzæðŋɑɔɕəɚɛɜɡɨɪɲɹʃʊʌʑʒθ"

_NEAREST = str.maketrans(
    {"ᵻ": "ɪ", "ɐ": "ə", "ɾ": "t", "ʔ": "t", "ɫ": "l", "ɬ": "l", "g": "ɡ", "c": "tj", "ɟ": "dj", "ç": "x", "ɣ": "x"}
    | {"ɒ": "ɑ", "ʲ": "j", "\u0303": "n", "y": "ɨ", "ø": "ɜ", "œ": "ɜ", "ʁ": "r", "ʂ": "ʃ", "ʐ": "ʒ", "β": "v"}
)

Spelling = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=4096)
def spelling(language: Language, text: str) -> Spelling:
    """Each word's symbols. It is empty where there is no eSpeak NG."""
    spelled = (symbols(phonemes(language, word) or "") for word in words(text))
    return tuple(word for word in spelled if word)


def symbols(sounds: str) -> tuple[int, ...]:
    nearest = re.sub("ʲ(?=[ij])", "", sounds).translate(_NEAREST)
    return tuple(ALPHABET.index(sound) for sound in nearest if sound in ALPHABET[END + 1 :])
