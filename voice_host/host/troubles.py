"""Which parts are out of order, and what that means for the game."""

from dataclasses import dataclass

from voice_host.messages.events import Condition, Health, Part

_VITAL = (Part.MICROPHONE, Part.SPEAKER, Part.RECOGNISER)
# A noise gate gives exact zeros between words. Such a microphone shows itself by sound that lasts only for a word or
# two, and its silences must not stop the game again and again.
_ONE_BURST, _STEADY = 2.5, 30.0


@dataclass(frozen=True)
class Trouble:
    line: str  # the key of what to say about it
    stops_game: bool


class Troubles:
    def __init__(self) -> None:
        self.current: dict[Part, Trouble] = {}
        self._working: dict[Part, float] = {}  # since when
        self._been_silent = self._gated = False

    @property
    def listening(self) -> bool:
        return Part.MICROPHONE in self._working and Part.RECOGNISER in self._working

    def note(self, health: Health, now: float) -> Trouble | None:
        """Gives the trouble if it is news to the table."""
        part, condition = health.part, health.condition
        if condition is Condition.WORKING:
            self._working[part] = now
            self.current.pop(part, None)
            return None
        stops_game = part in _VITAL and condition is Condition.LOST
        if condition is Condition.SILENT:
            lasted = (health.since or now) - self._working.get(part, now)
            self._gated = self._been_silent and lasted < (_STEADY if self._gated else _ONE_BURST)
            if self._gated:
                return None
            self._been_silent, stops_game = True, lasted >= _ONE_BURST
        if condition in (Condition.SLOW, Condition.UNCHECKED):
            self._working.setdefault(part, now)
        else:
            self._working.pop(part, None)
        trouble, before = Trouble(f"{part}_{condition}", stops_game), self.current.get(part)
        self.current[part] = trouble
        return None if before and before.line == trouble.line else trouble
