"""The chimes and the grains of the hourglass, made of a few fading sine waves each.

Nothing here hisses or lasts: an echo canceller takes 30 dB off short sounds, but only 10 dB off a steady hiss.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_host.sound.messages import RATE, Chime

Samples = NDArray[np.float32]

# A timbre lists its partials: the multiple of the pitch, and the strength.
Timbre = tuple[tuple[float, float], ...]
BELL: Timbre = ((1, 1.0), (2, 0.3), (3, 0.1))
BUZZER: Timbre = tuple((multiple, 1 / multiple**0.7) for multiple in range(1, 14, 2))
GONG: Timbre = ((1, 1.0), (2.0, 0.6), (2.76, 0.35), (5.4, 0.1))
WOOD: Timbre = ((1, 1.0), (2.57, 0.2))


class Tone(NamedTuple):
    start: float
    length: float
    pitch: float
    timbre: Timbre
    fade: float = 4.0  # how many times it falls by e before it ends


class Tune(NamedTuple):
    peak: float
    notes: tuple[Tone, ...]

    @property
    def seconds(self) -> float:
        return max(note.start + note.length for note in self.notes)

    def samples(self, rate: int) -> Samples:
        mixed = np.zeros(round(self.seconds * rate) + 1)
        for note in self.notes:
            time = np.arange(int(note.length * rate)) / rate
            edges = np.clip(np.minimum(time / 0.003, (note.length - time) / 0.02), 0, 1)  # a sudden edge clicks
            start = int(note.start * rate)
            for multiple, strength in note.timbre:
                if note.pitch * multiple < 0.45 * min(rate, RATE):
                    fading = np.exp(-note.fade * multiple**0.5 * time / note.length)
                    wave = np.sin(2 * np.pi * note.pitch * multiple * time)
                    mixed[start : start + len(time)] += strength * edges * fading * wave
        return np.asarray(mixed * self.peak / np.abs(mixed).max(), np.float32)


# The outcomes differ in direction, rhythm and timbre at once, to be told apart through laughter on a small speaker:
# a quick bright climb, two flat buzzes, three slow falling strokes.
CHIMES = {
    Chime.GO: Tune(0.5, (Tone(0, 0.3, 880, BELL),)),
    Chime.GUESSED: Tune(
        0.7,
        (
            Tone(0.00, 0.2, 784, BELL),
            Tone(0.07, 0.2, 988, BELL),
            Tone(0.14, 0.2, 1175, BELL),
            Tone(0.21, 0.4, 1568, BELL),
        ),
    ),
    Chime.FOUL: Tune(0.45, (Tone(0, 0.16, 185, BUZZER, fade=0.1), Tone(0.22, 0.36, 185, BUZZER, fade=0.2))),
    Chime.TIME_OUT: Tune(
        0.7, (Tone(0, 0.45, 698, GONG, 3), Tone(0.28, 0.45, 554, GONG, 3), Tone(0.56, 0.6, 415, GONG))
    ),
}


def _grain(peak: float, pitch: float) -> Tune:
    return Tune(peak, (Tone(0, 0.06, pitch, WOOD),))


LAST_SECONDS = 10
CALM_EVERY = 3
# The calm grains wander over a pentatonic scale, since one pitch for an hour is a dripping tap.
CALM = [_grain(0.07, pitch) for pitch in (1175, 1047, 1319, 1175, 880, 1047, 1319)]
HALF = Tune(0.14, (Tone(0, 0.12, 1568, WOOD), Tone(0.14, 0.16, 1047, WOOD)))
LAST = [_grain(0.2 - 0.009 * left, 1976 * 2 ** (-left / 16)) for left in range(LAST_SECONDS + 1)]
GRAINS = [*CALM, HALF, *LAST]


def grain(left: int, total: float) -> Tune | None:
    """What the hourglass sounds when this many seconds are left."""
    half = round(total / 2)
    if not 0 < left <= total - 1:  # the first second belongs to the chime
        return None
    if left == half:
        return HALF
    if left <= LAST_SECONDS:
        return LAST[left]
    if (left - LAST_SECONDS) % CALM_EVERY == 0 and abs(left - half) > 1:
        return CALM[left // CALM_EVERY % len(CALM)]
    return None
