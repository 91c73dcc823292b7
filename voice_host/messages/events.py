"""Everything that can happen to the host. All times are seconds on `time.monotonic()`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from voice_host.game.pieces import Mode, Need, PlayerId, Strictness, TeamId
from voice_host.messages.intents import Intent


@dataclass(frozen=True)
class Heard:
    """An utterance from the microphone.

    `text` is the transcript, and may be empty. The host reads it for the phrase's words, never for a command.
    `guess` says that the sound holds the card's phrase, whatever the transcript made of it.
    """

    text: str = field(repr=False)
    started: float
    ended: float
    guess: bool = False
    intent: Intent | None = None  # as the listener understood it
    doubtful: bool = False  # the intent is a faint accept or foul, to be asked about
    slips: tuple[str, ...] = field(default=(), repr=False)  # forbidden words that were noticed in the sound
    by: PlayerId | None = None  # whose voice it is, where a phone tells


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
class FormTeam:
    """A column of the form. An id is that of whoever stood there when the form was opened."""

    name: str  # it may be blank
    players: tuple[tuple[PlayerId | None, str], ...]
    id: TeamId | None = None
    crowd: int = 0  # in a class: how many they are, in place of `players`


@dataclass(frozen=True)
class FormChoices:
    """The way this table plays. Each need goes with the player's name as the form has it."""

    box: bool = False
    modes: tuple[Mode, ...] = tuple(Mode)
    themes: tuple[str, ...] = ()  # keys of `Scene.themes`; none is all
    needs: tuple[tuple[str, Need], ...] = ()


@dataclass(frozen=True)
class SetUp:
    """The table's form, in the set-up or between turns. What is None stays as it is. Three alone are a team each."""

    teams: tuple[FormTeam, ...]
    strictness: Strictness
    pace: int
    hourglass: float | None = None
    minutes: float | None = None  # of play from now on; 0 is no limit
    players_before: frozenset[PlayerId] | None = None  # when it was opened, so that it drops nobody who joined since
    choices: FormChoices | None = None


@dataclass(frozen=True)
class CardWritten:
    """A phrase of the table's own, typed on that player's phone or, with None, on the laptop."""

    text: str = field(repr=False)
    author: PlayerId | None = None
    keep: bool = False  # for later evenings too


@dataclass(frozen=True)
class HeadphonesChanged:
    """Whether the laptop has headphones that work, apart from its loudspeaker."""

    working: bool


@dataclass(frozen=True)
class Joined:
    """A newcomer has typed a name on a phone. With no team, it is the smallest."""

    player: str
    team: TeamId | None = None
    ticket: int = field(default=0, compare=False)  # it comes back in `Scene.answered`


@dataclass(frozen=True)
class PawnsPlaced:
    """With the controls of a big screen that showed this `step`."""

    positions: Mapping[TeamId, int]
    step: int


@dataclass(frozen=True)
class PhonesChanged:
    """The players whose phones are connected now."""

    players: frozenset[PlayerId]


@dataclass(frozen=True)
class WindowChanged:
    """Whether a card window is connected now. Once this has come, the host counts on having one.

    None takes that back: the browser did not start.
    """

    open: bool | None


@dataclass(frozen=True)
class CardShown:
    """A screen has painted the card of `Secret.viewing`: this player's phone or, with None, the card window."""

    viewing: int
    player: PlayerId | None


@dataclass(frozen=True)
class AccessChanged:
    """What lets open pages back in after a restart. `access` is JSON that only the screens read, and is secret."""

    access: str = field(repr=False)
    phones: bool


@dataclass(frozen=True)
class AddressMoved:
    """The pages of the earlier start cannot reach this one."""

    phones: bool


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
    UNCHECKED = "unchecked"  # a recogniser in which Vosk decides alone
    COMING = "coming"  # a recogniser whose model is being downloaded
    LOCKED = "locked"  # a store that another program holds


@dataclass(frozen=True)
class Health:
    """A part changed its condition. `detail` is one English line with the cause and the fix, never a transcript.

    `since` is when the trouble began, where that is known, so that the sand lost meanwhile can be given back.
    """

    part: Part
    condition: Condition
    detail: str = ""
    since: float | None = None


@dataclass(frozen=True)
class TimePassed:
    now: float
    fires: bool = True  # the timers that are due; not yet, where the next event may wind them back


@dataclass(frozen=True)
class Overslept:
    """Nothing ran for so many seconds, from `since` on. The timers get that time back."""

    since: float
    now: float
    seconds: float


@dataclass(frozen=True)
class Stored:
    """Whether all of the evening's games are on the disk, after a `Save`."""

    condition: Condition


@dataclass(frozen=True)
class Closing:
    """The program ends with no "quit"."""


Event = (
    TimePassed
    | Overslept
    | Stored
    | Closing
    | Heard
    | CaughtUp
    | Typed
    | Tapped
    | SetUp
    | CardWritten
    | HeadphonesChanged
    | Joined
    | PawnsPlaced
    | PhonesChanged
    | WindowChanged
    | CardShown
    | AccessChanged
    | AddressMoved
    | Drawn
    | SpeechStarted
    | SpeechEnded
    | Health
)
Post = Callable[[Event], None]
