"""Which timers run at each moment, and since when the same words have meant the same."""

import math
from collections.abc import Callable

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host.card_view import CardView
from voice_host.host.effects import CatchUp, Effect, Ring
from voice_host.host.responses import Question
from voice_host.host.speech import Speech
from voice_host.host.timers import Timer, Timers

_PATIENCE, _CONTRADICTION, _LONGEST_DECODING = 30.0, 5.0, 8.0


class Pacing:
    def __init__(
        self, turns: Turns, timers: Timers, speech: Speech, card: CardView, emit: Callable[[Effect], None]
    ) -> None:
        self._turns, self._timers, self._speech, self._card, self._emit = turns, timers, speech, card, emit
        self._decoding: tuple[Timer, float] | None = None  # the timer that waits for the recogniser, and its end
        self._spoke = (timers.now, timers.now)  # the host's latest stretch of speech, with no end while it lasts
        self.step = 0
        self.since = timers.now  # when the state was last reached
        self.performing_since = timers.now
        self.question: Question | None = None
        self.asked_at = timers.now

    @property
    def now(self) -> float:
        return self._timers.now

    def next_step(self, *, ruled: bool = False) -> None:
        self.question = None
        self.step, self.since = self.step + 1, self._timers.now
        if self._turns.state is State.PERFORMING:
            self.performing_since = self.since
        self._drop(Timer.PEEK, Timer.QUESTION, Timer.CONTRADICTION)
        self._timers.set(Timer.PATIENCE, _PATIENCE)
        if ruled:
            self._timers.set(Timer.CONTRADICTION, _CONTRADICTION)

    def set_limit(self, seconds: float | None) -> None:
        self._drop(Timer.LIMIT)
        if seconds is not None:
            self._timers.set(Timer.LIMIT, seconds)

    def ask(self, question: Question) -> None:
        self.question, self.asked_at = question, self._timers.now
        self.step += not question.about
        self._drop(Timer.QUESTION, Timer.CONTRADICTION)
        self._timers.set(Timer.PATIENCE, _PATIENCE)
        if question.limit is not None:
            self._timers.set(Timer.QUESTION, question.limit)

    def close_question(self) -> None:
        if self.question:
            self.step += not self.question.about
            self.question = None
            self._drop(Timer.QUESTION)

    def run_out(self, timer: Timer) -> Timer | None:
        """Gives the timer to act on. One that bounds an answer first waits for what was said in time to be decoded."""
        if timer is Timer.DECODING:
            assert self._decoding
            timer = self._decoding[0]
        elif timer in (Timer.QUESTION, Timer.CONTRADICTION) or (
            timer is Timer.LIMIT and self._turns.state is State.CONFIRMING
        ):
            self._decoding = (timer, self._timers.now)
            self._timers.set(timer, 0)
            self._timers.set(Timer.DECODING, _LONGEST_DECODING)
            self._emit(CatchUp(self._timers.now))
            return None
        self._drop(timer)
        return timer

    def caught_up(self, until: float) -> None:
        if self._decoding and until >= self._decoding[1]:
            self._timers.set(Timer.DECODING, 0)

    def spoke_during(self, started: float, ended: float) -> bool:
        return started < self._spoke[1] and ended > self._spoke[0]

    def settle(self, *, leaving: bool) -> None:
        """Starts and holds timers to fit the moment. It is called after every change."""
        if self._speech.quiet:
            self._spoke = (self._spoke[0], min(self._spoke[1], self._timers.now))
        elif self._spoke[1] < math.inf:
            self._spoke = (self._timers.now, math.inf)
        sand_ran = self._timers.runs(Timer.SAND)
        running = self._running() if self._speech.prompted and not leaving else []
        if self._decoding:
            running = [Timer.DECODING if timer is self._decoding[0] else timer for timer in running]
        self._timers.run_only([*running, Timer.CALL] if self._speech.quiet else running)
        if self._timers.runs(Timer.SAND) and not sand_ran:
            self._emit(Ring(None))

    def _running(self) -> list[Timer]:
        state, limited = self._turns.state, Timer.LIMIT in self._timers
        patience = [Timer.PATIENCE] if self._speech.quiet else []
        if limited and state is State.CONFIRMING:  # the outcome stands whatever else is asked
            return [Timer.LIMIT]
        if self.question:
            return [Timer.QUESTION] if Timer.QUESTION in self._timers else patience
        if state is State.PAUSED or self._card.holds_limit:
            return []
        if state is State.PERFORMING:
            return [Timer.PEEK if self._card.peeking else Timer.SAND]
        return [Timer.LIMIT] if limited else [Timer.CONTRADICTION, *patience]

    def _drop(self, *timers: Timer) -> None:
        self._timers.drop(*timers)
        if self._decoding and self._decoding[0] in timers:
            self._decoding = None
            self._timers.drop(Timer.DECODING)
