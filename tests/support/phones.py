"""A modelled table: players round the laptop, each with a phone, in a room with a direct path and a diffuse tail."""

import random

import numpy as np
import soxr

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


def recorded(tracks, distance=HELD, noise=None, seed=0, echoes=0):
    """What the laptop and then each phone hear. `noise` fills the room evenly; without it there is a faint hiss.

    `echoes` are distinct early ones in each path, as from the table top and the nearest walls.
    """
    rng, length = np.random.default_rng(seed), tracks.shape[1]
    size = length + round(_REVERBERATION * RATE) + RATE // 10
    seats = np.exp(2j * np.pi * np.arange(len(tracks)) / len(tracks))
    spectra = np.fft.rfft(tracks, size)
    noise = np.fft.rfft(rng.normal(0, 0.002, length) if noise is None else noise, size)
    heard = []
    for place in (0, *(seats * (_RADIUS - distance))):
        paths = [_path(abs(_RADIUS * seat - place), rng, echoes) for seat in seats]
        total = (spectra * np.fft.rfft(paths, size)).sum(axis=0) + noise * np.fft.rfft(_path(20, rng), size)
        heard.append(np.fft.irfft(total, size)[:length])
    return (0.4 * np.array(heard) / np.abs(heard).max()).astype(np.float32)


def drifting(sound, share=0.0002):
    return soxr.resample(sound, RATE, RATE * (1 + share))


def waved_about(sound, phase=0.0):
    """Ten centimetres to and fro, every three seconds."""
    at = np.arange(len(sound))
    return np.interp(at + 0.1 / 343 * RATE * np.sin(phase + 2 * np.pi * at / RATE / 3), at, sound)


def with_gain_control(sound):
    level, gains = float(sound.var()), []
    for block in np.resize(sound, (len(sound) // 160 + 1, 160)):
        level += (block.var() - level) * (0.3 if block.var() > level else 0.01)
        gains.append((sound.var() / level) ** 0.3)
    return sound * np.repeat(gains, 160)[: len(sound)]


def with_noise_suppressed(sound):
    loud = np.convolve(np.square(sound), np.ones(320) / 320, "same")
    return sound * np.clip(1 - 3 * np.percentile(loud, 15) / (loud + 1e-12), 0.1, 1)


def as_it_may_come(sound, seed, troubled=False):
    """With a phone's own gain and delay. A troubled one has every other fault too."""
    rng = random.Random(seed)
    gain, delay = 10 ** (rng.uniform(-8, 8) / 20), round(rng.uniform(0, 0.12) * RATE)
    if troubled:
        sound = drifting(waved_about(sound, rng.uniform(0, 7)), rng.uniform(-0.0001, 0.0001)) * rng.choice([-1, 1])
        sound = with_gain_control(with_noise_suppressed(sound))
        sound *= np.repeat([rng.random() > 0.03 for _ in sound[:: RATE // 10]], RATE // 10)[: len(sound)]
    return (gain * np.pad(sound, (delay, 0))).astype(np.float32)


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def _path(metres, rng, echoes=0):
    times, direct = np.arange(round(_REVERBERATION * RATE)) / RATE, round(metres / 343 * RATE)
    path = rng.normal(size=len(times)) * 1000 ** (-times / _REVERBERATION)
    path[: direct + RATE // 300] = 0
    path /= np.linalg.norm(path)
    path[direct] = _EVEN / metres
    for longer in metres + rng.uniform(0.1, 1, echoes) * 2.0 ** np.arange(echoes):
        path[round(longer / 343 * RATE)] += 0.8 * _EVEN / longer
    return path
