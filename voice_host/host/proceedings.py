"""Carries out what the table decides: moves the machine, stores the game, and has the result announced."""

from voice_host import events
from voice_host.errors import BadInput
from voice_host.events import Condition, Health, Part
from voice_host.game.pieces import Outcome, State
from voice_host.game.rules import new_game
from voice_host.host.effects import Ring
from voice_host.host.plan import Plan, decks_for
from voice_host.host.round_ear import RoundEar
from voice_host.host.stage import Asking, Stage
from voice_host.host.timers import Timer
from voice_host.host.troubles import Troubles
from voice_host.storage.journal import Journal
from voice_host.storage.records import StoredGame
from voice_host.words.commands import Option

OUTCOMES = {"accept": Outcome.GUESSED, "foul": Outcome.FOUL}


class Proceedings:
    def __init__(self, plan: Plan, journal: Journal, stage: Stage, ear: RoundEar, troubles: Troubles) -> None:
        self.plan, self._journal, self.ear, self.troubles = plan, journal, ear, troubles
        self.stage, self.turns, self.narrator = stage, stage.turns, stage.narrator
        self.drawings: dict[int, str] = {}
        self.waiting_for: set[Part] = set()  # the parts whose failure paused the game
        self.leaving = False
        journal.choose(plan.language.code, plan.cards)
        self._open()

    # Commands

    def obey(self, option: Option) -> None:
        turns, stage, name, value = self.turns, self.stage, option.command, option.value or 0
        if name in ("yes", "no"):
            return self.answer(yes=name == "yes")
        if stage.asking:  # the table has moved on without an answer
            self.answer(yes=False)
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
                self.ready()
            case "accept" | "foul" | "give_up" if turns.state is State.PERFORMING:
                self.end_round(OUTCOMES.get(name, Outcome.NO_POINTS))
            case "reject" if stage.timers.left(Timer.SAND, stage.now) > 0:
                turns.reject()
                self.ear.forget()
                stage.arrive()
            case "accept" | "foul" | "reject" | "nobody":
                self.rule(OUTCOMES.get(name, Outcome.NO_POINTS))
            case "claim":
                self.rule(Outcome.GUESSED, value)
            case "undo":
                self._undo()
            case "next_player":
                turns.pass_over()
                self._save_and_arrive()
            case "show_card":
                stage.show_again()
            case "pause":
                self.pause()
            case "resume":
                self.resume()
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
        self.turns.decks = decks_for(self.plan.language, stored.cards, self.turns.decks.wear)
        self.drawings = dict(stored.drawings)
        self.turns.begin(stored.game)
        self._save_and_arrive(self.narrator.line("resumed_game", standing=self.narrator.standing(stored.game)))

    def answer(self, *, yes: bool) -> None:
        if yes and self.stage.asking is Asking.QUIT:
            self.leaving = True
            self.stage.speech.prompt([self.narrator.line("goodbye")])
        elif yes and self.plan.offered:
            self._take_up(self.plan.offered)
        elif self.stage.asking is Asking.GO_ON and self.plan.teams:
            self._save_and_arrive(*self.narrator.once("paper"))
        else:
            self.stage.come_back()

    def fill_in(self, form: events.SetUp) -> None:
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

    def ready(self) -> None:
        if self.stage.peeking:
            self.stage.end_peek()
        else:
            self.turns.ready()
            self.stage.arrive()

    def end_round(self, outcome: Outcome, *, by_ear: bool = False) -> None:
        used = self.turns.game.agreement.hourglass - self.stage.timers.left(Timer.SAND, self.stage.now)
        self.turns.end_round(outcome, round(used, 1))
        self.stage.effects.append(Ring(outcome))
        self.stage.arrive(*([self.narrator.line("slip")] if by_ear and self.ear.describing else []))

    def rule(self, outcome: Outcome, guessed_by: int | None = None) -> None:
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

    def keep_drawing(self, serial: int, drawing: str) -> None:
        self.drawings[serial] = drawing
        if not self.turns.round and self.turns.phase is not State.SETUP:  # it came after its ruling
            self._save()

    def _put_card_away(self) -> None:
        self.ear.stop()
        self.stage.timers.drop(Timer.SAND)

    def pause(self, *lead: str) -> None:
        self.turns.pause()
        self.stage.come_back(*lead)

    def resume(self, *lead: str) -> None:
        self.waiting_for.clear()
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
