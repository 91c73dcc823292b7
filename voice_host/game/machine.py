"""The states of a game, and the one table of transitions between them."""

from dataclasses import replace
from functools import partial

from transitions import Machine

from voice_host.game import changes, rules
from voice_host.game.decks import Decks, top_card, top_phrase, worn
from voice_host.game.pieces import Colour, Mode, Outcome, Phrase, State
from voice_host.game.rules import Game, Round

S = State
PAUSABLE: list[State] = [state for state in State if state not in (S.PAUSED, S.FINISHED)]

# fmt: off
# The first row that fits is taken. "resume" leads back from the pause to the state that was left.
TABLE: list[tuple[str, list[State], State, str | None, str | None]] = [
    # trigger       from                                          to                 if               does
    ("begin",       [S.SETUP],                                    S.FINISHED,        "_is_won",       "_seat"),
    ("begin",       [S.SETUP, S.CHOOSING_DECK],                   S.CLAIMING,        "_awaits_claim", "_seat"),
    ("begin",       [S.SETUP, S.CHOOSING_DECK, S.FINISHED],       S.CHOOSING_DECK,   None,            "_seat"),
    ("change",      [S.CHOOSING_DECK, S.FINISHED, S.PAUSED],      S.FINISHED,        "_is_won",       "_change"),
    ("change",      [S.CHOOSING_DECK, S.FINISHED],                S.CHOOSING_DECK,   None,            "_change"),
    ("change",      [S.PAUSED],                                   S.PAUSED,          None,            "_change"),
    ("pass_over",   [S.CHOOSING_DECK],                            S.FINISHED,        "_passing_ends", "_pass_over"),
    ("pass_over",   [S.CHOOSING_DECK],                            S.CHOOSING_DECK,   None,            "_pass_over"),
    ("pick_deck",   [S.CHOOSING_DECK],                            S.CHOOSING_PHRASE, "_on_start",     "_deal_card"),
    ("pick_deck",   [S.CHOOSING_DECK],                            S.MEMORISING,      None,            "_deal_phrase"),
    ("pick_phrase", [S.CHOOSING_PHRASE],                          S.MEMORISING,      None,            "_pick"),
    ("ready",       [S.MEMORISING],                               S.PERFORMING,      "_is_open",      None),
    ("ready",       [S.MEMORISING],                               S.SHOWING,         None,            None),
    ("ready",       [S.SHOWING],                                  S.PERFORMING,      None,            None),
    ("end_round",   [S.PERFORMING, S.CONFIRMING],                 S.CONFIRMING,      None,            "_propose"),
    ("reject",      [S.CONFIRMING, S.CLAIMING],                   S.PERFORMING,      None,            "_withdraw"),
    ("rule",        [S.CONFIRMING],                               S.CLAIMING,        "_is_unclaimed", "_await_claim"),
    ("rule",        [S.CONFIRMING, S.CLAIMING],                   S.FINISHED,        "_wins",         "_rule"),
    ("rule",        [S.CONFIRMING, S.CLAIMING],                   S.CHOOSING_DECK,   None,            "_rule"),
    ("undo",        [S.CHOOSING_PHRASE, S.MEMORISING, S.SHOWING], S.CHOOSING_DECK,   None,            "_clear"),
    ("undo",        [S.CHOOSING_DECK, S.FINISHED],                S.CONFIRMING,      "_may_reopen",   "_take_back"),
    ("pause",       PAUSABLE,                                     S.PAUSED,          None,            "_note_state"),
]
# fmt: on


