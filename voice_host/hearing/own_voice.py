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
_ONLY_ECHO = 22.0  # dB that the canceller took off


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

    def speaks_during(self, start: float, end: float) -> bool:
        return any(line.at < end and start < line.until + _ECHO for line in self._lines)

    def said(self, hit: Hit, echo: float, targets: Targets) -> bool:
        """`echo` is the dB that the canceller took off.

        A canceller that has lost its place takes nothing off, just as when a player talks over the host. So what the
        host is saying at that moment never counts, and a player who says the same has to say it again.
        """
        own, heard = "".join(line.during(hit) for line in self._lines), sounds(self._language, hit.text)
        if not own:
            return False
        rulings = (sounds(self._language, each.texts[0]) for each in targets.each if each.purpose is Purpose.RULING)
        if any(word in own and fuzz.partial_ratio(word, heard) >= _SAME for word in rulings):
            return True
        return fuzz.partial_ratio(heard, own) >= _SAME or echo >= _ONLY_ECHO
