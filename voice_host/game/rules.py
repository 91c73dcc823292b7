"""Turns, moves and bumps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from voice_host.game.pieces import Agreement, Board, Edit, EditKind, Mode, Outcome, Phrase, Step, Team
from voice_host.game.teams import play_alone

_T = TypeVar("_T")
START = 0
OPEN_OWN_GUESS, OPEN_OTHER_GUESS, OPEN_RETREAT = 6, 4, 2


@dataclass(frozen=True)
class Round:
    serial: int
    team: int
    demonstrator: str
    deck: int
    phrase: Phrase
    mode: Mode
    open: bool


@dataclass(frozen=True)
class Ruling:
    round: Round
    outcome: Outcome
    guessed_by: int | None
    seconds: float
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Change:
    """What the table changed between turns, and all that it takes to undo it."""

    rounds: int  # that had been played
    edits: tuple[Edit, ...]
    before: "Game"  # without its rulings and changes
    demonstrators: tuple[str, ...] = ()  # of those rounds, if one of them got another name

    @property
    def regroups(self) -> bool:
        return any(edit.kind is EditKind.REGROUPED for edit in self.edits)


@dataclass(frozen=True)
class Game:
    """A ruling names teams by their index. So when the teams are formed anew, its rulings become `earlier` ones."""

    teams: tuple[Team, ...]
    board: Board
    agreement: Agreement
    positions: tuple[int, ...]
    turn: int  # the team that plays
    queues: tuple[tuple[str, ...], ...]  # each team's players, in the order in which they will demonstrate
    rulings: tuple[Ruling, ...] = ()
    earlier: tuple[Ruling, ...] = ()
    changes: tuple[Change, ...] = ()
    seconds_played: float = 0.0
    deadline: float | None = None  # on `seconds_played`
    final_lap: int | None = None
    unclaimed: Ruling | None = None  # a guessed open round that the table left before saying who got it

    @property
    def alone(self) -> bool:
        return play_alone(self.teams)

    @property
    def team(self) -> Team:
        return self.teams[self.turn]

    @property
    def demonstrator(self) -> str:
        return self.queues[self.turn][0]

    @property
    def mode(self) -> Mode | None:
        """Of the field that the playing team stands on. None on the start, where any phrase may be picked."""
        colour = self.board.colour(self.positions[self.turn])
        return None if colour is None else colour.mode

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(team for team, position in enumerate(self.positions) if position == max(self.positions))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.board.finish in self.positions or self.out_of_laps else ()

    @property
    def lap(self) -> int:
        """How often the turn has come round to the first team."""
        order = [*(ruling.round.team for ruling in self.rulings), self.turn]
        return sum(following <= team for team, following in pairwise(order))

    @property
    def last_lap(self) -> bool:
        return self.final_lap is not None

    @property
    def out_of_laps(self) -> bool:
        return self.final_lap is not None and self.lap > self.final_lap

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - self.seconds_played)

    @property
    def all_rulings(self) -> tuple[Ruling, ...]:
        return self.earlier + self.rulings

    @property
    def rounds_played(self) -> int:
        return len(self.earlier) + len(self.rulings)

    @property
    def parts(self) -> tuple["Game", ...]:
        """The game as it stood each time before its teams were formed anew, with that part's rulings, and as it is."""
        ends = [change for change in self.changes if change.regroups]
        starts = [0, *(change.rounds for change in ends)]
        before = zip(starts, ends, strict=False)
        return (*(replace(end.before, rulings=self.earlier[start : end.rounds]) for start, end in before), self)

    @property
    def rulings_with_parts(self) -> list[tuple["Game", Ruling]]:
        """Each of `all_rulings`, after the part whose teams it names."""
        return [(part, ruling) for part in self.parts for ruling in part.rulings]


def new_game(teams: tuple[Team, ...], board: Board, agreement: Agreement) -> Game:
    queues, deadline = tuple(team.players for team in teams), agreement.minutes and 60 * agreement.minutes
    return Game(teams, board, agreement, (START,) * len(teams), turn=0, queues=queues, deadline=deadline)


def with_rulings(game: Game, rulings: Sequence[Ruling]) -> Game:
    """Give a game all its rulings, the earlier ones too."""
    earlier = max((change.rounds for change in game.changes if change.regroups), default=0)
    return replace(game, earlier=tuple(rulings[:earlier]), rulings=tuple(rulings[earlier:]))


