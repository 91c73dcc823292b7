"""Follows each voice while it speaks, and gives it frames of its own: all microphones, added up in step with it."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from voice_host.game.pieces import PlayerId
from voice_host.hearing.activity import CHUNK
from voice_host.hearing.audio import Samples
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Talker, Utterance, going_on
from voice_host.hearing.sources.bearings import BAND, Spectra, aligned, bearings, fit, floor_of, onsets
from voice_host.hearing.sources.owners import Evidence

REMEMBERED = 8.0  # seconds after its last word, for which a voice keeps its number

_BLOCK, _EVERY, _LEAD, _KEPT = 16, 8, 12, 96  # frames: searched at once, between searches, before a word, and in all
_SAME_DELAY, _SAME_VOICE = 2.0, 0.4  # samples, and the share of the pairs of microphones
_OPENS, _HOLDS = 4.0, 2.5  # standard deviations of a frame's fit
_WHOLLY, _FAINTEST = 0.6, 0.1  # the share of a bin's power from which it is kept whole, and the least that is kept
_MOST = 4  # voices at one time


@dataclass(frozen=True)
class _Moment:
    at: float
    spectra: Spectra  # of each microphone
    power: Samples  # in the band
    weights: Samples
    is_speech: bool


@dataclass(eq=False)
class _Voice:
    number: int
    delays: Samples
    evidence: Evidence
    talker: Talker
    until: float = -np.inf  # of its frames so far
    utterance: Utterance | None = None
    overlap: Samples = field(default_factory=lambda: np.zeros(CHUNK, np.float32))


class Separator:
    """Of one set of microphones. The first is the laptop's."""

    def __init__(self, owners: Sequence[PlayerId], numbers: Iterator[int]) -> None:
        self.owners, self._numbers = owners, numbers
        self._past: deque[_Moment] = deque(maxlen=_KEPT)
        self._voices: list[_Voice] = []
        self._floor: Samples = np.zeros(1, np.float32)
        self._count = 0

    def feed(self, spectra: Spectra, at: float, is_speech: bool, players: Collection[PlayerId]) -> list[Frame]:
        """Voices are looked for only while somebody has a role."""
        power = np.square(np.abs(spectra[:, BAND])).mean(axis=0)
        weights = onsets(power, self._past[-1].power if self._past else power, self._floor)
        self._past.append(_Moment(at, spectra, power, weights, is_speech))
        frames = [each for voice in self._voices if voice.utterance for each in self._frames(voice, [self._past[-1]])]
        self._count += 1
        if not self._count % _EVERY:
            self._floor = floor_of(np.array([each.power for each in self._past]))
            self._voices = [voice for voice in self._voices if voice.until > at - REMEMBERED]
            block = list(self._past)[-_BLOCK:]
            if players and any(each.is_speech for each in block[-_EVERY:]):
                frames += [each for voice in self._found(block, players) for each in self._opened(voice)]
        return frames

    def ended(self) -> list[Frame]:
        """Silence, which ends each utterance."""
        frames = []
        for voice in self._voices:
            while voice.utterance:
                frames.append(self._frame(voice, np.zeros(CHUNK, np.float32), voice.until, False, 0.0))
        return frames

    def _found(self, block: Sequence[_Moment], players: Collection[PlayerId]) -> list[_Voice]:
        spectra, weights = _stacked(block)
        live, found = np.asarray(spectra.any(axis=(1, 2))), list[_Voice]()
        if not live[0] or live.sum() < 2:
            return []
        for own in bearings(spectra[live], weights, [voice.delays[live] for voice in self._voices]):
            delays = np.zeros(len(live), np.float32)
            delays[live] = own
            evidence = Evidence.of(spectra, weights, delays)
            talker = evidence.talker(self.owners, players)
            voice = self._known(delays, live, talker)
            if voice is None:
                self._voices.append(voice := _Voice(next(self._numbers), delays, evidence, talker))
            elif voice in found:
                continue  # its echo from the table or a wall
            else:
                voice.delays, voice.evidence = delays, voice.evidence.then(evidence)
                voice.talker = voice.evidence.talker(self.owners, players)
            found.append(voice)
        return found

    def _known(self, delays: Samples, live: NDArray[np.bool], talker: Talker) -> _Voice | None:
        """Phones in the hand move, so a voice is also known by its owner."""
        for voice in self._voices:
            shifts = (delays - voice.delays)[live]
            if (np.abs(shifts[:, None] - shifts) <= _SAME_DELAY)[np.triu_indices(len(shifts), 1)].mean() > _SAME_VOICE:
                return voice
        return next((voice for voice in self._voices if talker.sure and voice.talker.player == talker.player), None)

    def _opened(self, voice: _Voice) -> list[Frame]:
        """Its frames from a little before it began, unless it has them."""
        unheard = [each for each in list(self._past)[-_BLOCK - _LEAD :] if each.at > voice.until - STEP / 2]
        if voice.utterance or not unheard or sum(bool(each.utterance) for each in self._voices) >= _MOST:
            return []
        if not len(speaking := np.flatnonzero(_presence(*_stacked(unheard), voice.delays)[0] > _OPENS)):
            return []
        return self._frames(voice, unheard[max(0, speaking[0] - _LEAD) :])

    def _frames(self, voice: _Voice, moments: Sequence[_Moment]) -> list[Frame]:
        spectra, weights = _stacked(moments)
        sounds, frames = np.fft.irfft(_beam(spectra, voice)).astype(np.float32), []
        for moment, sound, sureness, share in zip(
            moments, sounds, *_presence(spectra, weights, voice.delays), strict=True
        ):
            is_speech = sureness > (_HOLDS if voice.utterance and not voice.utterance.quiet else _OPENS)
            sound, voice.overlap = voice.overlap + sound[:CHUNK], sound[CHUNK:]
            frames.append(self._frame(voice, sound, moment.at, bool(is_speech), float(share)))
        return frames

    def _frame(self, voice: _Voice, sound: Samples, at: float, is_speech: bool, share: float) -> Frame:
        utterance, power = going_on(voice.utterance, at, is_speech), float(sound.var())
        voice.utterance, voice.until = utterance if utterance and utterance.quiet < PAUSE else None, at + STEP
        return Frame(sound, at, utterance, False, (power, power), voice.number, voice.talker, share)


