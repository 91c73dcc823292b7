"""Cuts the microphone's stream into the stretches that an engine listens to. It runs on the audio's own time."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from voice_host.events import CaughtUp
from voice_host.hearing.activity import CHUNK, VoiceActivity
from voice_host.hearing.audio import RATE, Samples, decibels
from voice_host.hearing.echo import EchoFilter

_STEP = CHUNK / RATE
# Lengths in chunks of 32 ms.
_LEAD = 11  # heard before the first word, since voice activity is noticed late
_TAIL = 4  # heard after the last. So long into a pause the stretch is complete, and decoding can start
_NOISY_TAIL = 8
_PAUSE = 10  # ends an utterance
_SHORTEST = 3
_WINDOW, _OVERLAP = 118, 50  # talk without a pause is heard in windows of 3.8 s that share 1.6 s
_SLACK = 8  # a window's edge moves by up to so much, to the quietest place
_GROWTH = 6

GRACE = 1.6  # seconds for a guess that began in time to end
_JUMP = 0.25  # seconds missing from the stream that mean a device was lost


class Stage(Enum):
    GROWING = auto()  # for an engine that streams
    PAUSING = auto()  # if the pause lasts, the same samples come again as DONE
    DONE = auto()


@dataclass(frozen=True, eq=False)
class Stretch:
    key: int  # the same at every stage
    stage: Stage
    samples: Samples = field(repr=False)
    at: float  # of the first sample
    started: float  # of the speech in it
    ended: float
    ready: float  # when it was handed on
    whole: bool  # it has a pause on both sides
    echo: float = 0.0  # dB that the echo canceller took off its speech


@dataclass(frozen=True)
class _Chunk:
    samples: Samples
    at: float
    speech: bool
    power_before: float  # the echo canceller
    power_after: float


@dataclass(frozen=True)
class _Mark:
    at: float
    grace: float
    cuts: bool  # else it asks for CaughtUp


Piece = Stretch | CaughtUp


class Segmenter:
    def __init__(self) -> None:
        self._echo, self._activity = EchoFilter(), VoiceActivity()
        self._rest: Samples = np.zeros((3, 0), np.float32)
        self._chunks: list[_Chunk] = []
        self._marks: list[_Mark] = []
        self._key = 0
        self._open = False
        self._from_pause = True
        self._quiet = 0
        self._unheard = 0  # chunks of speech that no finished stretch has held
        self.now = -math.inf
        self.level = 0.0

    def cut(self, at: float, grace: float = 0.0) -> None:
        """Split speech that runs across `at`. With `grace`, the earlier part runs on for up to so long."""
        self._marks.append(_Mark(at, grace, cuts=True))

    def catch_up(self, until: float) -> None:
        """CaughtUp will follow the last stretch that began before `until`."""
        self._marks.append(_Mark(until, GRACE, cuts=False))

    def feed(self, near: Samples, far: Samples, at: float) -> list[Piece]:
        pieces = self.flush(at) if abs(at - self.now) > _JUMP else []
        near, far = (np.nan_to_num(each, posinf=0, neginf=0).astype(np.float32, copy=False) for each in (near, far))
        self.now = at + len(near) / RATE
        samples = np.concatenate([self._rest, self._echo.separate(near, far)], axis=1)
        at = self.now - (samples.shape[1] + self._echo.held_back) / RATE
        whole = samples.shape[1] // CHUNK * CHUNK
        self._rest = samples[:, whole:]
        for start in range(0, whole, CHUNK):
            clean, raw, gentle = samples[:, start : start + CHUNK]
            self.level = max(self.level * 0.8, min(1.0, 1 + decibels(clean) / 60))
            pieces += self._step(
                _Chunk(gentle, at + start / RATE, self._activity.speaking(clean), float(raw.var()), float(clean.var()))
            )
        return pieces

    def flush(self, now: float) -> list[Piece]:
        """The stream has stopped: end the utterance, and answer what was asked up to `now`."""
        pieces = self._close() if self._open else []
        self._chunks, self._rest, self.level = [], self._rest[:, :0], 0.0
        return pieces + self._pass_marks(now)

    @property
    def _tail(self) -> int:
        return _TAIL if self._activity.clear else _NOISY_TAIL

    def _step(self, chunk: _Chunk) -> list[Piece]:
        self._chunks.append(chunk)
        self._quiet = 0 if chunk.speech else self._quiet + 1
        self._unheard += chunk.speech
        self._open |= chunk.speech
        pieces: list[Piece] = []
        if not self._open:
            del self._chunks[:-_LEAD]
        elif self._quiet >= _PAUSE:
            pieces = self._close()
        elif len(self._chunks) >= _WINDOW and self._quiet < self._tail:
            pieces = self._slide()
        elif self._quiet == self._tail:
            pieces = self._stretch(Stage.PAUSING, len(self._chunks), self._from_pause)
        elif self._quiet < self._tail and len(self._chunks) % _GROWTH == 0:
            pieces = self._stretch(Stage.GROWING, len(self._chunks), whole=False)
        return pieces + self._pass_marks(chunk.at + _STEP)

    def _stretch(self, stage: Stage, stop: int, whole: bool) -> list[Piece]:
        chunks = self._chunks[:stop]
        spoken = [chunk for chunk in chunks if chunk.speech]
        if len(spoken) < _SHORTEST or not self._unheard:
            return []
        samples = np.concatenate([chunk.samples for chunk in chunks])
        ready = self._chunks[-1].at + _STEP
        before, after = sum(each.power_before for each in spoken), sum(each.power_after for each in spoken)
        echo = 10 * math.log10((before + 1e-12) / (after + 1e-12))
        return [
            Stretch(self._key, stage, samples, chunks[0].at, spoken[0].at, spoken[-1].at + _STEP, ready, whole, echo)
        ]

    def _finish(self, stop: int, resume: int, whole: bool) -> list[Piece]:
        """Hand on the chunks before `stop`, and begin the next stretch at `resume`."""
        pieces = self._stretch(Stage.DONE, stop, whole)
        self._unheard = sum(chunk.speech for chunk in self._chunks[stop:])
        self._chunks = self._chunks[resume:]
        self._key += 1
        self._from_pause = False
        return pieces

    def _close(self) -> list[Piece]:
        end = max(0, len(self._chunks) - self._quiet)
        pieces = self._finish(end + self._tail, end, self._from_pause)
        self._open, self._from_pause = False, True
        return pieces

    def _quietest(self, stop: int) -> int:
        return min(range(max(0, stop - _SLACK), stop), key=lambda at: decibels(self._chunks[at].samples), default=0)

    def _slide(self) -> list[Piece]:
        stop = self._quietest(len(self._chunks)) + 1
        return self._finish(stop, self._quietest(stop - _OVERLAP), whole=False)

    def _pass_marks(self, now: float) -> list[Piece]:
        pieces: list[Piece] = []
        for mark in sorted((mark for mark in self._marks if mark.at <= now), key=lambda mark: mark.at):
            before = [chunk.speech for chunk in self._chunks if chunk.at < mark.at]
            if self._open and any(before):
                runs_across = any(chunk.speech for chunk in self._chunks[len(before) :])
                if not runs_across or now < mark.at + mark.grace:
                    continue  # the utterance may yet end by itself
                pieces += self._split(mark, before)
            self._marks.remove(mark)
            if not mark.cuts:
                pieces.append(CaughtUp(mark.at))
        return pieces

    def _split(self, mark: _Mark, before: list[bool]) -> list[Piece]:
        if mark.cuts and not mark.grace and self._from_pause and sum(before) < _SHORTEST:
            # A breath too early: the word belongs to what follows.
            self._chunks[: len(before)] = [replace(old, speech=False) for old in self._chunks[: len(before)]]
            return []
        pieces = self._finish(len(self._chunks) if mark.grace else len(before), len(before), whole=False)
        self._unheard = sum(chunk.speech for chunk in self._chunks)
        return pieces
