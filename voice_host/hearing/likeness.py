"""How much two texts sound alike."""

from functools import lru_cache

from rapidfuzz.distance import Indel

from voice_host.words.language import Language
from voice_host.words.normalising import readings
from voice_host.words.sounds import sound

# Sounds that noise and reverberation make hard to tell apart.
_KIN = ("pbtdkgɡcɟ", "fvθðhxç", "szʃʒɕʑʂʐ", "mnŋɲ", "lɫwɹr", "iɪɨjy", "eɛæ", "aɑʌəɐɚɜ", "oɔɒuʊ")
_BROAD = str.maketrans({member: group[0] for group in _KIN for member in group})


@lru_cache(maxsize=1024)
def sounds(language: Language, text: str) -> str:
    return "".join(sound(language, word.spelled) for word in readings(language, text)[0])


def likeness(one: str, other: str) -> float:
    """From 0 to 1. A kindred sound counts half."""
    broad = Indel.normalized_similarity(one.translate(_BROAD), other.translate(_BROAD))
    return (Indel.normalized_similarity(one, other) + broad) / 2
