"""Keeps track of what the host has said, and of whether it has finished saying it."""

from collections.abc import Callable, Sequence

from voice_host.host.effects import Effect, Hush, Say


class Speech:
    def __init__(self, emit: Callable[[Effect], None]) -> None:
        self._emit = emit
        self._sent = self._ended = self._prompt_end = 0
        self._waiting: dict[int, str] = {}
        self.subtitle = ""
        self.last: Sequence[str] = ()  # for "repeat"
        self.prompted_at = 0.0

    @property
    def prompted(self) -> bool:
        """Whether the state's prompt is over. Timers and the card wait for that."""
        return self._ended >= self._prompt_end

    @property
    def quiet(self) -> bool:
        return not self._waiting

    def prompt(self, lines: Sequence[str]) -> None:
        """Breaks off whatever is being said: the table has moved on."""
        self.subtitle = ""
        self.interrupt(lines)
        self._prompt_end = self._sent

    def interrupt(self, lines: Sequence[str]) -> None:
        if self._waiting:
            self._emit(Hush())
            self._waiting.clear()
            self._ended = self._sent
        self.add(lines)

    def add(self, lines: Sequence[str]) -> None:
        for text in lines:
            self._sent += 1
            self._waiting[self._sent] = text
            self._emit(Say(self._sent, text))
        self.last = lines or self.last
        self._show_current()

    def ended(self, line: int, now: float) -> None:
        if not self.prompted and line >= self._prompt_end:
            self.prompted_at = now
        self._ended = max(self._ended, line)
        self._waiting = {number: text for number, text in self._waiting.items() if number > line}
        self._show_current()

    def _show_current(self) -> None:
        self.subtitle = next(iter(self._waiting.values()), self.subtitle)
