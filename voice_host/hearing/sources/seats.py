"""Turns the phones' packets into frames of each seat, beside the laptop's. An utterance there is its owner's."""

import math
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.activity import CHUNK
from voice_host.hearing.audio import Samples
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Utterance, going_on
from voice_host.hearing.sources.phone import Packet, Phone
from voice_host.hearing.sources.voices import Channel, Gain, separated

NOBODY = PlayerId(-1)  # the source of what the laptop hears better than any phone
PATIENCE = 0.5  # seconds for which a phone's sound is waited for

_COMPARED, _EVERY, _SPEECH = round(3 / STEP), round(1 / STEP), round(0.3 / STEP)  # frames, for placing a phone
_GONE = 60.0  # seconds of nothing, after which a phone is forgotten
_UNCOVERED = 3.0  # dB. A player with no phone is this much louder at the next seat than at the laptop
_OPENS, _HOLDS = 0.3, 0.2  # dB of lead, over three frames
_DYING, _PEAK_FALL = 10**-1.3, 10**-0.06  # of the last word's power, and for each frame. Echoes lead by chance
_USUAL = round(8 / STEP)  # frames, of which the lowest fifth show what a phone leads by through chance or its own hiss


@dataclass
class _Seat:
    phone: Phone = field(default_factory=Phone)
    channel: Channel = field(default_factory=Channel)
    gain: Gain = field(default_factory=Gain)
    leads: deque[float] = field(default_factory=lambda: deque(maxlen=_USUAL))
    utterance: Utterance | None = None


class SeatsFrontend:
    def __init__(self) -> None:
        self._seats: dict[PlayerId, _Seat] = {}
        self._laptop = Channel()
        self._waiting: deque[Frame] = deque()
        self._past: deque[Frame] = deque(maxlen=_COMPARED)
        self._placed, self._peak = -math.inf, 0.0

    def take(self, packet: Packet) -> None:
        if packet.player not in self._seats:
            self._seats[packet.player] = _Seat()
        self._seats[packet.player].phone.take(packet)

    def feed(self, laptop: Sequence[Frame], players: Collection[PlayerId] = (), stopped: bool = False) -> list[Frame]:
        """The seats' frames, as far as the phones' sound has come. `players` are all who play, with a phone or not."""
        self._waiting += laptop if self._seats else ()
        frames: list[Frame] = []
        while self._waiting and (stopped or not self._is_awaited(self._waiting[0].until, self._waiting[-1].until)):
            frames += self._frames(self._waiting.popleft(), players)
        return frames

    def _is_awaited(self, until: float, now: float) -> bool:
        phones = [seat.phone for seat in self._seats.values() if seat.phone.in_room]
        return any(now - PATIENCE < phone.until < until for phone in phones) and now - PATIENCE < until

    def _frames(self, laptop: Frame, players: Collection[PlayerId]) -> list[Frame]:
        self._place(laptop)
        spectra = {NOBODY: (reference := self._laptop.analyse(laptop.samples))}
        for player, seat in self._seats.items():
            own = seat.channel.analyse(chunk := seat.phone.read(laptop.at, CHUNK))
            if seat.phone.in_room and chunk.any():
                seat.gain.note(reference, own)
                if seat.gain.of_bins is not None:
                    spectra[player] = own * seat.gain.of_bins
        at, frames = laptop.at - STEP, []
        self._peak = max(self._peak * _PEAK_FALL, laptop.power[1])
        is_speech = laptop.utterance is not None and laptop.power[1] > _DYING * self._peak
        if len(spectra) > 1:
            handicap = _UNCOVERED * any(each not in spectra for each in players)
            parts, leads = separated(np.array([*spectra.values()]), handicap)
            frames.append(Frame(self._laptop.sound(parts[0]), at, None, source=NOBODY))
            for player, part, lead in zip([*spectra][1:], parts[1:], leads[1:], strict=True):
                sound = self._seats[player].channel.sound(part)
                frames.append(self._frame(player, sound, at, float(lead), is_speech))
        silent = [player for player, seat in self._seats.items() if seat.utterance and player not in spectra]
        return frames + [self._frame(player, np.zeros(CHUNK, np.float32), at, 0.0, False) for player in silent]

    def _frame(self, player: PlayerId, sound: Samples, at: float, lead: float, is_speech: bool) -> Frame:
        seat = self._seats[player]
        seat.leads.append(lead)
        usual = sorted(seat.leads)[len(seat.leads) // 5]
        least = _HOLDS if seat.utterance and not seat.utterance.quiet else _OPENS
        is_own = sum(islice(reversed(seat.leads), 3)) / 3 - usual > least
        utterance = going_on(seat.utterance, at, is_own and is_speech)
        seat.utterance = utterance if utterance and utterance.quiet < PAUSE else None
        power = float(sound.var())
        return Frame(sound, at, utterance, clear=False, power=(power, power), source=player, lead=lead - usual)

    def _place(self, laptop: Frame) -> None:
        if self._past and abs(laptop.at - self._past[-1].until) > STEP:
            self._past.clear()
        self._past.append(laptop)
        if laptop.at < self._placed + _EVERY * STEP or sum(frame.speech for frame in self._past) < _SPEECH:
            return
        self._placed, sound = laptop.at, np.concatenate([frame.samples for frame in self._past])
        self._seats = {player: seat for player, seat in self._seats.items() if seat.phone.until > laptop.at - _GONE}
        for seat in self._seats.values():
            seat.phone.place(sound, laptop.until - len(self._past) * STEP)
