"""What comes in the box, and what is agreed before the game."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import cycle
from typing import NewType

# They come from one count, and none is given twice. A name is only a label.
PlayerId = NewType("PlayerId", int)
TeamId = NewType("TeamId", int)

DECKS = (3, 4, 5)
PACES = (-1, 0, 1)
LONGEST_HOURGLASS = 3600  # seconds
LONGEST_GAME = 24 * 60  # minutes


class Mode(StrEnum):
    DRAW = "draw"
    DESCRIBE = "describe"
    MIME = "mime"


class Colour(StrEnum):
    """In the order of the six phrases on a card."""

    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"
    ORANGE = "orange"
    PINK = "pink"

    @property
    def slot(self) -> int:
        return list(Colour).index(self)

    @property
    def mode(self) -> Mode:
        return list(Mode)[self.slot // 2]


class Strictness(StrEnum):
    EXACT = "exact"
    NORMAL = "normal"
    LOOSE = "loose"


class Outcome(StrEnum):
    GUESSED = "guessed"
    FOUL = "foul"
    NO_POINTS = "no_points"


class State(StrEnum):
    SETUP = "setup"
    CHOOSING_DECK = "choosing_deck"
    CHOOSING_PHRASE = "choosing_phrase"
    MEMORISING = "memorising"
    SHOWING = "showing"
    PERFORMING = "performing"
    CONFIRMING = "confirming"
    CLAIMING = "claiming"
    PAUSED = "paused"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Phrase:
    """A phrase with no mode serves any. An open one is printed in red."""

    text: str
    mode: Mode | None = None
    open: bool = False
    also: tuple[str, ...] = ()
    theme: str | None = None
    child: bool = False  # a child of seven knows it, and can show it
    hint: str = ""  # for the Demonstrator's eyes only

    @property
    def deck(self) -> int:
        return min(len(self.text.split()) + 2, DECKS[-1])


@dataclass(frozen=True)
class Board:
    """The fields between the start, at position 0, and the finish, which follows the last."""

    fields: tuple[Colour, ...]

    @property
    def finish(self) -> int:
        return len(self.fields) + 1

    def colour(self, position: int) -> Colour | None:
        return self.fields[position - 1] if 0 < position < self.finish else None

    def limited_to(self, modes: tuple[Mode, ...]) -> "Board":
        """The fields of a mode that is left out take the other modes in turn."""
        colours = [colour for colour in Colour if colour.mode in modes]
        spare = cycle([*colours[::2], *colours[1::2]])
        return Board(tuple(colour if colour in colours else next(spare) for colour in self.fields))


@dataclass(frozen=True)
class Step:
    """One pawn's part in a ruling. A ruling's steps are in the order in which they happen."""

    team: TeamId
    start: int
    end: int
    bumped: bool


@dataclass(frozen=True)
class Player:
    id: PlayerId
    name: str
    crowd: int = 0  # in a class, a team's only player stands for so many people, who have no names


@dataclass(frozen=True)
class Team:
    id: TeamId
    name: str
    players: tuple[Player, ...]

    @property
    def ids(self) -> tuple[PlayerId, ...]:
        return tuple(player.id for player in self.players)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players if not player.crowd)

    @property
    def crowd(self) -> int:
        return sum(player.crowd for player in self.players)


Teams = tuple[Team, ...]


class Need(StrEnum):
    """What the host allows for in one player."""

    CHILD = auto()  # shows only children's cards
    GUESS_ONLY = auto()
    CANNOT_SEE = auto()  # hears the phrase in private, and has the team's rounds described
    CANNOT_READ = auto()  # hears the phrase in private


# A player by id or, until somebody of that name is at the table, by name.
Needs = tuple[tuple[PlayerId | str, Need], ...]
EVERYBODY = "everybody"  # in place of a name, where all are children


@dataclass(frozen=True)
class Agreement:
    strictness: Strictness = Strictness.NORMAL
    pace: int = 0
    hourglass: float = 60.0
    minutes: float | None = None  # of play, after which the lap is the last
    box: bool = False  # the table has printed cards, which the host never sees
    modes: tuple[Mode, ...] = tuple(Mode)
    themes: tuple[str, ...] = ()  # with none, all are dealt. "" stands for the phrases that have no theme
    needs: Needs = ()

    def has(self, player: PlayerId, *needs: Need) -> bool:
        return any((who, need) in self.needs for need in needs for who in (player, EVERYBODY))

    @property
    def strangers(self) -> tuple[str, ...]:
        """The names whose needs wait for somebody."""
        return tuple(dict.fromkeys(who for who, _ in self.needs if isinstance(who, str) and who != EVERYBODY))

    def listens(self, player: PlayerId) -> bool:
        """Whether the phrase must be spoken to them."""
        return self.has(player, Need.CANNOT_SEE, Need.CANNOT_READ)


class Asked(StrEnum):
    """The questions of the set-up, in their order."""

    PLAYERS = auto()
    STRICTNESS = auto()
    PACE = auto()
    RULES = auto()


@dataclass(frozen=True)
class Setup:
    """How far the questions before a game have got."""

    questions: tuple[Asked, ...] = ()  # that are still to come
    settled: frozenset[str] = frozenset()  # the agreement's fields that are not asked for, nor taken from the last game
    named: bool = False  # the players are more than "Owl 1" and "Owl 2"

    @property
    def question(self) -> Asked | None:
        return next((question for question in self.questions if question not in self.settled), None)


class EditKind(StrEnum):
    """The comments name the fields of `Edit` that each fills."""

    JOINED = "joined"  # player, team
    LEFT = "left"  # player, team
    MOVED = "moved"  # player; old and new team
    RENAMED = "renamed"  # a player's old and new name
    TEAM_RENAMED = "team_renamed"  # old, new
    REGROUPED = "regrouped"  # the old and the new number of teams
    PAWN = "pawn"  # team; old and new position
    HOURGLASS = "hourglass"  # old, new
    PACE = "pace"  # old, new
    STRICTNESS = "strictness"  # old, new
    MINUTES = "minutes"  # old and new minutes left, or None for no limit
    LAST_LAP = "last_lap"  # old and new: whether the lap is the last
    BOX = "box"  # old and new: whether the table's printed cards are used
    MODES = "modes"  # old and new, with commas between them
    THEMES = "themes"  # the same; empty for all
    NEED = "need"  # player; the new need, or the old one that is lifted


@dataclass(frozen=True)
class Edit:
    """One difference that a change between turns makes, with the names of that moment."""

    kind: EditKind
    player: str | None = None
    team: str | None = None
    old: str | float | None = None
    new: str | float | None = None
