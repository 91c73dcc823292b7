"""The whole truth about the table at one moment, secret included. Only `screens.view` may pass parts of it on."""

from dataclasses import dataclass, field

from voice_host.game.pieces import Agreement, Board, Mode, Outcome, State, Step, Team


@dataclass(frozen=True)
class Button:
    """A command that works now. `label` is what one would say, in the game's language. It never holds a secret.

    Commands: accept, foul, reject, give_up, ready, nobody, play_again, quit, pause, resume, undo, score, time, repeat,
    help, rules, hint, show_card, next_player, louder, quieter, yes, no; and with a `value`: deck (3 to 5),
    phrase (1 to 6), claim (a team's index) and answer (a choice in the set-up).
    """

    command: str
    label: str
    value: int | None = None
    main: bool = False  # the answer that the host is waiting for, not just something that can be asked


@dataclass(frozen=True)
class Printed:
    """One phrase on the card."""

    text: str = field(repr=False)
    mode: Mode
    open: bool


@dataclass(frozen=True)
class Secret:
    """The card in play: six numbered phrases while one is being chosen, then one."""

    phrases: tuple[Printed, ...]
    on_card_window: bool  # the look-away warning is over, and somebody needs the window
    for_demonstrator: bool  # on their own phone
    for_judges: bool  # on the phones of the other teams; never in an open round
    slips: tuple[str, ...] = field(default=(), repr=False)  # forbidden words heard in a describe round


@dataclass(frozen=True)
class Turn:
    serial: int  # new for every card drawn in this game
    team: int  # index into `Scene.teams`
    demonstrator: str
    mode: Mode | None  # None on the start field, until a phrase is picked
    deck: int | None
    open: bool
    outcome: Outcome | None  # in `confirming` and `claiming`: what is about to stand


@dataclass(frozen=True)
class Sand:
    seconds_left: float  # at `Scene.at`
    running: bool


@dataclass(frozen=True)
class Played:
    """A round that has been ruled on, so its phrase is no secret."""

    serial: int
    phrase: str
    mode: Mode
    deck: int
    open: bool
    team: int
    demonstrator: str
    outcome: Outcome
    guessed_by: int | None
    seconds: float
    steps: tuple[Step, ...]
    drawing: str | None = None


@dataclass(frozen=True)
class Award:
    """Both in the game's language."""

    title: str
    text: str


@dataclass(frozen=True)
class Scene:
    at: float  # on `time.monotonic()`
    step: int  # grows whenever the buttons change their meaning
    state: State
    board: Board
    agreement: Agreement
    teams: tuple[Team, ...] = ()  # empty early in the set-up; three who play alone are three teams of one
    positions: tuple[int, ...] = ()
    turn: Turn | None = None
    secret: Secret | None = None
    sand: Sand | None = None
    countdown: float | None = None  # seconds at `at` until memorising, showing or confirming ends by itself
    buttons: tuple[Button, ...] = ()
    subtitle: str = ""  # what the host is saying, or said last
    notices: tuple[str, ...] = ()  # what is wrong and how to mend it, in the game's language
    listening: bool = False  # microphone and recogniser both work
    played: tuple[Played, ...] = ()  # an undo takes the last one off, and its phrase is a secret again
    winners: tuple[int, ...] = ()
    awards: tuple[Award, ...] = ()
