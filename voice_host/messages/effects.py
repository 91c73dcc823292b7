"""What the host wants done, in the store and in the room."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_host.game.decks import OwnCard, Wear
from voice_host.game.pieces import Outcome
from voice_host.game.rules import Game


@dataclass(frozen=True)
class Save:
    """Answered by `Stored`."""

    game: Game = field(repr=False)
    wear: Mapping[str, Wear] = field(repr=False)
    drawings: Mapping[int, str] = field(repr=False)


@dataclass(frozen=True)
class CloseGame:
    """The next `Save` is of another game."""


@dataclass(frozen=True)
class TakeUpGame:
    """From now on `Save` is of the stored game that the plan names."""


@dataclass(frozen=True)
class KeepCards:
    """The table's own cards: all go with this game, and those marked to keep go to later evenings."""

    cards: tuple[OwnCard, ...] = field(repr=False)


@dataclass(frozen=True)
class Say:
    """Answered by `SpeechEnded`."""

    line: int
    text: str = field(repr=False)


@dataclass(frozen=True)
class Hush:
    pass


@dataclass(frozen=True)
class Ring:
    """The sound of an outcome or, with None, of the sand being turned."""

    outcome: Outcome | None


@dataclass(frozen=True)
class SetVolume:
    percent: int


@dataclass(frozen=True)
class CatchUp:
    """Answered by `CaughtUp`."""

    until: float


@dataclass(frozen=True)
class Foresee:
    """Lines that are likely to be said next. They may hold the secret."""

    lines: tuple[str, ...] = field(repr=False)


Effect = Save | CloseGame | TakeUpGame | KeepCards | Foresee | Say | Hush | Ring | SetVolume | CatchUp