def let_time_pass(game: Game, seconds: float) -> Game:
    """The lap in which the time runs out is the last."""
    game = replace(game, seconds_played=round(game.seconds_played + seconds, 6))
    return replace(game, final_lap=game.lap) if game.seconds_left == 0 and not game.last_lap else game


def begin_round(game: Game, serial: int, deck: int, phrase: Phrase, mode: Mode) -> Round:
    return Round(serial, game.turn, game.demonstrator, deck, phrase, mode, open=phrase.open or game.alone)


def stride(game: Game, deck: int) -> int:
    return deck + game.agreement.pace


def rule(game: Game, round: Round, outcome: Outcome, guessed_by: int | None, seconds: float) -> Game:
    """End the turn. In an open round `guessed_by` is the team that got it; otherwise it is not asked."""
    if outcome is not Outcome.GUESSED:
        guessed_by = None
    elif not round.open:
        guessed_by = round.team
    elif guessed_by is None or (game.alone and guessed_by == round.team):
        raise ValueError("an open round is guessed by somebody other than the Demonstrator")
    positions, steps = game.positions, list[Step]()
    for team, fields in _moves(game, round, guessed_by):
        moved = _move(game, positions, team, fields)
        steps += moved
        positions = _after(positions, moved)
    return replace(
        _rotate(game),
        positions=positions,
        turn=(game.turn + 1) % len(game.teams),
        rulings=(*game.rulings, Ruling(round, outcome, guessed_by, seconds, tuple(steps))),
    )


def take_back(game: Game) -> Game:
    """The game as it stood before its last ruling."""
    last = game.rulings[-1]
    team, queue = last.round.team, game.queues[last.round.team]
    place = queue.index(last.round.demonstrator)
    return replace(
        game,
        positions=_after(game.positions, [replace(step, end=step.start) for step in reversed(last.steps)]),
        turn=team,
        queues=_set(game.queues, team, queue[place:] + queue[:place]),
        rulings=game.rulings[:-1],
    )


def pass_over(game: Game) -> Game:
    """Skip an absent Demonstrator. Somebody who plays alone has no teammate to step in, so the turn passes."""
    return replace(game, turn=(game.turn + 1) % len(game.teams)) if game.alone else _rotate(game)


def would_win(game: Game, deck: int) -> bool:
    return game.positions[game.turn] + stride(game, deck) >= game.board.finish


def would_bump(game: Game, deck: int) -> tuple[int, ...]:
    return tuple(step.team for step in _move(game, game.positions, game.turn, stride(game, deck)) if step.bumped)


def _moves(game: Game, round: Round, guessed_by: int | None) -> list[tuple[int, int]]:
    """Who moves how far, in order."""
    if guessed_by is None:
        return []
    if game.alone:
        return [(round.team, stride(game, round.deck)), (guessed_by, stride(game, round.deck))]
    if not round.open:
        return [(round.team, stride(game, round.deck))]
    if guessed_by == round.team:
        return [(round.team, OPEN_OWN_GUESS)]
    return [(guessed_by, OPEN_OTHER_GUESS), (round.team, -OPEN_RETREAT)]


def _move(game: Game, positions: tuple[int, ...], team: int, fields: int) -> list[Step]:
    start = positions[team]
    end = max(START, min(start + fields, game.board.finish))
    if end == start:
        return []
    bumps = end > start and end != game.board.finish and not game.alone
    pushed = [other for other, position in enumerate(positions) if bumps and position == end]
    return [Step(team, start, end, bumped=False), *(Step(other, end, end - 1, bumped=True) for other in pushed)]


def _after(positions: tuple[int, ...], steps: Sequence[Step]) -> tuple[int, ...]:
    for step in steps:
        positions = _set(positions, step.team, step.end)
    return positions


def _rotate(game: Game) -> Game:
    queue = game.queues[game.turn]
    return replace(game, queues=_set(game.queues, game.turn, queue[1:] + queue[:1]))


def _set(values: tuple[_T, ...], index: int, value: _T) -> tuple[_T, ...]:
    return (*values[:index], value, *values[index + 1 :])
