"""A modelled table: players round the laptop, each with a phone, in a room with a direct path and a diffuse tail."""

import numpy as np

from tests.support.voices import RATE, speak

HELD, LYING = 0.3, 0.55  # metres from the mouth
_RADIUS, _REVERBERATION = 0.95, 0.45  # metres from the laptop, and seconds
_EVEN = 0.85  # metres at which the direct sound is as loud as the room's
_VOICES = ("m3", "f3", "m1", "f4")


def taking_turns(words, players=None, every=1.4):
    """A track for each player. They say the words in turn."""
    players = players or len(words)
    tracks = np.zeros((players, round((1 + every * len(words)) * RATE)), np.float32)
    for turn, word in enumerate(words):
        if word:
            sound, at = speak(word, voice=_VOICES[turn % players % len(_VOICES)]), round((0.4 + every * turn) * RATE)
            tracks[turn % players, at : at + len(sound)] = sound
    return tracks


def recorded(tracks, distance=HELD, noise=None, seed=0):
    """What the laptop and then each phone hear. `noise` fills the room evenly; without it there is a faint hiss."""
    rng, length = np.random.default_rng(seed), tracks.shape[1]
    size = length + round(_REVERBERATION * RATE) + RATE // 10
    seats = np.exp(2j * np.pi * np.arange(len(tracks)) / len(tracks))
    spectra = np.fft.rfft(tracks, size)
    noise = np.fft.rfft(rng.normal(0, 0.002, length) if noise is None else noise, size)
    heard = []
    for place in (0, *(seats * (_RADIUS - distance))):
        paths = [_path(abs(_RADIUS * seat - place), rng) for seat in seats]
        total = (spectra * np.fft.rfft(paths, size)).sum(axis=0) + noise * np.fft.rfft(_path(20, rng), size)
        heard.append(np.fft.irfft(total, size)[:length])
    return (0.4 * np.array(heard) / np.abs(heard).max()).astype(np.float32)


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def _path(metres, rng):
    times, direct = np.arange(round(_REVERBERATION * RATE)) / RATE, round(metres / 343 * RATE)
    path = rng.normal(size=len(times)) * 1000 ** (-times / _REVERBERATION)
    path[: direct + RATE // 300] = 0
    path /= np.linalg.norm(path)
    path[direct] = _EVEN / metres
    return path
