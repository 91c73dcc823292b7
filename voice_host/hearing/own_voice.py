"""Knows the host's own lines again, when they get past the echo canceller."""

import math
from collections import deque
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from voice_host.hearing.decision import Decision
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.likeness import sounds
from voice_host.hearing.segments import Stretch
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

    def during(self, stretch: Stretch) -> str:
        if stretch.ended <= self.at or stretch.started >= self.until + _ECHO:
            return ""
        pace = len(self.sounds) / max(self.until - self.at, 0.1)
        first, last = stretch.started - _ECHO - _UNEVEN - self.at, stretch.ended + _UNEVEN - self.at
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
        self._lines.append(_Line("".join(sounds(self._language, text)), at, until))

    def said(self, inquiry: Inquiry, decision: Decision) -> bool:
        """A player may well say "four" just as the host does. Then the level tells them apart."""
        stretch = inquiry.stretch
        own = "".join(line.during(stretch) for line in self._lines)
        if not own:
            return False
        heard = "".join(dict.fromkeys(inquiry.sounds))
        taken_for = "".join(sounds(self._language, decision.guess.text if decision.guess.score > 0 else decision.text))
        alike = any(each and fuzz.partial_ratio(each, own) >= _SAME for each in (heard, taken_for))
        if not alike:
            return stretch.echo >= _ONLY_ECHO
        # A line with hardly any echo taken off is one that the canceller knows nothing of, if it is all there.
        whole_line = any(line.during(stretch) and fuzz.ratio(heard, line.sounds) >= _SAME for line in self._lines)
        return whole_line or len(heard) >= _LONG or stretch.echo >= _MOSTLY_ECHO
