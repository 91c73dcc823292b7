"""What the benchmarks share: the engine under test, and a room with players and a loudspeaker in it."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from benchmarks.hearing import recordings
from voice_host.events import Heard
from voice_host.hearing.audio import RATE
from voice_host.hearing.engine import load_engine
from voice_host.hearing.listener import BLOCK, Listener
from voice_host.hearing.models import choose_model
from voice_host.words.language import load_language

VOICE = 0.03  # a player's level at the microphone, as RMS
SOUND_CARD = 0.12  # seconds from the mixer to the microphone


@dataclass
class Subject:
    lang: str
    engine_name: str | None = None
    folder: Path | None = None

    @cached_property
    def language(self):
        return load_language(self.lang)

    @cached_property
    def model(self):
        return choose_model(self.language, self.engine_name, self.folder, lambda _: None)

    @cached_property
    def engine(self):
        return load_engine(self.language, self.model)

    @property
    def options(self):
        """For the command line."""
        return ["--lang", self.lang, "--engine", self.model.engine, "--model", str(self.model.path)]

    def listener(self):
        return Listener(self.language, self.model, self.engine)


def blocks(near, far=None, at=0.0):
    far = np.zeros_like(near) if far is None else far
    for start in range(0, len(near) - BLOCK + 1, BLOCK):
        yield (
            near[start : start + BLOCK].astype(np.float32),
            far[start : start + BLOCK].astype(np.float32),
            at + start / RATE,
        )


def listen(listener, near, far=None, at=0.0):
    return [event for block in blocks(near, far, at) for event in listener.feed(*block) if isinstance(event, Heard)]


@cache
def responses():
    whole = [recordings.read(path) for path in sorted(recordings.FOLDER.glob("room/rir-*"))]
    return [response[max(0, int(np.abs(response).argmax()) - 16) :] for response in whole]


def reverberated(sound, response):
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)[: len(sound)]


def at_level(sound, decibels=0.0):
    """Relative to a player's voice."""
    return sound * VOICE * 10 ** (decibels / 20) / np.sqrt(recordings.scorer().speech_power(sound))


def trimmed(clip):
    """Without the silence around the words. Rumble is left out of the reckoning."""
    frames = (np.diff(clip, prepend=0)[: len(clip) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    loud = np.flatnonzero(frames > frames.max() / 300)
    return clip[loud[0] * 320 : (loud[-1] + 1) * 320]


def echo_of(played, decibels):
    """A small loudspeaker, which distorts a little, close to the microphone."""
    response = responses()[1].copy()
    response[:40] *= 4
    echo = at_level(reverberated(np.tanh(1.5 * played), response), decibels)
    return np.pad(echo, (round(SOUND_CARD * RATE), 0))[: len(played)]


def add(track, sound, at):
    start = round(at * RATE)
    part = track[start : start + len(sound)]
    part += sound[: len(part)]


def hiss(length):
    return np.random.default_rng(0).normal(0, VOICE / 60, length)


def share(hits):
    return f"{sum(hits) / len(hits):.1%} of {len(hits)}" if hits else "no trials"
