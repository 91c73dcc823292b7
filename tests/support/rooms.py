"""What the tests and the benchmarks of hearing share: the engines, and a room with players and a loudspeaker."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from tests.support import recordings
from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import RATE
from voice_host.hearing.engines import load_engine
from voice_host.hearing.frontend import Frontend
from voice_host.hearing.listener import BLOCK, Listener
from voice_host.host.states import context_in
from voice_host.judge.hearing import Judge
from voice_host.messages.events import Heard
from voice_host.models.finding import find_models
from voice_host.words.expectation import Expectation
from voice_host.words.language import load_language

ENDS_A_ROUND = ("guess", "accept", "foul")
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
    def models(self):
        return find_models(self.language, self.engine_name, self.folder, lambda _: None)

    @cached_property
    def engines(self):
        return [load_engine(self.language, model) for model in self.models]

    @property
    def options(self):
        """For the command line."""
        named = {"--lang": self.lang, "--engine": self.engine_name, "--model": self.folder}
        return [str(word) for flag, value in named.items() if value for word in (flag, value)]

    def judge(self):
        engines = self.engines  # loaded now, so that no benchmark times it
        return Judge(self.language, Strictness.NORMAL, lambda: engines)

    def room(self, expected):
        return Hearing(self.language, self.engines, expected)


def expectation(language, state=State.PERFORMING, phrase=None, strictness=Strictness.NORMAL, serial=0, teams=()):
    phrase = Phrase(phrase) if isinstance(phrase, str) else phrase
    return Expectation(context_in(language, state, teams), phrase, strictness=strictness, serial=serial)


class Hearing:
    """The frontend and the listener, as the recogniser's process runs them. `now` is the end of the sound so far."""

    def __init__(self, language, engines, expected):
        self.frontend, self.listener, self.now = Frontend(), Listener(language, engines), 0.0
        self.listener.expect(expected, -math.inf)

    def events(self, near, far=None):
        for block in blocks(near, far, self.now):
            self.now = block[2] + BLOCK / RATE
            yield from self.listener.hear(self.frontend.feed(*block))

    def heard(self, near, far=None):
        return [event for event in self.events(near, far) if isinstance(event, Heard)]


def blocks(near, far=None, at=0.0):
    far = np.zeros_like(near) if far is None else far
    for start in range(0, len(near) - BLOCK + 1, BLOCK):
        yield (
            near[start : start + BLOCK].astype(np.float32),
            far[start : start + BLOCK].astype(np.float32),
            at + start / RATE,
        )


def at_level(sound, decibels=0.0):
    """Relative to a player's voice."""
    return sound * VOICE * 10 ** (decibels / 20) / np.sqrt(recordings.speech_power(sound))


def trimmed(clip):
    """Without the silence around the words. Rumble is left out of the reckoning."""
    frames = (np.diff(clip, prepend=0)[: len(clip) // 320 * 320].reshape(-1, 320) ** 2).mean(axis=1)
    loud = np.flatnonzero(frames > frames.max() / 300)
    return clip[loud[0] * 320 : (loud[-1] + 1) * 320]


def echo_of(played, decibels):
    """A small loudspeaker, which distorts a little, close to the microphone."""
    response = recordings.responses()[:2][-1].copy()
    response[:40] *= 4
    echo = at_level(recordings.reverberated(np.tanh(1.5 * played), response), decibels)
    return np.pad(echo, (round(SOUND_CARD * RATE), 0))[: len(played)]


def add(track, sound, at):
    start = round(at * RATE)
    part = track[start : start + len(sound)]
    part += sound[: len(part)]


def hiss(length):
    return np.random.default_rng(0).normal(0, VOICE / 60, length)


def share(hits):
    return f"{sum(hits) / len(hits):.1%} of {len(hits)}" if hits else "no trials"
