"""What the host and its sound processes send each other. Samples travel as float32 bytes, so NumPy is optional."""

from dataclasses import dataclass, field
from enum import StrEnum

RATE = 16000  # of all samples in the host; only the device processes see another
BLOCK_SECONDS = 0.03  # most of the idle CPU goes on waking threads, once a block


class Chime(StrEnum):
    GO = "go"
    GUESSED = "guessed"
    FOUL = "foul"
    TIME_OUT = "time_out"


@dataclass(frozen=True)
class Device:
    name: str
    index: int  # good for one process only: indices move when devices come and go
    channels: int
    rate: int
    default: bool


@dataclass(frozen=True)
class Devices:
    inputs: tuple[Device, ...]
    outputs: tuple[Device, ...]


@dataclass(frozen=True)
class Private:
    """Asks for headphones, by part of their name or else any, that are not the table's `speaker`."""

    name: str | None
    speaker: str | None


@dataclass(frozen=True)
class Voice:
    id: str
    name: str
    language: str  # such as "en-us"


@dataclass(frozen=True)
class Block:
    """Audio that a device took in or gave out. `at` is about when its first sample was in the air."""

    data: bytes = field(repr=False)
    rate: int
    channels: int
    at: float
    after_gap: bool
    finished: tuple[int, ...] = ()  # the tickets of the clips that end in this block


@dataclass(frozen=True)
class Listening:
    """The parent's heartbeat."""


@dataclass(frozen=True)
class Clip:
    """Samples to play at once. Only the host's own speech has a ticket."""

    data: bytes = field(repr=False)
    ticket: int | None = None


@dataclass(frozen=True)
class FadeOut:
    """Fade out every clip that has a ticket."""


@dataclass(frozen=True)
class RunSand:
    """Run the hourglass until `ends`. One that has already ended stops it."""

    ends: float = 0.0
    total: float = 0.0


@dataclass(frozen=True)
class Volume:
    level: float


Order = Clip | Chime | FadeOut | RunSand | Volume
