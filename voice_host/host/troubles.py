"""Which parts are out of order, and what that means for the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from voice_host.messages.events import Condition, Health, Part

USABLE = (Condition.WORKING, Condition.SLOW, Condition.UNCHECKED)
_VITAL = (Part.MICROPHONE, Part.SPEAKER, Part.RECOGNISER)
# A noise gate gives exact zeros between words. Such a microphone shows itself by sound that lasts only for a word or
# two, and its silences must not stop the game again and again.
_ONE_BURST, _STEADY = 2.5, 30.0


@dataclass(frozen=True)
class Trouble:
    line: str  # the key of what to say about it
    stops_game: bool


@dataclass(frozen=True)
class Troubles:
    current: Mapping[Part, Trouble] = field(default_factory=dict)
    working: Mapping[Part, float] = field(default_factory=dict)  # since when
    awaited: frozenset[Part] = frozenset()  # whose failure paused the game
    been_silent: bool = False
    gated: bool = False

    @property
    def listening(self) -> bool:
        return Part.MICROPHONE in self.working and Part.RECOGNISER in self.working


def noted(troubles: Troubles, health: Health, now: float) -> tuple[Troubles, Trouble | None]:
    """With the trouble, if it is news to the table."""
    part, condition, before = health.part, health.condition, troubles.current.get(health.part)
    if condition is Condition.WORKING:
        others = {each: trouble for each, trouble in troubles.current.items() if each is not part}
        return replace(troubles, current=others, working={**troubles.working, part: now}), None
    stops_game = part in _VITAL and condition is Condition.LOST
    if condition is Condition.SILENT:
        lasted = (health.since or now) - troubles.working.get(part, now)
        if troubles.been_silent and lasted < (_STEADY if troubles.gated else _ONE_BURST):
            return replace(troubles, gated=True), None
        troubles, stops_game = replace(troubles, been_silent=True, gated=False), lasted >= _ONE_BURST
    working = {
        each: at for each, at in {part: now, **troubles.working}.items() if each is not part or condition in USABLE
    }
    trouble = Trouble(f"{part}_{condition}", stops_game)
    troubles = replace(troubles, current={**troubles.current, part: trouble}, working=working)
    return troubles, None if before and before.line == trouble.line else trouble
