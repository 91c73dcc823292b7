"""A turn, from the deck to the ruling."""

from collections.abc import Callable

from voice_host.game.machine import Turns
from voice_host.game.pieces import Mode, Outcome, State
from voice_host.host.card_view import CardView
from voice_host.host.effects import Effect, Ring
from voice_host.host.narrator import Narrator
from voice_host.host.party import Party
from voice_host.host.prompts import Prompts
from voice_host.host.responses import Handler, Moved, Question, Reply, Reprompt, Response
from voice_host.host.round_words import RoundWords
from voice_host.host.timers import Timer, Timers
from voice_host.messages.events import Heard
from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import option
from voice_host.words.tokens import number_word

_DOUBT = 3.0
_OUTCOMES = {
    Command.ACCEPT: Outcome.GUESSED,
    Command.FOUL: Outcome.FOUL,
    Command.GIVE_UP: Outcome.NO_POINTS,
    Command.REJECT: Outcome.NO_POINTS,
    Command.NOBODY: Outcome.NO_POINTS,
}


class Rounds:
    def __init__(
        self,
        turns: Turns,
        narrator: Narrator,
        prompts: Prompts,
        party: Party,
        card: CardView,
        timers: Timers,
        emit: Callable[[Effect], None],
    ) -> None:
        self._turns, self._narrator, self._prompts, self._party = turns, narrator, prompts, party
        self._card, self._timers, self._emit, self._line = card, timers, emit, narrator.line
        self._words: RoundWords | None = None
        self._card_swapped = False  # in this turn
        self._timed_out = False
        self._taken_back: Outcome | None = None  # of the round that waits for a new ruling
        self.serial = 0  # tells the recogniser when to forget what it has collected
        self.protested = False  # the outcome that is about to stand
        self.number_asked = False  # of the team that claims the round
        self.handlers: dict[Command, Handler] = {
            Command.DECK: self._pick_deck,
            Command.PHRASE: self._pick_phrase,
            Command.NEW_CARD: self._new_card,
            Command.NEXT_PLAYER: self._next_player,
            Command.READY: lambda _: self.ready(),
            **dict.fromkeys(_OUTCOMES, self._judge),
            Command.YES: lambda _: self.let_stand(),
            Command.LET_STAND: lambda _: self.let_stand(),
            Command.PROTEST: self._object,
            Command.CLAIM: self._claim,
            Command.UNCLEAR_CLAIM: self._claim,
            Command.UNDO: self._go_back,
        }

    @property
    def slips(self) -> tuple[str, ...]:
        return self._words.slips if self._words else ()

    @property
    def timely(self) -> tuple[Command, ...]:
        """The commands that count just now, and not all through the state."""
        turns = self._turns
        if self._card.peeking:
            return (Command.READY,)
        if turns.state is State.CONFIRMING and turns.outcome:
            # A bare "yes!" is the other team's cheer after the horn, and no answer to "Accept, foul or reject?".
            unclear = turns.outcome is Outcome.NO_POINTS or self.protested
            return (Command.LET_STAND,) if unclear else (Command.LET_STAND, Command.YES)
        if Timer.CONTRADICTION in self._timers and turns.may_reopen:
            guessed = turns.game.rulings[-1].outcome is Outcome.GUESSED
            return (Command.FOUL, Command.REJECT) if guessed else (Command.ACCEPT,)
        return ()

    @property
    def missed(self) -> bool:
        return (self._turns.outcome or self._taken_back) is Outcome.NO_POINTS

    @property
    def unoffered(self) -> tuple[Command, ...]:
        """The state's commands that would do nothing now, or only what another does."""
        if self._turns.state is State.CONFIRMING:
            return (Command.UNDO, Command.PROTEST) if self.protested or not self._turns.outcome else (Command.UNDO,)
        return (Command.NEW_CARD,) if self._card_swapped else ()

    # The card

    def _pick_deck(self, intent: Intent) -> Response:
        offered = self._turns.decks.offered
        if intent.value is None or intent.value not in offered:
            return Reply([self._line("empty_deck", decks=self._narrator.decks(offered))])
        self._turns.pick_deck(intent.value)
        return self._dealt()

    def _pick_phrase(self, intent: Intent) -> Response:
        assert intent.value
        self._turns.pick_phrase(intent.value)
        return self._dealt()

    def _new_card(self, intent: Intent) -> Response:
        if self._card_swapped:
            return Reply([self._line("no_new_card")])
        deck, self._card_swapped = self._turns.deck, True
        assert deck
        was_open = self._is_open()
        self._turns.undo()
        self._put_card_away()
        self._turns.pick_deck(deck)
        return self._dealt("new_card_not_open" if was_open and not self._is_open() else "new_card")

    def _is_open(self) -> bool:
        return self._turns.round.open if self._turns.round else self._turns.game.alone

    def _dealt(self, *keys: str) -> Response:
        agreement = self._turns.game.agreement
        if round := self._turns.round:
            self._words = RoundWords(self._narrator.lines.language, round.phrase, agreement.strictness)
            self._narrator.lines.gives_away = self._words.gives_away
            self.serial += 1
            self._timers.set(Timer.SAND, agreement.hourglass)
        return Moved([*map(self._line, keys), *self._prompts.dealt()], save=True)

    def _put_card_away(self) -> None:
        self._words = self._narrator.lines.gives_away = None
        self.protested = self.number_asked = self._timed_out = False
        self._taken_back = None
        self._timers.drop(Timer.SAND)

    def _next_player(self, intent: Intent) -> Response:
        self._card_swapped &= not self._turns.game.alone
        self._turns.pass_over()
        return Moved(save=True)

    def ready(self) -> Response:
        if self._card.peeking:
            return self._card.end_peek()
        self._turns.ready()
        return Moved()

    # While the sand runs

    def hear(self, text: str, *, guess: bool = False, slips: tuple[str, ...] = ()) -> Response | None:
        """Ends a running round if the words hold its phrase."""
        return self._listen(text, guess, slips) if self._turns.state is State.PERFORMING else None

    def _listen(self, text: str, guess: bool, slips: tuple[str, ...]) -> Response | None:
        if not self._words or not self._turns.round:
            return None
        describing = self._turns.round.mode is Mode.DESCRIBE
        if describing:
            self._words.note_slips(text, slips)
        if self._words.verdict(text, guess=guess) != "guess":
            return None
        return self._end(Outcome.GUESSED, *["slip"] * describing)

    def hear_late(self, heard: Heard) -> Response | None:
        """Takes what was begun while the sand ran, and decoded when it had stopped."""
        if self._timed_out and (guessed := self._listen(heard.text, heard.guess, heard.slips)):
            return guessed
        command = heard.intent and heard.intent.command
        if command not in (Command.ACCEPT, Command.FOUL) or _OUTCOMES[command] is self._turns.outcome:
            return None
        return self._end(_OUTCOMES[command]) if self._timed_out and not heard.doubtful else self.protest()

    def doubt(self, command: Command) -> Response | None:
        """Takes a faint accept or foul."""
        if command not in (Command.ACCEPT, Command.FOUL) or self._card.peeking:
            return None
        if self._turns.state is not State.PERFORMING:
            return None if _OUTCOMES[command] is self._turns.outcome else self.protest()
        language = self._narrator.lines.language
        return Question(
            [self._line(f"doubt_{command}")],
            [option(language, Command.YES, offered=False), option(language, Command.NO, offered=False)],
            lambda intent: None if intent.command is Command.NO else self._end(_OUTCOMES[command]),
            lapse=lambda: None,
            limit=_DOUBT,
            about=command,
        )

    def time_out(self) -> Response:
        response = self._end(Outcome.NO_POINTS)
        self._timed_out = True
        return response

    def _end(self, outcome: Outcome, *keys: str) -> Response:
        used = self._turns.game.agreement.hourglass - self._timers.left(Timer.SAND)
        self._turns.end_round(outcome, round(used, 1))
        self.protested = self._timed_out = False
        self._emit(Ring(outcome))
        return Moved([*map(self._line, keys)])

    # The ruling

    def _judge(self, intent: Intent) -> Response:
        turns, outcome = self._turns, _OUTCOMES[intent.command]
        if turns.state is State.PERFORMING:
            return self._end(outcome)
        if not turns.round:  # it contradicts the ruling of a moment ago
            return self._undo("reopened")
        if intent.command is Command.REJECT and self._words and self._timers.left(Timer.SAND) > 0:
            turns.reject()
            self._words.forget()
            self.serial += 1
            self.protested = self.number_asked = False
            return Moved()
        return self._rule(outcome)

    def protest(self) -> Response | None:
        if self.protested or self._turns.state is not State.CONFIRMING or not self._turns.outcome:
            return None
        self.protested = True
        return Reprompt([self._line(f"pending_{self._turns.outcome}"), self._line("ask_ruling")], afresh=True)

    def _object(self, intent: Intent) -> Response:
        return self.protest() or Reply([self._line("ask_ruling")])

    def let_stand(self) -> Moved:
        return self._rule(self._turns.outcome or Outcome.NO_POINTS)

    def _claim(self, intent: Intent) -> Response:
        game, lines = self._turns.game, self._narrator.lines
        if intent.value is None:
            self.number_asked = True
            choices = [
                self._line("team_number", number=number_word(lines.language, index + 1), team=team.name)
                for index, team in enumerate(game.teams)
                if not (game.alone and index == game.turn)
            ]
            return Reply([self._line("ask_number", choices=lines.listing(choices, "or"))])
        if game.alone and intent.value == game.turn:
            return Reply([self._line("not_the_demonstrator", player=game.demonstrator)])
        return self._rule(Outcome.GUESSED, intent.value)

    def _rule(self, outcome: Outcome, guessed_by: int | None = None) -> Moved:
        proposed = self._turns.outcome
        self._turns.rule(outcome, guessed_by)
        if outcome is not proposed:
            self._emit(Ring(outcome))
        if self._turns.state is State.CLAIMING:
            return Moved()
        self._put_card_away()
        self._card_swapped = False
        return Moved([*self._prompts.ruling(), *self._party.news()], save=True, ruled=True)

    def _go_back(self, intent: Intent) -> Response:
        if self._turns.state is State.CONFIRMING:
            return self._object(intent)
        return self._party.undo() or self._undo()

    def _undo(self, key: str = "undone") -> Response:
        rulings = self._turns.game.rulings
        if not self._turns.undo():
            return Reply([self._line("nothing_to_undo")])
        self._put_card_away()
        self._taken_back = rulings[-1].outcome if self._turns.round else None
        return Moved([self._line(key if self._turns.round else "discarded")], save=True)

    def finish_up(self) -> list[str]:
        """The table is leaving, so an outcome that is about to stand does so now."""
        turns = self._turns
        if turns.phase is not State.CONFIRMING or not turns.outcome:
            return []
        if turns.state is State.PAUSED:
            turns.resume()
        return list(self.let_stand().lines)
