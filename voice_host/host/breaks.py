"""Pauses, whether the table asks for one or a part fails, and quitting."""

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.card_view import CARD_STATES
from voice_host.host.narrator import Narrator
from voice_host.host.responses import Continued, Handler, Leave, Question, Response
from voice_host.host.timers import Timers
from voice_host.host.troubles import Troubles
from voice_host.messages.events import Condition, Health, Part
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import option

_LONGEST_STALL = 5.0  # after a longer gap the table has looked away, and must say when it is back


class Breaks:
    def __init__(self, turns: Turns, narrator: Narrator, troubles: Troubles, timers: Timers) -> None:
        self._turns, self._narrator, self._troubles, self._timers = turns, narrator, troubles, timers
        self._waiting_for: set[Part] = set()  # the parts whose failure paused the game
        self.handlers: dict[Command, Handler] = {
            Command.PAUSE: self._take_a_break,
            Command.WAIT: self._take_a_break,
            Command.RESUME: lambda _: self._resume(),
            Command.QUIT: lambda _: self._ask_quit(),
        }

    def health(self, health: Health) -> tuple[Response | None, list[str]]:
        """Gives what the game does, and what is said besides."""
        line = self._narrator.line
        working = health.condition in (Condition.WORKING, Condition.SLOW, Condition.UNCHECKED)
        was_out = health.part in self._troubles.current
        trouble = self._troubles.note(health, self._timers.now)
        news = [line(trouble.line)] if trouble else []
        if trouble and trouble.stops_game and (self._waiting_for or self._is_mid_round()):
            self._waiting_for.add(health.part)
        elif health.part in self._waiting_for and working:
            self._waiting_for.remove(health.part)
            if not self._waiting_for:
                return self._resume(line("recovered")), news
        elif was_out and (health.part, health.condition) == (Part.RECOGNISER, Condition.WORKING):
            news = [line("hearing_now")] if self._troubles.listening else []
        if self._waiting_for and self._turns.state is not State.PAUSED:
            self._timers.hold_since(health.since or self._timers.now)
            return self._pause(*news, line("waiting")), []
        return None, [] if self._turns.state is State.PERFORMING else news  # the screens show it; the round goes on

    def overslept(self, seconds: float) -> Response | None:
        return self._pause(self._narrator.line("slept")) if seconds > _LONGEST_STALL and self._is_mid_round() else None

    def _take_a_break(self, intent: Intent) -> Response:
        self._narrator.once("teach_pause")  # they know it
        return self._pause()

    def _pause(self, *lines: str) -> Response:
        self._turns.pause()
        return Continued(lines)

    def _resume(self, *lines: str) -> Response:
        self._waiting_for.clear()
        self._turns.resume()
        return Continued(lines)

    def _ask_quit(self) -> Response:
        """A second "quit" is no yes: it may be the same shout again."""
        language = self._narrator.lines.language
        answers = [option(language, command, main=True) for command in (Command.YES, Command.NO)]
        if self._turns.state is not State.PAUSED:  # there it ends the pause too
            answers.insert(0, option(language, Command.RESUME, offered=False))
        return Question(
            [self._narrator.line("ask_quit")],
            answers,
            lambda intent: Leave() if intent.command is Command.YES else Continued(),
        )

    def _is_mid_round(self) -> bool:
        """A timer runs, or a card is out whose warning may have gone unheard."""
        return self._turns.state in (*CARD_STATES, State.PERFORMING, State.CONFIRMING)