def _stacked(moments: Sequence[_Moment]) -> tuple[Spectra, Samples]:
    return np.stack([each.spectra for each in moments], axis=1), np.array([each.weights for each in moments])


def _presence(spectra: Spectra, weights: Samples, delays: Samples) -> tuple[Samples, Samples]:
    """By how much each frame fits the delays better than by chance: in standard deviations, and as a share."""
    live = np.maximum(spectra.any(axis=2).sum(axis=0), 2)
    excess = (weights * (fit(spectra, delays) - 1 / live[:, None])).sum(axis=1)
    spread = np.sqrt(2 * (live - 1) / live**3 * np.square(weights).sum(axis=1)) + 1e-9
    return excess / spread, excess / (weights.sum(axis=1) + 1e-9)


def _beam(spectra: Spectra, voice: _Voice) -> Spectra:
    """Each microphone counts by its direct sound. Bins whose power lies mostly outside that sum are turned down."""
    direct = voice.evidence.direct
    summed = np.tensordot(direct / np.linalg.norm(direct), aligned(spectra, voice.delays), 1)
    own, whole = _smoothed(np.square(np.abs(summed))), _smoothed(np.square(np.abs(spectra)).sum(axis=0))
    return np.asarray(summed * np.clip(own / (whole + 1e-20) / _WHOLLY, _FAINTEST, 1), np.complex64)


def _smoothed(power: Samples) -> Samples:
    return power + np.roll(power, 1, axis=-1) + np.roll(power, -1, axis=-1)