class Turns:
    """Holds the frozen game and moves it on. It is not thread-safe: one thread owns it."""

    state: State
    game: Game  # set by `begin`

    def __init__(self, decks: Decks) -> None:
        self.decks = decks
        self.paused_in = State.SETUP
        self.serial = 0
        self.deck: int | None = None
        self.card: tuple[Phrase, ...] = ()  # six to pick from, on the start field
        self.round: Round | None = None
        self.outcome: Outcome | None = None  # what is about to stand
        self.seconds = 0.0
        machine = Machine(self, states=State, initial=State.SETUP, auto_transitions=False, model_override=True)
        for trigger, sources, dest, condition, action in TABLE:
            machine.add_transition(trigger, [*sources], dest, conditions=condition, before=action)
        for state in PAUSABLE:
            machine.add_transition("resume", State.PAUSED, state, conditions=partial(self._is_paused_in, state))

    @property
    def phase(self) -> State:
        """The state, or the one that is paused."""
        return self.paused_in if self.state is State.PAUSED else self.state

    @property
    def between_turns(self) -> bool:
        """No card is out, so the players may change."""
        return self.phase in (State.CHOOSING_DECK, State.FINISHED)

    @property
    def may_reopen(self) -> bool:
        """Whether the last thing that happened in the game is a ruling."""
        return bool(self.game.rulings) and not changes.latest(self.game)

    # The machine replaces these. Each says whether a row of the table was taken.
    # fmt: off
    def begin(self, game: Game) -> bool: raise NotImplementedError
    def change(self, game: Game) -> bool: raise NotImplementedError
    def pass_over(self) -> bool: raise NotImplementedError
    def pick_deck(self, deck: int) -> bool: raise NotImplementedError
    def pick_phrase(self, number: int) -> bool: raise NotImplementedError
    def ready(self) -> bool: raise NotImplementedError
    def end_round(self, outcome: Outcome, seconds: float) -> bool: raise NotImplementedError
    def reject(self) -> bool: raise NotImplementedError
    def rule(self, outcome: Outcome, guessed_by: int | None) -> bool: raise NotImplementedError
    def undo(self) -> bool: raise NotImplementedError
    def pause(self) -> bool: raise NotImplementedError
    def resume(self) -> bool: raise NotImplementedError
    # fmt: on

    def _is_won(self, game: Game) -> bool:
        return bool(game.winners)

    def _on_start(self, deck: int) -> bool:
        return self.game.mode is None

    def _is_open(self) -> bool:
        return self.round is not None and self.round.open

    def _is_unclaimed(self, outcome: Outcome, guessed_by: int | None) -> bool:
        return self._is_open() and outcome is Outcome.GUESSED and guessed_by is None

    def _wins(self, outcome: Outcome, guessed_by: int | None) -> bool:
        return self._is_won(self._ruled(outcome, guessed_by))

    def _is_paused_in(self, state: State) -> bool:
        return self.paused_in is state

    def _may_reopen(self) -> bool:
        return self.may_reopen

    def _awaits_claim(self, game: Game) -> bool:
        return game.unclaimed is not None

    def _passing_ends(self) -> bool:
        return self._is_won(rules.pass_over(self.game))

    def _seat(self, game: Game) -> None:
        self.game, last = replace(game, unclaimed=None), game.unclaimed
        self.serial = max([self.serial, *(ruling.round.serial for ruling in (*game.all_rulings, last) if ruling)])
        if last:
            self.round, self.deck, self.outcome, self.seconds = last.round, last.round.deck, last.outcome, last.seconds

    def _change(self, game: Game) -> None:
        assert self.between_turns
        self.game = game

    def _pass_over(self) -> None:
        self.game = rules.pass_over(self.game)

    def _deal_card(self, deck: int) -> None:
        self.serial += 1
        self.deck, self.card = deck, top_card(self.decks, deck)
        self.decks = worn(self.decks, self.card, played=False)

    def _deal_phrase(self, deck: int) -> None:
        assert self.game.mode
        self.serial += 1
        self.deck, mode = deck, self.game.mode
        self._begin_round(top_phrase(self.decks, deck, mode), mode)

    def _pick(self, number: int) -> None:
        self._begin_round(self.card[number - 1], list(Colour)[number - 1].mode)

    def _begin_round(self, phrase: Phrase, mode: Mode) -> None:
        assert self.deck
        self.card, self.round = (), rules.begin_round(self.game, self.serial, self.deck, phrase, mode)
        self.decks = worn(self.decks, [phrase], played=True)

    def _propose(self, outcome: Outcome, seconds: float) -> None:
        self.outcome, self.seconds = outcome, seconds

    def _withdraw(self) -> None:
        self.outcome = None

    def _await_claim(self, outcome: Outcome, guessed_by: None) -> None:
        self.outcome = outcome

    def _ruled(self, outcome: Outcome, guessed_by: int | None) -> Game:
        assert self.round
        return rules.rule(self.game, self.round, outcome, guessed_by, self.seconds)

    def _rule(self, outcome: Outcome, guessed_by: int | None) -> None:
        self.game = self._ruled(outcome, guessed_by)
        self._clear()

    def _clear(self) -> None:
        self.deck, self.card, self.round, self.outcome = None, (), None, None

    def _take_back(self) -> None:
        last = self.game.rulings[-1]
        self.game, self.round = rules.take_back(self.game), last.round
        self.deck, self.seconds = last.round.deck, last.seconds

    def _note_state(self) -> None:
        self.paused_in = self.state
