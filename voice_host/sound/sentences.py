"""What every voice needs done to its text, and to the sound that it gives back."""

import re
import unicodedata

import numpy as np
import soxr

from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples

WORDS_A_MINUTE = 170
LOUDNESS = 0.14  # RMS of the voiced stretches
PEAK = 0.9
_ENDING = re.compile(r"(?<=[.!?])\s+")
_SHORT_FORM = re.compile(r"\b(?:[^\W\d]|[b-df-hj-np-tv-xzśł]+)\.$", re.IGNORECASE)  # J. K., Dr., św.


def plain(text: str) -> str:
    """Without what an engine would obey: [[…]] in Piper and on macOS, <…> on Windows, control characters in eSpeak."""
    kept = (" " if sign in "[]<>" or unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)
    return " ".join("".join(kept).split())


def sentences(text: str) -> list[str]:
    """The pieces in which a line is rendered and played, so that the first sounds while the rest is made."""
    pieces: list[str] = []
    for piece in _ENDING.split(plain(text)):
        if pieces and _SHORT_FORM.search(pieces[-1]):
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


def levelled(samples: Samples, rate: int) -> Samples:
    """At the host's rate, without the silence at both ends, and as loud as every other voice."""
    if not samples.any():
        return samples[:0]
    samples = soxr.resample(samples, rate, RATE)
    size = np.abs(samples)
    loud = np.flatnonzero(size > 0.01 * size.max())
    samples = samples[max(0, loud[0] - RATE // 100) : loud[-1] + RATE // 50]
    gain = min(LOUDNESS / np.sqrt(np.mean(size[loud] ** 2)), PEAK / size.max())
    return np.asarray(samples * gain, np.float32)
