"""Takes events one at a time, and moves the game on. It reads no clock and touches no device."""

import random
from dataclasses import replace

from voice_host import events
from voice_host.errors import BadInput
from voice_host.events import Condition, Event, Health, Heard, Part
from voice_host.game.machine import Turns
from voice_host.game.pieces import Outcome, State
from voice_host.game.rules import new_game
from voice_host.host.effects import CatchUp, Effect, Ring
from voice_host.host.narrator import Narrator
from voice_host.host.plan import Plan, decks_for
from voice_host.host.replies import Replies
from voice_host.host.round_ear import RoundEar
from voice_host.host.setup import Setup
from voice_host.host.stage import LIMITS, Asking, Stage
from voice_host.host.timers import Timer
from voice_host.host.troubles import Troubles
from voice_host.storage.journal import Journal
from voice_host.storage.records import StoredGame
from voice_host.words import understanding
from voice_host.words.commands import Option, command, find_command
from voice_host.words.expectation import Expectation
from voice_host.words.lines import Lines

_LONGEST_DECODING = 8.0
_LONGEST_STALL = 5.0  # after a longer gap the table has looked away, and must say when it is back
_ROUNDING = 1e-6
_OUTCOMES = {"accept": Outcome.GUESSED, "foul": Outcome.FOUL}


