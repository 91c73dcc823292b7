"""Turns, moves and bumps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_host.game.pieces import Agreement, Board, Mode, Outcome, Phrase, Step, Team
from voice_host.game.teams import play_alone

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
class Game:
    teams: tuple[Team, ...]
    board: Board
    agreement: Agreement
    positions: tuple[int, ...]
    turn: int  # the team that plays
    up_next: tuple[int, ...]  # in each team, who demonstrates when its turn comes
    rulings: tuple[Ruling, ...] = ()

    @property
    def alone(self) -> bool:
        return play_alone(self.teams)

    @property
    def team(self) -> Team:
        return self.teams[self.turn]

    @property
    def demonstrator(self) -> str:
        return self.team.players[self.up_next[self.turn]]

    @property
    def mode(self) -> Mode | None:
        """Of the field that the playing team stands on. None on the start, where any phrase may be picked."""
        colour = self.board.colour(self.positions[self.turn])
        return None if colour is None else colour.mode

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(team for team, position in enumerate(self.positions) if position == self.board.finish)


def new_game(teams: tuple[Team, ...], board: Board, agreement: Agreement) -> Game:
    return Game(teams, board, agreement, positions=(START,) * len(teams), turn=0, up_next=(0,) * len(teams))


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
    team = last.round.team
    return replace(
        game,
        positions=_after(game.positions, [replace(step, end=step.start) for step in reversed(last.steps)]),
        turn=team,
        up_next=_set(game.up_next, team, game.teams[team].players.index(last.round.demonstrator)),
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
    following = (game.up_next[game.turn] + 1) % len(game.team.players)
    return replace(game, up_next=_set(game.up_next, game.turn, following))


def _set(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
