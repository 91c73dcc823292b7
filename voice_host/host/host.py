"""Takes events one at a time, and has the part that is concerned respond to each.

It reads no clock and touches no device.
"""

import random
from collections.abc import Sequence

from voice_host.game.machine import Turns
from voice_host.game.pieces import State
from voice_host.host import taps
from voice_host.host.answers import Answers, VolumeControl
from voice_host.host.breaks import Breaks
from voice_host.host.card_view import CardView
from voice_host.host.effects import Effect, Foresee
from voice_host.host.listening import Circumstances, allows, context, without_number_names
from voice_host.host.narrator import Narrator
from voice_host.host.pacing import Pacing
from voice_host.host.party import Party
from voice_host.host.plan import Plan, decks_for
from voice_host.host.prompts import Prompts
from voice_host.host.responder import Responder
from voice_host.host.responses import Handler, Leave, Question, Reply, Response
from voice_host.host.rounds import Rounds
from voice_host.host.saving import Saving
from voice_host.host.speech import Speech
from voice_host.host.states import HARMLESS, IN_ROUND, STATES
from voice_host.host.timers import Timer, Timers
from voice_host.host.troubles import Troubles
from voice_host.host.utterances import Utterances
from voice_host.messages import events
from voice_host.messages.events import Event, Health, Heard
from voice_host.messages.intents import Command, Intent
from voice_host.storage.journal import Journal
from voice_host.words.commands import Context, Option
from voice_host.words.expectation import Expectation
from voice_host.words.lines import Lines
from voice_host.words.understanding import understand

_CALL = 5.0
_ROUNDING = 1e-6
_NO_COMMAND = (Command.CALL, Command.NOT_UNDERSTOOD)


