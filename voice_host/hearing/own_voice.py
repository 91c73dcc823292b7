"""Knows the host's own lines again, when they get past the echo canceller."""

import math
from collections import deque
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from voice_host.hearing.engine import Hit, Purpose, Targets
from voice_host.hearing.likeness import sounds
from voice_host.words.language import Language

_ECHO = 0.5  # seconds from the mixer to the last of the room's echo
_UNEVEN = 0.6  # seconds by which a word may miss its place in an evenly spoken line
_SAME = 75  # per cent
_LONG = 12  # sounds. No player says so many of the host's along with it
_MOSTLY_ECHO, _ONLY_ECHO = 12.0, 22.0  # dB that the canceller took off


@dataclass(frozen=True)
class _Line:
    sounds: str = field(repr=False)
    at: float
    until: float

    def during(self, hit: Hit) -> str:
        if hit.end <= self.at or hit.start >= self.until + _ECHO:
            return ""
        pace = len(self.sounds) / max(self.until - self.at, 0.1)
        first, last = hit.start - _ECHO - _UNEVEN - self.at, hit.end + _UNEVEN - self.at
        return self.sounds[max(0, int(first * pace)) : math.ceil(last * pace)]


class OwnVoice:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._lines: deque[_Line] = deque(maxlen=32)

    def speaks(self, text: str, at: float, until: float) -> None:
        if self._lines and self._lines[-1].until > at > self._lines[-1].at:  # that line was cut off
            last = self._lines.pop()
            share = (at - last.at) / (last.until - last.at)
            self._lines.append(_Line(last.sounds[: math.ceil(share * len(last.sounds))], last.at, at))
        self._lines.append(_Line(sounds(self._language, text), at, until))

    def said(self, hit: Hit, echo: float, targets: Targets) -> bool:
        """A player may well say "four" just as the host does. Then `echo`, the dB taken off, tells them apart.

        A ruling is not left to that, since a canceller that has lost its place takes nothing off.
        """
        own, heard = "".join(line.during(hit) for line in self._lines), sounds(self._language, hit.text)
        if not own:
            return False
        rulings = (sounds(self._language, each.texts[0]) for each in targets.each if each.purpose is Purpose.RULING)
        if any(word in own and fuzz.partial_ratio(word, heard) >= _SAME for word in rulings):
            return True
        if fuzz.partial_ratio(heard, own) < _SAME:
            return echo >= _ONLY_ECHO
        # A line with hardly any echo taken off is one that the canceller knows nothing of, if it is all there.
        whole_line = any(line.during(hit) and fuzz.ratio(heard, line.sounds) >= _SAME for line in self._lines)
        return whole_line or not hit.whole or len(heard) >= _LONG or echo >= _MOSTLY_ECHO
