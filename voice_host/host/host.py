"""Takes events one at a time, and works out what each means now. It reads no clock and touches no device."""

import random
from dataclasses import replace

from voice_host import events
from voice_host.events import Condition, Event, Health, Heard
from voice_host.game.machine import Turns
from voice_host.game.pieces import Outcome, State
from voice_host.host.effects import CatchUp, Effect
from voice_host.host.narrator import Narrator
from voice_host.host.plan import Plan, decks_for
from voice_host.host.proceedings import OUTCOMES, Proceedings
from voice_host.host.replies import Replies
from voice_host.host.round_ear import RoundEar
from voice_host.host.setup import Setup
from voice_host.host.stage import CARD_STATES, Stage
from voice_host.host.timers import Timer
from voice_host.host.troubles import Troubles
from voice_host.storage.journal import Journal
from voice_host.words import understanding
from voice_host.words.commands import Option, command, find_command
from voice_host.words.expectation import Expectation
from voice_host.words.lines import Lines

_LONGEST_DECODING = 8.0
_LONGEST_STALL = 5.0  # after a longer gap the table has looked away, and must say when it is back
_ROUNDING = 1e-6


class Host:
    def __init__(self, plan: Plan, journal: Journal, now: float) -> None:
        self.plan, self.language = plan, plan.language
        self.narrator = Narrator(Lines(plan.language, random.Random(plan.cards.seed)))
        self.turns = Turns(decks_for(plan.language, plan.cards, journal.wear(plan.language.code)))
        self.stage = Stage(self.turns, self.narrator, Setup(self.narrator, plan.agreement, plan.settled))
        self.ear = RoundEar(plan.language, self.narrator.lines)
        self.troubles = Troubles()
        self._replies = Replies(self.stage, plan.volume)
        self._before_horn = (0.0, 0.0)  # the last stretch of sand that ran out: its start and its end
        self._decoding_until = 0.0
        self.stage.now = now
        self.proceedings = Proceedings(plan, journal, self.stage, self.ear, self.troubles)
        self.stage.settle()

    @property
    def leaving(self) -> bool:
        return self.proceedings.leaving

    # What a driver calls

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Health):  # before the timers, which it may wind back
            self.stage.now = now
            self._health(event)
        else:
            self.advance(now)
            self._take(event)
        self.stage.settle()
        self.advance(now)

    def advance(self, now: float) -> None:
        """Fires the timers that are due, in order."""
        while (due := self.stage.timers.next()) and due[0] <= now + _ROUNDING and not self.leaving:
            self.stage.now = due[0]
            self._fire(due[1])
            self.stage.settle()
        self.stage.now = now

    def overslept(self, since: float, now: float, seconds: float) -> None:
        """Nothing ran for so many seconds, from `since` on. The timers get that time back."""
        self.stage.timers.run_only((), since)
        self.stage.now = now
        if seconds > _LONGEST_STALL and self._is_mid_round():
            self.proceedings.pause(self.narrator.line("slept"))
        self.stage.settle()

    def take_effects(self) -> list[Effect]:
        effects = list(self.stage.effects)
        self.stage.effects.clear()
        return effects

    def options(self) -> list[Option]:
        turns, state = self.turns, self.turns.state
        if state is State.CLAIMING:
            barred = turns.game.turn if turns.game.alone else None
            options = understanding.options(self.language, state, teams=turns.game.teams, barred=barred)
        else:
            options = understanding.options(self.language, state, decks=turns.decks.offered)
        if state is State.SETUP:
            options = self.stage.setup.options() + options
        if self.stage.asking:
            answers = [command(self.language, name, main=True) for name in ("yes", "no")]
            return answers + [replace(option, main=False) for option in options]
        return [command(self.language, "ready", needs_host=True)] * self.stage.peeking + options

    def expectation(self) -> Expectation:
        if not self.turns.round:
            return understanding.expect(self.options())
        phrase, performing = self.turns.round.phrase, self.turns.state is State.PERFORMING
        return understanding.expect(
            self.options(),
            phrase=phrase if performing else None,
            upcoming=None if performing else phrase,
            strictness=self.turns.game.agreement.strictness,
            serial=self.ear.serial,
        )

    # Events

    def _take(self, event: Event) -> None:
        stage = self.stage
        match event:
            case events.SpeechEnded(line):
                stage.speech.ended(line, stage.now)
            case events.Drawn(serial, drawing):
                self.proceedings.keep_drawing(serial, drawing)
            case _ if self.leaving:
                pass
            case Heard():
                self._hear(event)
            case events.Typed(text):
                self._understand(text, typed=not self.plan.spoken)
            case events.Tapped(name, value, step) if step == stage.step:
                for option in self.options():
                    if (option.command, option.value) == (name, value):
                        return self._obey(option)
            case events.CaughtUp(until) if Timer.DECODING in stage.timers and until >= self._decoding_until:
                stage.timers.set(Timer.DECODING, 0)
            case events.PhonesChanged(players):
                stage.phones_changed(players)
            case events.SetUp() if self.turns.state is State.SETUP:
                self.proceedings.fill_in(event)
        return None

    def _hear(self, heard: Heard) -> None:
        stage = self.stage
        if heard.started >= stage.since:
            # A repeated "four!" that chose the deck must not pick phrase four.
            early = not stage.speech.prompted or heard.started < stage.speech.prompted_at
            self._understand(heard.text, guess=heard.guess, ignored="phrase" if early else None)
        elif self._before_horn[0] <= heard.started < self._before_horn[1] and self._is_after_horn():
            verdict = self.ear.verdict(heard.text, heard.guess)
            if verdict != "none":
                self.proceedings.end_round(OUTCOMES.get(verdict, Outcome.GUESSED), by_ear=verdict == "guess")

    def _is_after_horn(self) -> bool:
        return self.turns.state is State.CONFIRMING and self.turns.outcome is Outcome.NO_POINTS

    def _understand(self, text: str, *, typed: bool = False, guess: bool = False, ignored: str | None = None) -> None:
        if self.turns.state is State.PERFORMING and self.ear.verdict(text, guess) == "guess":
            self.proceedings.end_round(Outcome.GUESSED, by_ear=True)
        elif (option := find_command(self.language, text, self.options(), typed=typed)) and option.command != ignored:
            self._obey(option)
        elif typed and self.turns.state not in (State.PERFORMING, State.CONFIRMING):  # typing is never table talk
            self.stage.reply(self.narrator.help(self.options())[:1])

    def _fire(self, timer: Timer) -> None:
        stage = self.stage
        stage.timers.drop(timer)
        match timer:
            case Timer.SAND:
                self._before_horn = (stage.since, stage.now)
                self.proceedings.end_round(Outcome.NO_POINTS)
            case Timer.LIMIT if self.turns.state is State.CONFIRMING:
                # A "reject", or a guess before the horn, may have been said in time and not be decoded yet.
                self._decoding_until = stage.now
                stage.timers.set(Timer.DECODING, _LONGEST_DECODING)
                stage.effects.append(CatchUp(stage.now))
            case Timer.LIMIT:
                self.proceedings.ready()
            case Timer.DECODING:
                self.proceedings.rule(self.turns.outcome or Outcome.NO_POINTS)
            case Timer.PEEK:
                stage.end_peek()
            case Timer.QUESTION:
                self.proceedings.answer(yes=False)
            case Timer.PATIENCE:
                awaited = [option for option in self.options() if option.main and option.offered]
                # Fourteen numbers are no help to somebody who missed the question.
                lines = [self.narrator.line("still_there", choices=self.narrator.choices(awaited))]
                stage.speech.add(lines if len(awaited) < 10 else [*stage.setup.ask(), self.narrator.line("bad_count")])

    def _health(self, health: Health) -> None:
        stage, waiting_for = self.stage, self.proceedings.waiting_for
        trouble = self.troubles.note(health, stage.now)
        news = [self.narrator.line(trouble.line)] if trouble else []
        if trouble and trouble.stops_game and (waiting_for or self._is_mid_round()):
            waiting_for.add(health.part)
        elif health.part in waiting_for and health.condition in (Condition.WORKING, Condition.SLOW):
            waiting_for.remove(health.part)
            if not waiting_for:
                self.proceedings.resume(self.narrator.line("recovered"))
        if waiting_for and self.turns.state is not State.PAUSED:
            stage.timers.run_only((), health.since or stage.now)
            self.proceedings.pause(*news, self.narrator.line("waiting"))
        elif self.turns.state is not State.PERFORMING:  # the screens show it, and the round is not disturbed
            stage.speech.add(news)

    def _is_mid_round(self) -> bool:
        """A timer runs, or a card is out whose warning may have gone unheard."""
        return self.turns.state in (*CARD_STATES, State.PERFORMING, State.CONFIRMING)

    def _obey(self, option: Option) -> None:
        reply = self._replies.to(option, self.options())
        if reply is None:
            self.proceedings.obey(option)
        else:
            self.stage.reply(reply)
