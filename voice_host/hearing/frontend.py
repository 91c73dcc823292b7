"""Turns the microphone's sound and the speaker's into the frames that every engine is fed."""

import math
from bisect import bisect_left
from dataclasses import dataclass, field

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.activity import CHUNK, VoiceActivity
from voice_host.hearing.audio import RATE, Samples, decibels
from voice_host.hearing.echo import EchoFilter

STEP = CHUNK / RATE
PAUSE = 10  # frames without speech that end an utterance

_SHORTEST = 3  # frames of speech in an utterance
_JUMP = 0.25  # seconds missing from the stream that mean a device was lost
_KEPT = round(12 / STEP)


@dataclass(frozen=True)
class Utterance:
    """The speech since the last pause."""

    start: float
    end: float
    quiet: int  # frames since its end
    frames: int  # of speech

    @property
    def counts(self) -> bool:
        """It is more than a click."""
        return self.frames >= _SHORTEST


def going_on(utterance: Utterance | None, at: float, speech: bool) -> Utterance | None:
    """With the frame that begins then."""
    if speech:
        return Utterance(utterance.start if utterance else at, at + STEP, 0, utterance.frames + 1 if utterance else 1)
    return utterance and Utterance(utterance.start, utterance.end, utterance.quiet + 1, utterance.frames)


@dataclass(frozen=True)
class Talker:
    """The likeliest. It is `sure` enough to be named, and `certain` enough for a role to take the word away."""

    player: PlayerId | None = None
    sure: bool = False
    certain: bool = False


@dataclass(frozen=True)
class Frame:
    samples: Samples = field(repr=False)
    at: float
    utterance: Utterance | None  # that it belongs to. The last frame of one has PAUSE for `quiet`
    clear: bool = True  # the room is so quiet that the soft end of a word stands out
    power: tuple[float, float] = (0.0, 0.0)  # before the echo canceller, and after
    source: int | None = None  # the number of a voice that the phones have picked out, or None for the laptop
    talker: Talker = Talker()  # whose that voice is
    share: float = 0.0  # of the room's sound that is its direct sound

    @property
    def until(self) -> float:
        return self.at + STEP

    @property
    def speech(self) -> bool:
        return self.utterance is not None and not self.utterance.quiet


class Frontend:
    def __init__(self) -> None:
        self._echo, self._activity = EchoFilter(), VoiceActivity()
        self._rest: Samples = np.zeros((3, 0), np.float32)
        self._utterance: Utterance | None = None
        self._now = self._next = -math.inf
        self.level = 0.0

    @property
    def still(self) -> bool:
        """Nobody has spoken for a while, and the room is at its quietest."""
        return self._activity.still

    def feed(self, near: Samples, far: Samples, at: float) -> list[Frame]:
        frames = self.flush() if abs(at - self._now) > _JUMP else []
        near, far = (np.nan_to_num(each, posinf=0, neginf=0).astype(np.float32, copy=False) for each in (near, far))
        self._now = at + len(near) / RATE
        samples = np.concatenate([self._rest, self._echo.separate(near, far)], axis=1)
        at = self._now - (samples.shape[1] + self._echo.held_back) / RATE
        whole = samples.shape[1] // CHUNK * CHUNK
        self._rest = samples[:, whole:]
        for start in range(0, whole, CHUNK):
            clean, raw, gentle = samples[:, start : start + CHUNK]
            self.level = max(self.level * 0.8, min(1.0, 1 + decibels(clean) / 60))
            speech, power = self._activity.speaking(clean), (float(raw.var()), float(clean.var()))
            frames.append(self._frame(gentle, at + start / RATE, speech, power))
        return frames

    def flush(self) -> list[Frame]:
        """The sound has stopped. Silence ends the utterance."""
        self._rest, self.level, frames = self._rest[:, :0], 0.0, []
        while self._utterance:
            frames.append(self._frame(np.zeros(CHUNK, np.float32), self._next, False, (0.0, 0.0)))
        return frames

    def _frame(self, samples: Samples, at: float, speech: bool, power: tuple[float, float]) -> Frame:
        utterance, self._next = going_on(self._utterance, at, speech), at + STEP
        self._utterance = utterance if utterance and utterance.quiet < PAUSE else None
        return Frame(samples, at, utterance, self._activity.clear, power)


class Recent:
    """The frames of the last seconds."""

    def __init__(self) -> None:
        self._frames: list[Frame] = []

    def add(self, frame: Frame) -> None:
        while self._frames and self._frames[-1].at >= frame.at:  # the silence of a flush
            self._frames.pop()
        self._frames.append(frame)
        del self._frames[:-_KEPT]

    def between(self, start: float, end: float) -> list[Frame]:
        first, last = (bisect_left(self._frames, at, key=lambda frame: frame.at) for at in (start - STEP, end))
        return self._frames[first:last]

    def sound(self, start: float, end: float, since: float = -math.inf) -> Samples:
        """With silence where there is none, and before `since`."""
        sound = np.zeros(round((end - start) * RATE), np.float32)
        for frame in self.between(max(start, since), end):
            at = round((frame.at - start) * RATE)
            part = sound[max(0, at) : max(0, at + CHUNK)]
            part[:] = frame.samples[max(0, -at) :][: len(part)]
        return sound

    def echo(self, start: float, end: float) -> float:
        """The dB that the echo canceller took off."""
        before, after = (sum(frame.power[side] for frame in self.between(start, end)) for side in (0, 1))
        return 10 * math.log10((before + 1e-12) / (after + 1e-12))
