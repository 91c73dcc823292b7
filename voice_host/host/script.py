"""Runs the host where time stands still and speech takes none."""

import math
from collections.abc import Iterable, Iterator

from voice_host.host.host import Host
from voice_host.host.scenes import scene_of, state_line
from voice_host.messages.effects import CatchUp, Say
from voice_host.messages.events import CaughtUp, Event, SpeechEnded, Typed
from voice_host.system.errors import BadInput

_LONGEST_WAIT = 3600.0 * 24  # every timer has run out by then, and the clock keeps its precision


class Script:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.now = host.evening.now
        self._said: list[str] = []
        self._answer_effects()

    def run(self, lines: Iterable[str]) -> Iterator[str]:
        """A state line at the start, and one after each line."""
        yield self.state_line()
        for number, line in enumerate(lines, 1):
            if line.strip().startswith("/wait"):
                self.wait(_seconds(line.strip().removeprefix("/wait"), number))
            else:
                self.post(Typed(line))
            yield self.state_line()
            if self.host.evening.leaving:
                return

    def post(self, event: Event) -> None:
        self.host.handle(event, self.now)
        self._answer_effects()

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        # One timer at a time: the next may start only when the speech that this one sets off has ended.
        while (due := self.host.evening.timers.next()) and due[0] < end:
            self._move_to(due[0])
        self._move_to(end)

    def state_line(self) -> str:
        said, self._said = self._said, []
        return state_line(scene_of(self.host.evening), said, {})

    def _move_to(self, now: float) -> None:
        self.now = now
        self.host.advance(now)
        self._answer_effects()

    def _answer_effects(self) -> None:
        while effects := self.host.take_effects():
            for effect in effects:
                if isinstance(effect, Say):
                    self._said.append(effect.text)
                    self.host.handle(SpeechEnded(effect.line), self.now)
                elif isinstance(effect, CatchUp):
                    self.host.handle(CaughtUp(effect.until), self.now)


def _seconds(text: str, line: int) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise BadInput(f"line {line} of the script: /wait needs a number of seconds, 0 or more, not {text.strip()!r}")
    return min(seconds, _LONGEST_WAIT)
