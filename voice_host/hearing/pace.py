"""How much listening the machine can carry: the levels from all of it to Vosk alone, and when to change."""

import math
from collections import deque
from dataclasses import dataclass, replace

from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.models.finding import Model, smaller_model

LATE = 2.0  # seconds behind
TOO_OFTEN = 0.2  # the share of the time

_RECENT = 60  # seconds
_FIRST_RETRY = 300.0  # seconds of keeping up. Another program may have had the processor for only a while
_NEVER = (-math.inf, -math.inf)
_SPARING = replace(USUAL, hop=2.0, most_verified=2, card_in_context=_NEVER, rewording=None)


@dataclass(frozen=True)
class Effort:
    models: tuple[Model, ...]
    thresholds: Thresholds = USUAL


def levels(models: tuple[Model, ...]) -> list[Effort]:
    """Everything; Whisper alone with fewer windows; each smaller Whisper on the disk; Vosk alone."""
    found = [Effort(models)]
    whisper = next((model for model in models if model.engine == "whisper"), None)
    while whisper:
        found.append(Effort((whisper,), _SPARING))
        whisper = smaller_model(whisper)
    return found + [Effort((model,), _SPARING) for model in models if model.engine == "vosk"]


class Pace:
    def __init__(self, models: tuple[Model, ...]) -> None:
        self.levels = levels(models)
        self.step = self.lowest = 0  # now, and so far
        self._late: deque[int] = deque(maxlen=round(TOO_OFTEN * _RECENT))  # the seconds in which it was
        self._calm_since, self._retry_after = math.inf, _FIRST_RETRY

    @property
    def level(self) -> Effort:
        return self.levels[self.step]

    def changes(self, at: float, lag: float, in_round: bool) -> bool:
        """Takes note of how far behind the listener is. Loading takes a while, so it steps up only between rounds."""
        self._calm_since = at if lag > LATE else min(self._calm_since, at)
        if lag > LATE and int(at) not in self._late:
            self._late.append(int(at))
        if len(self._late) == self._late.maxlen and at - self._late[0] < _RECENT and self.step + 1 < len(self.levels):
            self.step += 1
        elif self.step and not in_round and at - self._calm_since > self._retry_after:
            self.step, self._retry_after = self.step - 1, 2 * self._retry_after
        else:
            return False
        self._late.clear()
        self._calm_since, self.lowest = at, max(self.lowest, self.step)
        return True

    def leaves_out_level(self) -> bool:
        """Its model does not load. Slow is better than deaf, so it goes back to the level above, if there is one."""
        if not self.step:
            return False
        del self.levels[self.step]
        self.step, self.lowest = self.step - 1, self.lowest - 1
        return True