class Host:
    def __init__(self, plan: Plan, journal: Journal, now: float) -> None:
        self.plan, self.language, self._journal = plan, plan.language, journal
        self.narrator = Narrator(Lines(plan.language, random.Random(plan.cards.seed)))
        self.turns = Turns(decks_for(plan.language, plan.cards, journal.wear(plan.language.code)))
        self.stage = Stage(self.turns, self.narrator, Setup(self.narrator, plan.agreement, plan.settled))
        self.ear = RoundEar(plan.language, self.narrator.lines)
        self.troubles = Troubles()
        self.drawings: dict[int, str] = {}
        self.leaving = False
        self._replies = Replies(self.stage, plan.volume)
        self._waiting_for: set[Part] = set()  # the parts whose failure paused the game
        self._round_began: float | None = None  # set only after the horn: what was begun since then may still count
        self._decoding_until = 0.0
        self.stage.now = now
        journal.choose(plan.language.code, plan.cards)
        self._open()
        self.stage.settle()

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
        if seconds > _LONGEST_STALL and self._clock_matters():
            self._pause(self.narrator.line("slept"))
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
                self.drawings[serial] = drawing
                if not self.turns.round and self.turns.phase is not State.SETUP:
                    self._save()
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
                self._fill_in(event)
        return None

    def _hear(self, heard: Heard) -> None:
        stage = self.stage
        if heard.started >= stage.since:
            # A repeated "four!" that chose the deck must not pick phrase four.
            early = not stage.speech.prompted or heard.started < stage.speech.prompted_at
            self._understand(heard.text, guess=heard.guess, ignored="phrase" if early else None)
        elif self._round_began is not None and heard.started >= self._round_began and self._is_after_horn():
            verdict = self.ear.verdict(heard.text, heard.guess)
            if verdict != "none":
                self._end_round(_OUTCOMES.get(verdict, Outcome.GUESSED), by_ear=verdict == "guess")

    def _is_after_horn(self) -> bool:
        return self.turns.state is State.CONFIRMING and self.turns.outcome is Outcome.NO_POINTS

    def _understand(self, text: str, *, typed: bool = False, guess: bool = False, ignored: str | None = None) -> None:
        if self.turns.state is State.PERFORMING and self.ear.verdict(text, guess) == "guess":
            self._end_round(Outcome.GUESSED, by_ear=True)
        elif (option := find_command(self.language, text, self.options(), typed=typed)) and option.command != ignored:
            self._obey(option)
        elif typed and self.turns.state not in (State.PERFORMING, State.CONFIRMING):  # typing is never table talk
            self.stage.reply(self.narrator.help(self.options())[:1])

    def _fire(self, timer: Timer) -> None:
        stage = self.stage
        stage.timers.drop(timer)
        match timer:
            case Timer.SAND:
                began = stage.since
                self._end_round(Outcome.NO_POINTS)
                self._round_began = began
            case Timer.LIMIT if self.turns.state is State.CONFIRMING:
                # A "reject", or a guess before the horn, may have been said in time and not be decoded yet.
                self._decoding_until = stage.now
                stage.timers.set(Timer.DECODING, _LONGEST_DECODING)
                stage.effects.append(CatchUp(stage.now))
            case Timer.LIMIT:
                self._ready()
            case Timer.DECODING:
                self._rule(self.turns.outcome or Outcome.NO_POINTS)
            case Timer.PEEK:
                stage.brief()
            case Timer.QUESTION:
                self._answer(yes=False)
            case Timer.PATIENCE:
                awaited = [option for option in self.options() if option.main and option.offered]
                # Fourteen numbers are no help to somebody who missed the question.
                lines = [self.narrator.line("still_there", choices=self.narrator.choices(awaited))]
                stage.speech.add(lines if len(awaited) < 10 else [*stage.setup.ask(), self.narrator.line("bad_count")])

    def _health(self, health: Health) -> None:
        trouble = self.troubles.note(health, self.stage.now)
        if trouble and trouble.stops_game and (self._clock_matters() or self._waiting_for):
            self._waiting_for.add(health.part)
            if self.turns.state is State.PAUSED:
                self.stage.speech.add([self.narrator.line(trouble.line)])
                return
            self.stage.timers.run_only((), health.since or self.stage.now)
            self._pause(self.narrator.line(trouble.line), self.narrator.line("waiting"))
        elif trouble and self.turns.state is not State.PERFORMING:
            self.stage.speech.add([self.narrator.line(trouble.line)])
        elif health.part in self._waiting_for and health.condition in (Condition.WORKING, Condition.SLOW):
            self._waiting_for.remove(health.part)
            if not self._waiting_for:
                self._resume(self.narrator.line("recovered"))

    def _clock_matters(self) -> bool:
        return self.turns.state is State.PERFORMING or self.turns.state in LIMITS

    # Commands

    def _obey(self, option: Option) -> None:
        turns, stage, name, value = self.turns, self.stage, option.command, option.value or 0
        if name in ("yes", "no") or (name == "quit" and stage.asking is Asking.QUIT):
            return self._answer(yes=name != "no")
        if (reply := self._replies.to(option, self.options())) is not None:
            return stage.reply(reply)
        if stage.asking:  # the table has moved on without an answer
            self._answer(yes=False)
        match name:
            case "answer":
                self._after_answer(stage.setup.answer(value))
            case "deck":
                turns.pick_deck(value)
                self._after_dealing()
            case "phrase":
                turns.pick_phrase(value)
                self._after_dealing()
            case "ready":
                self._ready()
            case "accept" | "foul" | "give_up" if turns.state is State.PERFORMING:
                self._end_round(_OUTCOMES.get(name, Outcome.NO_POINTS))
            case "reject" if stage.timers.left(Timer.SAND, stage.now) > 0:
                turns.reject()
                self.ear.forget()
                stage.arrive()
            case "accept" | "foul" | "reject" | "nobody":
                self._rule(_OUTCOMES.get(name, Outcome.NO_POINTS))
            case "claim":
                self._rule(Outcome.GUESSED, value)
            case "undo":
                self._undo()
            case "next_player":
                turns.pass_over()
                self._save_and_arrive()
            case "show_card":
                stage.show_again()
            case "pause":
                self._pause()
            case "resume":
                self._resume()
            case "play_again":
                self._journal.close()
                self.drawings = {}
                turns.begin(new_game(turns.game.teams, turns.game.board, turns.game.agreement))
                self._save_and_arrive(self.narrator.line("new_game"))
            case "quit":
                stage.ask(Asking.QUIT, self.narrator.line("ask_quit"))
        return None

    # Before the first turn

    def _open(self) -> None:
        plan, welcome = self.plan, self.narrator.line("welcome")
        if plan.resumed:
            return self._take_up(plan.resumed)
        if plan.teams:
            self.turns.begin(new_game(plan.teams, plan.board, plan.agreement))
        if plan.offered:
            offer = self.narrator.line("offer_game", standing=self.narrator.standing(plan.offered.game))
            self.stage.ask(Asking.GO_ON, welcome, offer)
        elif plan.teams:
            self._save_and_arrive(welcome, *self.narrator.once("paper"))
        else:
            self.stage.arrive(welcome)
        return None

    def _take_up(self, stored: StoredGame) -> None:
        self._journal.take_up(stored)
        self.turns.decks = decks_for(self.language, stored.cards, self.turns.decks.wear)
        self.drawings = dict(stored.drawings)
        self.turns.begin(stored.game)
        self._save_and_arrive(self.narrator.line("resumed_game", standing=self.narrator.standing(stored.game)))

    def _answer(self, *, yes: bool) -> None:
        if yes and self.stage.asking is Asking.QUIT:
            self.leaving = True
            self.stage.speech.prompt([self.narrator.line("goodbye")])
        elif yes and self.plan.offered:
            self._take_up(self.plan.offered)
        elif self.stage.asking is Asking.GO_ON and self.plan.teams:
            self._save_and_arrive(*self.narrator.once("paper"))
        else:
            self.stage.come_back()

    def _fill_in(self, form: events.SetUp) -> None:
        try:
            self.stage.setup.fill_in(form)
        except BadInput:
            self.stage.reply([self.narrator.line("bad_teams")])
        else:
            self._after_answer(self.narrator.once("paper"))

    def _after_answer(self, said: list[str]) -> None:
        setup = self.stage.setup
        if setup.done:
            self.turns.begin(new_game(setup.teams, self.plan.board, setup.agreement))
            self._save_and_arrive(*said)
        else:
            self.stage.arrive(*said)

    # A turn

    def _after_dealing(self) -> None:
        game, round = self.turns.game, self.turns.round
        if round:
            self.ear.listen_for(round, game.agreement.strictness)
            self.stage.timers.set(Timer.SAND, game.agreement.hourglass)
        self._save_and_arrive(*(self.narrator.round(game, round) if round else ()))

    def _ready(self) -> None:
        if self.stage.peeking:
            return self._fire(Timer.PEEK)
        self.turns.ready()
        return self.stage.arrive()

    def _end_round(self, outcome: Outcome, *, by_ear: bool = False) -> None:
        used = self.turns.game.agreement.hourglass - self.stage.timers.left(Timer.SAND, self.stage.now)
        self.turns.end_round(outcome, round(used, 1))
        self._round_began = None
        self.stage.effects.append(Ring(outcome))
        self.stage.arrive(*([self.narrator.line("slip")] if by_ear and self.ear.describing else []))

    def _rule(self, outcome: Outcome, guessed_by: int | None = None) -> None:
        proposed = self.turns.outcome
        self.turns.rule(outcome, guessed_by)
        if outcome is not proposed:
            self.stage.effects.append(Ring(outcome))
        if self.turns.state is State.CLAIMING:
            return self.stage.arrive()
        self._put_card_away()
        return self._save_and_arrive(*self.narrator.ruling(self.turns.game, self.turns.game.rulings[-1]))

    def _undo(self) -> None:
        if self.turns.state is State.SETUP:
            self.stage.setup.back()
            self.stage.arrive()
        elif not self.turns.undo():
            self.stage.reply([self.narrator.line("nothing_to_undo")])
        else:
            self._put_card_away()
            self._save_and_arrive(self.narrator.line("undone" if self.turns.round else "discarded"))

    def _put_card_away(self) -> None:
        self.ear.stop()
        self.stage.timers.drop(Timer.SAND)

    def _pause(self, *lead: str) -> None:
        self.turns.pause()
        self.stage.come_back(*lead)

    def _resume(self, *lead: str) -> None:
        self._waiting_for.clear()
        self.turns.resume()
        self.stage.come_back(*lead)

    def _save_and_arrive(self, *lead: str) -> None:
        """Nothing is announced before it is on the disk."""
        news = self._save()
        self.stage.arrive(*lead, *news)

    def _save(self) -> list[str]:
        self._journal.save(self.turns.game, self.turns.decks.wear, self.drawings)
        condition = Condition.LOST if self._journal.failing else Condition.WORKING
        trouble = self.troubles.note(Health(Part.STORE, condition), self.stage.now)
        return [self.narrator.line(trouble.line)] if trouble else []
