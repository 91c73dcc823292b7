"""Turns the phones' packets into frames of each voice, beside the laptop's."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.activity import CHUNK
from voice_host.hearing.audio import Samples
from voice_host.hearing.frontend import STEP, Frame
from voice_host.hearing.sources.bearings import WINDOW
from voice_host.hearing.sources.levels import Gain, bands
from voice_host.hearing.sources.phone import Packet, Phone
from voice_host.hearing.sources.reference import Reference
from voice_host.hearing.sources.voices import Separator

NOBODY = -1  # the source of empty frames, which tell how far the phones have been heard
PATIENCE = 0.5  # seconds for which a phone's sound is waited for

_COMPARED, _SPEECH = round(3 / STEP), round(0.3 / STEP)  # frames, for placing a phone
_EVERY, _PLACED = 1.0, 1.5  # seconds until a phone is looked for again, and the same once it has been found
_GONE = 60.0  # seconds of nothing, after which a phone is forgotten
_JUMP = 0.2  # seconds. Up to that, the laptop's samples are counted, since its times are not as steady


@dataclass(eq=False)
class _Seat:
    phone: Phone = field(default_factory=Phone)
    gain: Gain = field(default_factory=Gain)


class SeatsFrontend:
    def __init__(self) -> None:
        self._seats: dict[PlayerId, _Seat] = {}
        self._waiting: deque[Frame] = deque()
        self._past: deque[Frame] = deque(maxlen=_COMPARED)
        self._numbers = count()
        self._voices = Separator((), self._numbers)
        self._before: Samples = np.zeros((1, CHUNK), np.float32)
        self._placed = self._clock = -math.inf

    def take(self, packet: Packet) -> None:
        if packet.player not in self._seats:
            self._seats[packet.player] = _Seat()
        self._seats[packet.player].phone.take(packet)

    def feed(self, laptop: Sequence[Frame], players: Collection[PlayerId] = (), stopped: bool = False) -> list[Frame]:
        """The voices' frames, as far as the phones' sound has come. `players` are all who play, with a phone or not."""
        self._waiting += laptop if self._seats else ()
        frames: list[Frame] = []
        while self._waiting and (stopped or not self._is_awaited(self._waiting[0].until, self._waiting[-1].until)):
            frames += self._frames(self._waiting.popleft(), players)
        return frames + (self._voices.ended() if stopped else [])

    def _is_awaited(self, until: float, now: float) -> bool:
        phones = [seat.phone for seat in self._seats.values() if seat.phone.in_room]
        return any(now - PATIENCE < phone.until < until for phone in phones) and now - PATIENCE < until

    def _frames(self, laptop: Frame, players: Collection[PlayerId]) -> list[Frame]:
        self._clock, ended = self._clock + STEP, []
        if abs(laptop.at - self._clock) > _JUMP:
            self._clock = laptop.at
            self._past.clear()
        self._place(laptop)
        if (owners := tuple(self._seats)) != self._voices.owners:
            ended, self._voices = self._voices.ended(), Separator(owners, self._numbers)
            self._before = np.zeros((1 + len(owners), CHUNK), np.float32)
        chunks = np.array([laptop.samples, *(seat.phone.read(self._clock, CHUNK) for seat in self._seats.values())])
        spectra = np.asarray(np.fft.rfft(np.concatenate([self._before, chunks], axis=1) * WINDOW), np.complex64)
        self._before, levels = chunks, bands(spectra)
        for row, seat in enumerate(self._seats.values(), 1):
            if is_there := chunks[row].any():
                seat.gain.note(levels[[0, row]])
            spectra[row] *= seat.gain.of_bins if is_there and seat.gain.of_bins is not None else 0
        voices = self._voices.feed(spectra, at := laptop.at - STEP, laptop.utterance is not None, players)
        return ended + voices + [Frame(chunks[0, :0], at, None, source=NOBODY)] * bool(spectra[1:].any())

    def _place(self, laptop: Frame) -> None:
        self._past.append(laptop)
        if laptop.at < self._placed + _EVERY or sum(frame.speech for frame in self._past) < _SPEECH:
            return
        self._placed, sound = laptop.at, np.concatenate([frame.samples for frame in self._past])
        self._seats = {player: seat for player, seat in self._seats.items() if seat.phone.until > laptop.at - _GONE}
        reference = Reference(sound, at := self._clock + STEP - len(self._past) * STEP)
        fits = {seat: seat.phone.place(reference) for seat in self._seats.values() if seat.phone.placed < at - _PLACED}
        if not any(fits.values()):
            return
        if lost := [seat for seat in fits if not seat.phone.in_room]:
            # The phone that fits best is near the talker, and so has more of the direct sound than the laptop.
            reference = Reference(max(fits, key=fits.__getitem__).phone.between(at, len(sound)), at)
            fits |= {seat: seat.phone.place(reference) for seat in lost}
        for seat, fit in fits.items():
            if fit and seat.gain.of_bins is None:
                seat.gain = Gain.of(sound, seat.phone.between(at, len(sound)))
