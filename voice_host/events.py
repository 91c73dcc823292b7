"""Everything that can happen to the host. All times are seconds on `time.monotonic()`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from voice_host.game.pieces import Strictness


@dataclass(frozen=True)
class Heard:
    """An utterance from the microphone.

    `text` is the transcript or, where the sound was judged to be a command, that command's words.
    `guess` says that the sound holds the card's phrase, whatever the transcript made of it.
    """

    text: str = field(repr=False)
    started: float
    ended: float
    guess: bool = False


@dataclass(frozen=True)
class CaughtUp:
    """Every utterance that began before `until` has been posted."""

    until: float


@dataclass(frozen=True)
class Typed:
    """A line from standard input."""

    text: str = field(repr=False)


@dataclass(frozen=True)
class Tapped:
    """A button of the scene whose `step` is given. It is dropped if the game has moved on since."""

    command: str
    value: int | None
    step: int


@dataclass(frozen=True)
class SetUp:
    """The table's set-up form: each team's name, which may be blank, with its players. Three alone are one each."""

    teams: tuple[tuple[str, tuple[str, ...]], ...]
    strictness: Strictness
    pace: int


@dataclass(frozen=True)
class PhonesChanged:
    """The players whose phones are connected now."""

    players: frozenset[str]


@dataclass(frozen=True)
class Drawn:
    """What was drawn on the pad in a round, as JSON that only the screens read."""

    serial: int
    drawing: str = field(repr=False)


@dataclass(frozen=True)
class SpeechStarted:
    """The speaker has begun a line, and should end it at `until`."""

    text: str = field(repr=False)
    at: float
    until: float


@dataclass(frozen=True)
class SpeechEnded:
    """The line with this number, and every line before it, is over."""

    line: int


class Part(StrEnum):
    MICROPHONE = "microphone"
    SPEAKER = "speaker"
    VOICE = "voice"
    RECOGNISER = "recogniser"
    BROWSER = "browser"
    STORE = "store"


class Condition(StrEnum):
    WORKING = "working"
    MISSING = "missing"  # it has not worked since the start
    LOST = "lost"  # it vanished, froze or crashed
    SILENT = "silent"  # a microphone that gives only zeros
    SLOW = "slow"  # a recogniser that skips work or took a smaller model


@dataclass(frozen=True)
class Health:
    """A part changed its condition. `detail` is one English line with the cause and the fix, never a transcript.

    `since` is when the trouble began, where that is known, so that the sand lost meanwhile can be given back.
    """

    part: Part
    condition: Condition
    detail: str = ""
    since: float | None = None


Event = Heard | CaughtUp | Typed | Tapped | SetUp | PhonesChanged | Drawn | SpeechStarted | SpeechEnded | Health
Post = Callable[[Event], None]
