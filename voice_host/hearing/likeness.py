"""How much two texts sound alike, and where in a transcript a text fits best."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel

from voice_host.words.language import Language
from voice_host.words.normalising import readings
from voice_host.words.sounds import sound

# Sounds that noise and reverberation make hard to tell apart.
_KIN = ("pbtdkgɡcɟ", "fvθðhxç", "szʃʒɕʑʂʐ", "mnŋɲ", "lɫwɹr", "iɪɨjy", "eɛæ", "aɑʌəɐɚɜ", "oɔɒuʊ")
_BROAD = str.maketrans({member: group[0] for group in _KIN for member in group})


@dataclass(frozen=True)
class Fit:
    place: range
    likeness: float


@lru_cache(maxsize=1024)
def sounds(language: Language, text: str) -> tuple[str, ...]:
    """Each word's phonemes."""
    return tuple(sound(language, word.spelled) for word in readings(language, text)[0])


def likeness(one: str, other: str) -> float:
    """From 0 to 1. A kindred sound counts half."""
    broad = Indel.normalized_similarity(one.translate(_BROAD), other.translate(_BROAD))
    return (Indel.normalized_similarity(one, other) + broad) / 2


def fits(own: Sequence[str], heard: Sequence[str]) -> list[Fit]:
    """For each word heard, the run from there on that is most like `own`. Both are phonemes, word by word."""
    joined, found = "".join(own), []
    for start in range(len(heard)):
        places = [range(start, stop) for stop in range(start + 1, min(len(heard), start + len(own) + 2) + 1)]
        each = (Fit(place, likeness(joined, "".join(heard[place.start : place.stop]))) for place in places)
        found.append(max(each, key=lambda fit: fit.likeness))
    return found


def coverage(own: Sequence[str], heard: str) -> list[float]:
    """For each word of `own`, the share of its sounds that have a counterpart in what was heard."""
    blocks = Indel.opcodes("".join(own).translate(_BROAD), heard.translate(_BROAD)).as_matching_blocks()
    matched = {at for block in blocks for at in range(block.a, block.a + block.size)}
    shares, start = [], 0
    for word in own:
        shares.append(len(matched.intersection(range(start, start + len(word)))) / max(1, len(word)))
        start += len(word)
    return shares
