"""The states of a game, and the one table of transitions between them.

Each function takes a `Play` and gives the next. It makes the change, and the table says which state that leads to.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from types import SimpleNamespace

from transitions import Machine

from voice_host.game import rules
from voice_host.game.decks import Dealt, Decks, top_card, top_phrase, worn
from voice_host.game.needs import wish_of
from voice_host.game.pieces import DECKS, Mode, Outcome, Phrase, PlayerId, State, TeamId
from voice_host.game.rules import Deed, Game, Round, Ruling
from voice_host.game.teams import team_of


@dataclass(frozen=True)
class Play:
    """A game, and where its turn stands."""

    game: Game
    decks: Decks
    state: State = State.SETUP
    paused_in: State = State.SETUP
    serial: int = 0  # of the last card that was drawn
    deck: int | None = None
    dealt_at: int = 0  # the height of the undo stack when it was
    card: tuple[Dealt, ...] = ()  # six to pick from, on the start field
    round: Round | None = None
    outcome: Outcome | None = None  # what is about to stand
    seconds: float = 0.0  # that the round took
    guesser: PlayerId | None = None  # whose guess ended it, where that is known

    @property
    def phase(self) -> State:
        """The state, or the one that is paused."""
        return self.paused_in if self.state is State.PAUSED else self.state

    @property
    def between_turns(self) -> bool:
        """No card is out, so the players may change."""
        return self.phase in (State.CHOOSING_DECK, State.FINISHED)

    @property
    def is_open(self) -> bool:
        return self.round.open if self.round else self.game.alone

    @property
    def credited(self) -> TeamId | None:
        """The team that an open round is about to go to, with no need to ask."""
        return team_of(self.game.teams, self.guesser).id if self.is_open and self.guesser is not None else None

    @property
    def offered(self) -> tuple[int, ...]:
        """The decks that have cards."""
        return DECKS if self.game.agreement.box else self.decks.offered

    @property
    def to_keep(self) -> Game:
        """The game as it would go on after a restart."""
        if self.round and self.phase is State.CLAIMING:
            return replace(self.game, unclaimed=Ruling(self.round, Outcome.GUESSED, None, self.seconds, ()))
        return self.game


def _won(play: Play) -> bool:
    return bool(play.game.winners)


def _six(play: Play) -> bool:
    return bool(play.card)


def _open(play: Play) -> bool:
    """Or there are no judges to see the phrase."""
    return play.is_open or play.game.together


def _unruled(play: Play) -> bool:
    return play.round is not None


S = State
PAUSABLE: list[State] = [state for state in State if state not in (S.PAUSED, S.FINISHED)]

# fmt: off
# The first row that fits is taken. "resume" leads back from the pause to the state that was left.
TABLE: list[tuple[str, list[State], State, Callable[[Play], bool] | None]] = [
    # trigger       from                                          to                 if, afterwards
    ("begin",       [S.SETUP],                                    S.FINISHED,        _won),
    ("begin",       [S.SETUP, S.CHOOSING_DECK],                   S.CLAIMING,        _unruled),
    ("begin",       [S.SETUP, S.CHOOSING_DECK, S.FINISHED],       S.CHOOSING_DECK,   None),
    ("change",      [S.CHOOSING_DECK, S.FINISHED, S.PAUSED],      S.FINISHED,        _won),
    ("change",      [S.CHOOSING_DECK, S.FINISHED],                S.CHOOSING_DECK,   None),
    ("change",      [S.PAUSED],                                   S.PAUSED,          None),
    ("pass_over",   [S.CHOOSING_DECK],                            S.FINISHED,        _won),
    ("pass_over",   [S.CHOOSING_DECK],                            S.CHOOSING_DECK,   None),
    ("pick_deck",   [S.CHOOSING_DECK],                            S.CHOOSING_PHRASE, _six),
    ("pick_deck",   [S.CHOOSING_DECK],                            S.MEMORISING,      None),
    ("pick_phrase", [S.CHOOSING_PHRASE],                          S.MEMORISING,      None),
    ("discard",     [S.CHOOSING_PHRASE, S.MEMORISING, S.SHOWING], S.CHOOSING_DECK,   None),
    ("ready",       [S.MEMORISING],                               S.PERFORMING,      _open),
    ("ready",       [S.MEMORISING],                               S.SHOWING,         None),
    ("ready",       [S.SHOWING],                                  S.PERFORMING,      None),
    ("end_round",   [S.PERFORMING, S.CONFIRMING],                 S.CONFIRMING,      None),
    ("reject",      [S.CONFIRMING, S.CLAIMING],                   S.PERFORMING,      None),
    ("rule",        [S.CONFIRMING],                               S.CLAIMING,        _unruled),
    ("rule",        [S.CONFIRMING, S.CLAIMING],                   S.FINISHED,        _won),
    ("rule",        [S.CONFIRMING, S.CLAIMING],                   S.CHOOSING_DECK,   None),
    ("reopen",      [S.CHOOSING_DECK, S.FINISHED],                S.CONFIRMING,      None),
    ("pause",       PAUSABLE,                                     S.PAUSED,          None),
]
# fmt: on

_MACHINE = Machine(None, states=State, initial=State.SETUP, auto_transitions=False)
for _trigger, _sources, _dest, _condition in TABLE:
    _MACHINE.add_transition(_trigger, [*_sources], _dest, conditions=_condition)
for _dest in PAUSABLE:
    _MACHINE.add_transition("resume", State.PAUSED, _dest, conditions=lambda play, dest=_dest: play.paused_in is dest)


def _after(trigger: str, play: Play) -> Play:
    """The machine moves a model, so it is lent one. Raises MachineError where the table has no such row."""
    model = SimpleNamespace(state=play.state)
    _MACHINE.events[trigger].trigger(model, play)
    return replace(play, state=model.state)


def begin(play: Play, game: Game, decks: Decks) -> Play:
    last = game.unclaimed
    serial = max([play.serial, *(ruling.round.serial for ruling in (*game.rulings, last) if ruling)])
    play = Play(replace(game, unclaimed=None), decks, play.state, serial=serial)
    return _after("begin", replace(_back_in(play, last), outcome=last.outcome) if last else play)


def change(play: Play, game: Game) -> Play:
    """Only between turns can it end the game, or take its end back."""
    play = replace(play, game=game)
    return _after("change", play) if play.between_turns else play


def pass_over(play: Play, to: PlayerId | None = None) -> Play:
    return _after("pass_over", replace(play, game=rules.pass_over(play.game, to)))


def pick_deck(play: Play, deck: int) -> Play:
    play, mode = replace(play, serial=play.serial + 1, deck=deck, dealt_at=len(play.game.undo)), play.game.mode
    if play.game.agreement.box:
        return _after("pick_deck", _with_round(play, None, mode))
    if mode:
        return _after("pick_deck", _with_round(play, *top_phrase(play.decks, deck, mode, wish_of(play.game))))
    card = top_card(play.decks, deck, wish_of(play.game))
    decks = worn(play.decks, [each.phrase for each in card], played=False)
    return _after("pick_deck", replace(play, card=card, decks=decks))


def pick_phrase(play: Play, number: int) -> Play:
    return _after("pick_phrase", _with_round(play, *play.card[number - 1]))


def told_of_card(play: Play, *, red: bool | None = None, mode: Mode | None = None) -> Play:
    """What the table says of a printed card. The judges do not see a red phrase."""
    assert play.round
    round = replace(play.round, open=play.round.open if red is None else red, mode=mode or play.round.mode)
    play = replace(play, round=round)
    return ready(play) if round.open and play.state is State.SHOWING else play


def discard(play: Play) -> Play:
    return _after("discard", _cleared(play))


def ready(play: Play) -> Play:
    return _after("ready", play)


def end_round(play: Play, outcome: Outcome, seconds: float, guesser: PlayerId | None = None) -> Play:
    return _after("end_round", replace(play, outcome=outcome, seconds=seconds, guesser=guesser))


def without_guesser(play: Play) -> Play:
    return replace(play, guesser=None)


def reject(play: Play) -> Play:
    return _after("reject", replace(play, outcome=None, guesser=None))


def rule(play: Play, outcome: Outcome, guessed_by: TeamId | None = None) -> Play:
    """A guessed open round waits to be claimed, unless its guesser is known."""
    assert play.round
    guessed_by = play.credited if guessed_by is None else guessed_by
    if play.round.open and outcome is Outcome.GUESSED and guessed_by is None:
        return _after("rule", replace(play, outcome=outcome))
    game = rules.rule(play.game, play.round, outcome, guessed_by, play.seconds, play.guesser)
    return _after("rule", replace(_cleared(play), game=game))


def undo(play: Play) -> Play:
    """Takes back the top step. After a ruling, its round waits for another."""
    game = play.game
    if game.last_deed is not Deed.RULING:
        return change(play, rules.taken_back(game))
    return _after("reopen", _back_in(replace(play, game=rules.taken_back(game)), game.rulings[-1]))


def pause(play: Play) -> Play:
    return _after("pause", replace(play, paused_in=play.state))


def resume(play: Play) -> Play:
    return _after("resume", play)


def _with_round(play: Play, phrase: Phrase | None, mode: Mode | None) -> Play:
    assert play.deck
    decks = worn(play.decks, [phrase], played=True) if phrase else play.decks
    return replace(play, card=(), decks=decks, round=rules.begin_round(play.game, play.serial, play.deck, phrase, mode))


def _back_in(play: Play, ruling: Ruling) -> Play:
    """Who got an open round may be what the table wants to put right."""
    round, height = ruling.round, len(play.game.undo)
    guesser = None if round.open else ruling.guesser
    return replace(play, round=round, deck=round.deck, seconds=ruling.seconds, dealt_at=height, guesser=guesser)


def _cleared(play: Play) -> Play:
    return replace(play, deck=None, card=(), round=None, outcome=None, guesser=None)
