"""Turns, moves and bumps, and taking them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from itertools import count

from voice_host.game.pieces import (
    Agreement,
    Board,
    Edit,
    EditKind,
    Mode,
    Need,
    Outcome,
    Phrase,
    Player,
    PlayerId,
    Setup,
    Step,
    Team,
    TeamId,
    Teams,
)
from voice_host.game.teams import Ids, play_alone, play_together, players_of

START = 0
OPEN_OWN_GUESS, OPEN_OTHER_GUESS, OPEN_RETREAT = 6, 4, 2
MINUTES_FOR_TWO = 10.0

Positions = Mapping[TeamId, int]


@dataclass(frozen=True)
class Round:
    """With the table's own cards it has no phrase, and may have no mode."""

    serial: int
    team: TeamId
    demonstrator: PlayerId
    deck: int
    phrase: Phrase | None
    mode: Mode | None
    open: bool


@dataclass(frozen=True)
class Ruling:
    round: Round
    outcome: Outcome
    guessed_by: TeamId | None
    seconds: float
    steps: tuple[Step, ...]
    guesser: PlayerId | None = None  # where a phone told whose voice it was


@dataclass(frozen=True)
class Change:
    """What the table changed between turns, for the history."""

    rounds: int  # that had been played
    edits: tuple[Edit, ...]
    teams: Teams  # before it


class Deed(StrEnum):
    """What people can do to a game, and take back."""

    RULING = auto()
    PASS = auto()
    CHANGE = auto()  # it is in `Game.changes`
    PLAN = auto()  # an answer in the set-up, or a change to the next game


@dataclass(frozen=True)
class Undoable:
    deed: Deed
    before: "Game"  # without its rulings, changes and undo stack


@dataclass(frozen=True)
class Game:
    teams: Teams  # in playing order. In the set-up there may be too few
    board: Board
    agreement: Agreement
    positions: Positions
    turn: TeamId  # the team that plays
    queues: Mapping[TeamId, tuple[PlayerId, ...]]  # the order in which each team's players will demonstrate
    last_id: int
    lap: int = 0  # how often the turn has come round to the first team
    seconds_played: float = 0.0
    deadline: float | None = None  # on `seconds_played`
    final_lap: int | None = None
    left: tuple[Player, ...] = ()  # earlier rounds still name them
    disbanded: Teams = ()
    sequel: "Game | None" = None  # the next game, once the table has changed it at the finish
    setup: Setup = field(default_factory=Setup)
    rulings: tuple[Ruling, ...] = ()
    changes: tuple[Change, ...] = ()
    undo: tuple[Undoable, ...] = ()  # the latest is last
    unclaimed: Ruling | None = None  # a guessed open round that the table left before saying who got it

    @property
    def alone(self) -> bool:
        return play_alone(self.teams)

    @property
    def together(self) -> bool:
        """Two play as one team, against the clock."""
        return play_together(self.teams)

    @property
    def playing(self) -> Team:
        return self.team(self.turn)

    @property
    def demonstrator(self) -> Player:
        return self.player((self.showing(self.turn) or self.queues[self.turn])[0])

    @property
    def modes(self) -> tuple[Mode, ...]:
        """That this turn can have."""
        agreement, guessers = self.agreement, players_of(self.teams) if self.alone else self.playing.players
        if any(agreement.has(player.id, Need.CANNOT_SEE) for player in guessers):
            return (Mode.DESCRIBE,)
        return agreement.modes

    @property
    def mode(self) -> Mode | None:
        """Of the field that the playing team stands on.

        None on the start, where any phrase may be picked, and on the box's board, whose colours the host does not know.
        """
        modes = self.modes
        if self.agreement.box:
            return modes[0] if len(modes) == 1 else None
        if colour := self.board.limited_to(modes).colour(self.positions[self.turn]):
            return colour.mode
        too_many_to_hear = self.agreement.has(self.demonstrator.id, Need.CANNOT_READ)
        return modes[self.lap % len(modes)] if too_many_to_hear else None

    @property
    def leaders(self) -> Teams:
        return tuple(team for team in self.teams if self.positions[team.id] == max(self.positions.values()))

    @property
    def finish_reached(self) -> bool:
        return self.board.finish in self.positions.values()

    @property
    def winners(self) -> Teams:
        out_of_laps = self.final_lap is not None and self.lap > self.final_lap
        return self.leaders if self.finish_reached or out_of_laps else ()

    @property
    def last_lap(self) -> bool:
        return self.final_lap is not None

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - self.seconds_played)

    @property
    def last_deed(self) -> Deed | None:
        return self.undo[-1].deed if self.undo else None

    @property
    def coming(self) -> "Game":
        """What a change of players or terms applies to. A result stands, with those who played for it."""
        return rematch(self) if self.winners else self

    def team(self, id: TeamId) -> Team:
        return next(team for team in (*self.teams, *self.disbanded) if team.id == id)

    def player(self, id: PlayerId) -> Player:
        return next(player for player in (*players_of(self.teams), *self.left) if player.id == id)

    def showing(self, team: TeamId) -> tuple[PlayerId, ...]:
        """Its queue, without those who only guess."""
        return tuple(player for player in self.queues[team] if not self.agreement.has(player, Need.GUESS_ONLY))

    def new_ids(self) -> Ids:
        return count(self.last_id + 1)


def highest_id(teams: Teams, last_id: int = 0) -> int:
    return max([last_id, *(id for team in teams for id in (team.id, *team.ids))])