class Host:
    def __init__(self, plan: Plan, journal: Journal, now: float) -> None:
        self.plan, self.language = plan, plan.language
        self._effects: list[Effect] = []
        self._foreseen: tuple[str, ...] = ()
        emit = self._effects.append
        self.narrator = narrator = Narrator(Lines(plan.language, random.Random(plan.cards.seed)))
        self.turns = turns = Turns(decks_for(plan.language, plan.cards, journal.wear(plan.language.code)))
        self.timers, self.speech, self.troubles = Timers(now), Speech(emit), Troubles()
        self.saving = Saving(journal, turns, self.troubles)
        self.card = CardView(turns, self.timers)
        self.party = Party(plan, turns, narrator, self.saving)
        self.prompts = Prompts(turns, narrator, self.card, self.party, self.timers)
        self.rounds = Rounds(turns, narrator, self.prompts, self.party, self.card, self.timers, emit)
        self._pacing = Pacing(turns, self.timers, self.speech, self.card, emit)
        self._responder = Responder(
            turns, self.rounds, self.party, self.saving, self._pacing, self.card, self.prompts, narrator, self.speech
        )
        self._act = self._responder.act
        self._breaks = Breaks(turns, narrator, self.troubles, self.timers)
        self._answers = Answers(turns, narrator, self.party, self.timers, self.speech, self._pacing, self.options)
        self._utterances = Utterances(turns, self.rounds, self._pacing, self.speech, self._answers.what_to_say)
        parts = (self.card, self.party, self.prompts, self.rounds, self._breaks, self._answers)
        self._handlers: dict[Command, Handler] = {
            command: handler
            for part in (*parts, VolumeControl(narrator, emit, plan.volume))
            for command, handler in part.handlers.items()
        }
        self._act(self.party.open())
        self._settle()

    @property
    def now(self) -> float:
        return self.timers.now

    @property
    def step(self) -> int:
        """Grows whenever the same words or buttons would mean something else."""
        return self._pacing.step

    @property
    def question(self) -> Question | None:
        return self._pacing.question

    @property
    def leaving(self) -> bool:
        return self._responder.leaving

    # What a driver calls

    def handle(self, event: Event, now: float) -> None:
        if isinstance(event, Health):  # before the timers, which it may wind back
            self._move_clock(now)
            response, news = self._breaks.health(event)
            self._act(response)
            self.speech.add(news)
        else:
            self.advance(now)
            self._take(event)
        self._settle()
        self.advance(now)

    def advance(self, now: float) -> None:
        """Fires the timers that are due, in order."""
        while (due := self.timers.next()) and due[0] <= now + _ROUNDING and not self.leaving:
            self._move_clock(due[0])
            if timer := self._pacing.run_out(due[1]):
                self._fire(timer)
            self._settle()
        self._move_clock(now)

    def overslept(self, since: float, now: float, seconds: float) -> None:
        """Nothing ran for so many seconds, from `since` on. The timers get that time back."""
        self.timers.hold_since(since)
        self.timers.now = now
        self._act(self._breaks.overslept(seconds))
        self._settle()

    def close(self) -> None:
        """The program ends with no "quit". What was about to stand is stored."""
        if not self.leaving:
            self._act(Leave())

    def take_effects(self) -> list[Effect]:
        effects = list(self._effects)
        self._effects.clear()
        return effects

    def context(self) -> Context:
        turns, state, teams = self.turns, self.turns.state, self.party.teams
        changes = self.party.change_options() if STATES[state].changes and turns.phase is not State.SETUP else []
        now = Circumstances(
            teams=without_number_names(self.language, teams) if self.rounds.number_asked else teams,
            decks=turns.decks.offered,
            barred=turns.game.turn if state is State.CLAIMING and turns.game.alone else None,
            timely=self.rounds.timely,
            unoffered=self.rounds.unoffered,
            party=tuple(self.party.setup_options() if state is State.SETUP else changes),
            called=Timer.CALL in self.timers,
            missed=self.rounds.missed,
            protested=state is State.CONFIRMING and self.rounds.protested,
            question=self.question,
        )
        return context(self.language, state, now)

    def options(self) -> Sequence[Option]:
        return self.context().options

    def buttons(self) -> list[Option]:
        return taps.tappable(self.options(), self.question)

    def expectation(self) -> Expectation:
        phrase = self.turns.round.phrase if self.turns.round else None
        performing = self.turns.state is State.PERFORMING
        return Expectation(
            self.context(),
            phrase=phrase if performing else None,
            upcoming=None if performing else phrase,
            strictness=self.party.agreement.strictness,
            serial=self.rounds.serial,
        )

    # Events

    def _take(self, event: Event) -> None:
        match event:
            case events.SpeechEnded(line):
                self.speech.ended(line, self.now)
            case events.Drawn(serial, drawing):
                self.saving.keep_drawing(serial, drawing, self.now)
            case _ if self.leaving:
                pass
            case Heard():
                self._hear(event)
            case events.Typed(text):
                self._read(text)
            case events.Tapped():
                if intent := taps.meaning(event, self.buttons(), self.step):
                    self._obey(intent)
            case events.CaughtUp(until):
                self._pacing.caught_up(until)
            case events.Changed(step=step) if step != self.step:
                pass
            case events.AddressMoved(phones):
                self.speech.add([self.narrator.line("scan_again" if phones else "screen_moved")])
            case _:
                self._act(self.card.take(event) or self.party.take(event))

    def _read(self, text: str) -> None:
        state, typed = self.turns.state, not self.plan.spoken
        if guessed := self.rounds.hear(text):
            return self._act(guessed)
        intent = understand(self.language, text, self.context(), typed=typed, spelled=True)
        if typed and state in IN_ROUND and intent and intent.command is Command.NOT_UNDERSTOOD:  # a wrong guess
            intent = understand(self.language, text, self.context(), spelled=True)
        return self._obey(intent) if intent else None

    def _hear(self, heard: Heard) -> None:
        taken = self._utterances.take(heard)
        return self._obey(taken) if isinstance(taken, Intent) else self._act(taken)

    def _obey(self, intent: Intent) -> None:
        question, command = self.question, intent.command
        self.timers.drop(Timer.CALL)
        if question and allows(question.options, intent):
            self._pacing.close_question()
            self._act(question.answer(intent))
        elif command in _NO_COMMAND and (held := self.rounds.protest()):  # a ruling waits for whoever calls
            self._act(held)
        elif command in _NO_COMMAND:
            self._act(self._handlers[command](intent))
            if command is Command.CALL:
                self.timers.set(Timer.CALL, _CALL)
        elif not allows(self.options(), intent):
            self._act(Reply(self._answers.what_to_say()) if intent.addressed else None)
        elif question and command not in HARMLESS:
            with self._responder.act_with_next(self._lapse(question)):  # the table has moved on without an answer
                self._obey(intent)
        elif self.turns.state is State.SETUP and allows(self.party.setup_options(), intent):
            self._act(self.party.setup_answer(intent))
        else:
            self._act(self._handlers[command](intent))

    def _fire(self, timer: Timer) -> None:
        match timer:
            case Timer.SAND:
                self._act(self.rounds.time_out())
            case Timer.LIMIT if self.turns.state is State.CONFIRMING:
                self._responder.act_under_question(self.rounds.let_stand())
            case Timer.LIMIT:
                self._act(self.rounds.ready())
            case Timer.PEEK:
                self._act(self.card.end_peek())
            case Timer.QUESTION if self.question:
                self._act(self._lapse(self.question))
            case Timer.PATIENCE if self.question:
                self.speech.add(self.question.lines[-1:])
            case Timer.PATIENCE:
                self.speech.add(self.prompts.reminder([each for each in self.options() if each.main and each.offered]))

    def _lapse(self, question: Question) -> Response | None:
        self._pacing.close_question()
        return question.lapse()

    def _move_clock(self, now: float) -> None:
        passed, self.timers.now = now - self.now, now
        if passed > 0 and self.turns.state not in (State.SETUP, State.PAUSED, State.FINISHED) and not self.leaving:
            self.speech.add(self.party.time_passes(passed))

    def _settle(self) -> None:
        self.card.settle(self.speech.prompted)
        self._pacing.settle(leaving=self.leaving)
        if not self.plan.spoken and (lines := tuple(self.prompts.foresee())) != self._foreseen:
            self._foreseen = lines
            self._effects.append(Foresee(lines))
