"""What comes in the box, and what is agreed before the game."""

from dataclasses import dataclass
from enum import StrEnum

DECKS = (3, 4, 5)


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


@dataclass(frozen=True)
class Step:
    """One pawn's part in a ruling. A ruling's steps are in the order in which they happen."""

    team: int
    start: int
    end: int
    bumped: bool


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class Agreement:
    strictness: Strictness = Strictness.NORMAL
    pace: int = 0
    hourglass: float = 60.0
