"""The whole truth about the table at one moment, secret included. Only `screens.view` may pass parts of it on."""

from dataclasses import dataclass, field

from voice_host.game.pieces import Agreement, Board, Mode, Outcome, Player, State, Step, TeamId, Teams
from voice_host.messages.intents import Command


@dataclass(frozen=True)
class Button:
    """A command that works now. `label` is what one would say, in the game's language. It never holds a secret."""

    command: Command
    label: str
    value: int | None = None
    main: bool = False  # the answer that the host is waiting for, not just something that can be asked


@dataclass(frozen=True)
class Printed:
    """One phrase on the card."""

    text: str = field(repr=False)
    mode: Mode
    open: bool
    hint: str = field(default="", repr=False)  # for the Demonstrator alone


@dataclass(frozen=True)
class Secret:
    """The card in play: six numbered phrases while one is being chosen, then one."""

    phrases: tuple[Printed, ...]
    on_card_window: bool  # the look-away warning is over, and somebody needs the window
    for_demonstrator: bool  # on their own phone
    for_judges: bool  # on the phones of the other teams; never in an open round
    slips: tuple[str, ...] = field(default=(), repr=False)  # forbidden words heard in a describe round
    talk: str | None = field(default=None, repr=False)  # what the Demonstrator said and may not. It may be empty
    viewing: int = 0  # while the card is out to be read: the number by which a screen confirms it
    aloud: tuple[str, ...] = field(default=(), repr=False)  # the card in sentences, for those who cannot read it
    on_headphones: bool = False  # they are to speak it now


@dataclass(frozen=True)
class Turn:
    serial: int  # new for every card drawn in this game
    team: TeamId
    demonstrator: Player
    mode: Mode | None  # None on the start field, until a phrase is picked
    deck: int | None
    open: bool
    outcome: Outcome | None  # in `confirming` and `claiming`: what is about to stand
    held: bool = False  # after a protest, the host waits for a ruling
    drawing: str | None = field(default=None, repr=False)  # as it was last handed over
    guesser: str | None = None  # whose guess is about to stand, where that is known


@dataclass(frozen=True)
class Sand:
    seconds_left: float  # at `Scene.at`
    running: bool


@dataclass(frozen=True)
class Played:
    """A round that has been ruled on, so its phrase is no secret."""

    serial: int
    phrase: str | None
    mode: Mode | None
    deck: int
    open: bool
    team: TeamId  # it may have left the game since
    demonstrator: str
    outcome: Outcome
    seconds: float
    steps: tuple[Step, ...]
    drawing: str | None = None
    rival: str | None = None  # the team that guessed it, if not the Demonstrator's
    guesser: str | None = None


@dataclass(frozen=True)
class Award:
    """`title` and `text` are in the game's language, and the text names the holders."""

    title: str
    text: str
    holders: tuple[str, ...] = ()


@dataclass(frozen=True)
class Progress:
    """A download. `text` is in the game's language, and `share` runs from 0 to 1 where the size is known."""

    text: str
    share: float | None = None


@dataclass(frozen=True)
class Scene:
    at: float  # on `time.monotonic()`
    step: int  # grows whenever the buttons change their meaning
    state: State
    board: Board
    agreement: Agreement
    teams: Teams = ()  # empty early in the set-up; three who play alone are three teams of one
    positions: tuple[int, ...] = ()  # in the order of `teams`, as is `tally`
    colours: tuple[int, ...] = (0, 1, 2, 3)  # of the pawns in that order, and then the spare ones
    next_teams: Teams = ()  # at the finish, where the next game has other players
    turn: Turn | None = None
    secret: Secret | None = None
    sand: Sand | None = None
    countdown: float | None = None  # seconds at `at` until memorising, showing or confirming ends by itself
    buttons: tuple[Button, ...] = ()
    subtitle: str = ""  # what the host is saying, or said last
    notices: tuple[str, ...] = ()  # what is wrong and how to mend it, in the game's language
    listening: bool = False  # microphone and recogniser both work
    played: tuple[Played, ...] = ()  # an undo takes the last one off, and its phrase is a secret again
    winners: Teams = ()
    awards: tuple[Award, ...] = ()
    tally: tuple[int, ...] = ()  # each team's wins against these others, once they have played more than one game
    question: str = ""  # that stands over the state, and waits for an answer
    progress: tuple[Progress, ...] = ()
    time_left: Sand | None = None  # of a game with a time limit
    last_lap: bool = False
    changeable: bool = False  # the players, the pawns and what was agreed can be changed now
    forms_asked: int = 0  # grows whenever the table asks for the form
    admitting: bool = False  # a newcomer would be dealt with at once
    answered: int = 0  # the ticket of the last newcomer, once they are in the party or turned away
    no_screen: bool = False  # the card is due, and no screen can show it
    leaving: bool = False  # the table has quit
    themes: tuple[tuple[str, str], ...] = ()  # that the cards have: each key with its name in the game's language
    record: str = ""  # at the finish of two who play together: how their result stands to their best
    own_cards: int = 0  # how many the table has written
    cards_asked: int = 0  # grows whenever the table asks to write some

    @property
    def party(self) -> Teams:
        """Who is at the table: the seats and the form go by this."""
        return self.next_teams or self.teams
