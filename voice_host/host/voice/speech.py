"""What the host has said, and whether it has finished saying it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_host.messages.effects import Say


@dataclass(frozen=True)
class Speech:
    """Lines are numbered from 1."""

    sent: int = 0
    waiting: tuple[Say, ...] = ()  # the first is being said
    prompt_end: int = 0
    prompted_at: float = 0.0
    subtitle: str = ""
    last: tuple[str, ...] = ()  # for "repeat"
    stretch: tuple[float, float] = (0.0, 0.0)  # the latest one of speech, with no end while it lasts

    @property
    def prompted(self) -> bool:
        """Whether the state's prompt is over. Timers and the card wait for that."""
        return not self.waiting or self.waiting[0].line > self.prompt_end

    @property
    def quiet(self) -> bool:
        return not self.waiting

    def overlaps(self, started: float, ended: float) -> bool:
        return started < self.stretch[1] and ended > self.stretch[0]

    def added(self, lines: Sequence[str]) -> "Speech":
        waiting = (*self.waiting, *(Say(number, str(text)) for number, text in enumerate(lines, self.sent + 1)))
        return replace(self, sent=self.sent + len(lines), last=tuple(lines) or self.last)._with(waiting)

    def ended(self, line: int, now: float) -> "Speech":
        after = self._with(tuple(say for say in self.waiting if say.line > line))
        return replace(after, prompted_at=now) if after.prompted and not self.prompted else after

    def timed(self, now: float) -> "Speech":
        began, ended = self.stretch
        if self.quiet:
            return replace(self, stretch=(began, min(ended, now)))
        return self if ended == math.inf else replace(self, stretch=(now, math.inf))

    def _with(self, waiting: tuple[Say, ...]) -> "Speech":
        return replace(self, waiting=waiting, subtitle=waiting[0].text if waiting else self.subtitle)