def new_game(teams: Teams, board: Board, agreement: Agreement, last_id: int = 0) -> Game:
    return Game(
        teams,
        board,
        agreement,
        positions={team.id: START for team in teams},
        turn=teams[0].id if teams else TeamId(0),
        queues={team.id: team.ids for team in teams},
        last_id=highest_id(teams, last_id),
        deadline=agreement.minutes and 60 * agreement.minutes,
    )


def rematch(game: Game) -> Game:
    """The same again, with the time limit that was set last."""
    if game.sequel:
        return new_game(game.sequel.teams, game.board, game.sequel.agreement, game.last_id)
    limits = [edit.new for change in game.changes for edit in change.edits if edit.kind is EditKind.MINUTES]
    minutes = [game.agreement.minutes, *limits][-1]
    agreement = replace(game.agreement, minutes=float(minutes) if minutes else None)
    return new_game(game.teams, game.board, agreement, game.last_id)


def done(game: Game, deed: Deed, after: Game) -> Game:
    """Makes whatever lies between the two one step on the undo stack."""
    return replace(after, undo=(*game.undo, Undoable(deed, replace(game, rulings=(), changes=(), undo=()))))


def taken_back(game: Game) -> Game:
    """The game before its last deed. The time that has passed is not given back, nor is an id."""
    deed, before = game.undo[-1].deed, game.undo[-1].before
    ran_out = game.seconds_left == 0 and game.deadline == before.deadline
    return replace(
        before,
        rulings=game.rulings[:-1] if deed is Deed.RULING else game.rulings,
        changes=game.changes[:-1] if deed is Deed.CHANGE else game.changes,
        undo=game.undo[:-1],
        last_id=game.last_id,
        seconds_played=game.seconds_played,
        final_lap=game.final_lap if ran_out else before.final_lap,
    )


def let_time_pass(game: Game, seconds: float) -> Game:
    """The lap in which the time runs out is the last."""
    game = replace(game, seconds_played=round(game.seconds_played + seconds, 6))
    return replace(game, final_lap=game.lap) if game.seconds_left == 0 and not game.last_lap else game


def begin_round(game: Game, serial: int, deck: int, phrase: Phrase | None, mode: Mode | None) -> Round:
    is_open = game.alone or bool(phrase and phrase.open and not game.together)
    return Round(serial, game.turn, game.demonstrator.id, deck, phrase, mode, is_open)


def with_somebody_up(game: Game) -> Game:
    """A team in which everybody only guesses has no turns."""
    while any(game.showing(team.id) for team in game.teams) and not game.showing(game.turn):
        laps, place = divmod(game.teams.index(game.playing) + 1, len(game.teams))
        game = replace(game, turn=game.teams[place].id, lap=game.lap + laps)
    return game


def stride(game: Game, deck: int) -> int:
    return deck + game.agreement.pace


def rule(
    game: Game,
    round: Round,
    outcome: Outcome,
    guessed_by: TeamId | None,
    seconds: float,
    guesser: PlayerId | None = None,
) -> Game:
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
    guesser = guesser if guessed_by is not None and guesser in game.team(guessed_by).ids else None
    rulings = (*game.rulings, Ruling(round, outcome, guessed_by, seconds, tuple(steps), guesser))
    return done(game, Deed.RULING, replace(_next_team(_rotate(game)), positions=positions, rulings=rulings))


def pass_over(game: Game, to: PlayerId | None = None) -> Game:
    """Skip an absent Demonstrator. Somebody who plays alone has no teammate to step in, so the turn passes.

    A teammate who is named goes first, and the others keep their order.
    """
    if to is not None:
        queue = (to, *(player for player in game.queues[game.turn] if player != to))
        return done(game, Deed.PASS, replace(game, queues={**game.queues, game.turn: queue}))
    return done(game, Deed.PASS, _next_team(game) if game.alone else _rotate(game))


def would_win(game: Game, deck: int) -> bool:
    return game.positions[game.turn] + stride(game, deck) >= game.board.finish


def would_bump(game: Game, deck: int) -> Teams:
    steps = _move(game, game.positions, game.turn, stride(game, deck))
    return tuple(game.team(step.team) for step in steps if step.bumped)


def _moves(game: Game, round: Round, guessed_by: TeamId | None) -> list[tuple[TeamId, int]]:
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


def _move(game: Game, positions: Positions, team: TeamId, fields: int) -> list[Step]:
    start = positions[team]
    end = max(START, min(start + fields, game.board.finish))
    if end == start:
        return []
    bumps = end > start and end != game.board.finish and not game.alone
    pushed = [other.id for other in game.teams if bumps and positions[other.id] == end]
    return [Step(team, start, end, bumped=False), *(Step(other, end, end - 1, bumped=True) for other in pushed)]


def _after(positions: Positions, steps: Sequence[Step]) -> Positions:
    return {**positions, **{step.team: step.end for step in steps}}


def _rotate(game: Game) -> Game:
    queue = game.queues[game.turn]
    after = queue.index(game.demonstrator.id) + 1
    return replace(game, queues={**game.queues, game.turn: queue[after:] + queue[:after]})


def _next_team(game: Game) -> Game:
    laps, place = divmod(game.teams.index(game.playing) + 1, len(game.teams))
    return with_somebody_up(replace(game, turn=game.teams[place].id, lap=game.lap + laps))
