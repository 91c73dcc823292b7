"""What the host wants done in the room."""

from dataclasses import dataclass, field

from voice_host.game.pieces import Outcome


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


Effect = Foresee | Say | Hush | Ring | SetVolume | CatchUp
