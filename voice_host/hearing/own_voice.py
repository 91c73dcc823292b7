"""Knows the host's own lines again, when they get past the echo canceller."""

from collections import deque
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from voice_host.hearing.decision import Decision
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.likeness import sounds
from voice_host.words.language import Language

_ECHO = 0.5  # seconds from the mixer to the last of the room's echo
_SAME = 75  # per cent
_LONG = 10  # sounds


@dataclass(frozen=True)
class _Line:
    sounds: str = field(repr=False)
    at: float
    until: float


class OwnVoice:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._lines: deque[_Line] = deque(maxlen=32)

    def speaks(self, text: str, at: float, until: float) -> None:
        self._lines.append(_Line("".join(sounds(self._language, text)), at, until))

    def said(self, inquiry: Inquiry, decision: Decision) -> bool:
        stretch = inquiry.stretch
        own = "".join(
            line.sounds for line in self._lines if line.at < stretch.ended and stretch.started < line.until + _ECHO
        )
        heard = "".join(dict.fromkeys(inquiry.sounds))
        return bool(own and heard) and len(heard) >= min(_LONG, len(own)) and fuzz.partial_ratio(heard, own) >= _SAME
