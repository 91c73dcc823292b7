"""Tells whose a voice is: the phone that gets the most of its direct sound is the nearest to the mouth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from voice_host.game.pieces import PlayerId
from voice_host.hearing.audio import Samples
from voice_host.hearing.frontend import Talker
from voice_host.hearing.sources.bearings import BAND, Spectra, aligned, fit

_SURE, _CERTAIN = 1.0, 1.5  # dB over the next microphone
_HELD = 4.0  # the same, from which the phone need not also be the one with the least reverberation
_AS_CLEAR = 0.97
_NO_NEIGHBOUR = 5.0  # dB over the laptop. A player with no phone comes to about 4 at the next seat's
_GAPS = 0.3  # the share of a voice that a phone may have missed, and still count
_MUFFLED = 0.4  # of the usual share of direct sound, under which it is in a pocket or another room
_FADES = 0.7


@dataclass(frozen=True)
class Evidence:
    """What each pair of microphones has shared of one voice, once its delays are taken out. The first is the laptop."""

    shared: Samples = field(repr=False)
    present: Samples  # how much of the voice each was there for

    @classmethod
    def of(cls, spectra: Spectra, weights: Samples, delays: Samples) -> "Evidence":
        own, cells = aligned(spectra, delays, BAND), weights * fit(spectra, delays)
        rows = (own * np.sqrt(cells / (np.square(np.abs(own)).mean(axis=0) + 1e-20))).reshape(len(own), -1)
        return cls((rows @ rows.conj().T).real, own.any(axis=2) @ cells.sum(axis=1))

    def then(self, later: "Evidence") -> "Evidence":
        """A phone that has come since would seem faint in the sum."""
        if (later._is_there & ~self._is_there).any():
            return later
        return Evidence(_FADES * self.shared + later.shared, _FADES * self.present + later.present)

    @cached_property
    def _is_there(self) -> NDArray[np.bool]:
        return np.asarray(self.present > (1 - _GAPS) * self.present[0])

    @cached_property
    def _power(self) -> Samples:
        return np.diag(self.shared) + 1e-9

    @cached_property
    def direct(self) -> Samples:
        """Each microphone's amplitude of what it has in common with the others."""
        others, alike = self.shared - np.diag(np.diag(self.shared)), np.sqrt(self._power)
        for _ in range(6):
            alike = np.sqrt(alike * np.maximum(others @ alike / (alike @ alike - alike**2 + 1e-9), 1e-6))
        return alike

    def talker(self, owners: Sequence[PlayerId], players: Collection[PlayerId]) -> Talker:
        """`owners` are those of the phones, and `players` all who play."""
        decibels, clarity = 20 * np.log10(self.direct), self.direct / np.sqrt(self._power)
        second, best = np.argsort(decibels)[-2:]
        hears = self._is_there & (clarity > _MUFFLED * np.median(clarity))
        there = {owner for owner, is_there in zip(owners, hears[1:], strict=True) if is_there}
        if not best or (not there.issuperset(players) and decibels[best] - decibels[0] < _NO_NEIGHBOUR):
            return Talker()
        lead = decibels[best] - decibels[second]
        is_plain = bool(lead > _HELD or clarity[best] > _AS_CLEAR * clarity.max())
        return Talker(owners[best - 1], is_plain and bool(lead > _SURE), is_plain and bool(lead > _CERTAIN))
