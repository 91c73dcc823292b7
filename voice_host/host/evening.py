"""All that the host knows, as one frozen value, and the shape of what can be said to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from voice_host.game.decks import OwnCard
from voice_host.game.machine import Play
from voice_host.game.pieces import Agreement, Board, Outcome, Phrase, PlayerId, State, Teams
from voice_host.game.rules import Game
from voice_host.game.tally import Result
from voice_host.host.timers import Timer, Timers
from voice_host.host.troubles import Troubles
from voice_host.host.voice.remarks import Remark
from voice_host.host.voice.speech import Speech
from voice_host.messages.effects import Effect
from voice_host.messages.events import Joined
from voice_host.messages.intents import Command, Intent
from voice_host.storage.records import CardChoice, StoredGame
from voice_host.storage.settings import USUAL_VOLUME
from voice_host.words.commands import Option, option
from voice_host.words.language import Language
from voice_host.words.lines import Line, Lines
from voice_host.words.round_words import RoundWords

CARD_STATES = (State.CHOOSING_PHRASE, State.MEMORISING, State.SHOWING)
IN_ROUND = (State.PERFORMING, State.CONFIRMING)


@dataclass(frozen=True)
class Plan:
    """What an evening starts from: the flags, and what the store holds."""

    language: Language
    board: Board
    teams: Teams = ()  # without them, there is a set-up
    agreement: Agreement = field(default_factory=Agreement)
    settled: frozenset[str] = frozenset()  # the agreement's fields that a flag has given
    cards: CardChoice = field(default_factory=CardChoice)
    resumed: StoredGame | None = None  # it takes the place of all the above
    offered: StoredGame | None = None  # the table is asked whether it should
    volume: int = USUAL_VOLUME
    spoken: bool = False  # typed lines stand for speech, as in a script
    # The `Host` fills in these.
    seed: int = 0
    built_in: tuple[Phrase, ...] = field(default=(), repr=False)
    last: Game | None = None  # for "same as last time"
    own_cards: tuple[OwnCard, ...] = field(default=(), repr=False)  # that were kept on earlier evenings


Handler = Callable[["Evening", Intent], "Evening"]


@dataclass(frozen=True)
class Move:
    """Something that can be said now, and what it does."""

    option: Option
    handler: Handler


@dataclass(frozen=True)
class Stage:
    """What a state says, allows and waits for. `states.py` adds what can be said in all of them."""

    prompt: Callable[["Evening"], list[str]]
    moves: Callable[["Evening"], Iterable[Move]]
    limit: Callable[["Evening"], float | None] = lambda evening: None  # seconds from the end of the prompt
    run_out: Callable[["Evening"], "Evening"] = lambda evening: evening  # what happens then
    breaks: bool = True  # "pause" and "wait" stop the game
    changes: bool = True  # of players, pawns or time can be asked for


@dataclass(frozen=True)
class Question:
    """It stands over a state, and holds its timers. It lapses after `limit` seconds, or when the table moves on."""

    lines: Sequence[str]
    moves: Sequence[Move]
    lapse: Callable[["Evening"], "Evening"]
    limit: float | None = 15.0
    about: Command | None = None  # the faint command that it asks about; the round's buttons stay meanwhile


@dataclass(frozen=True)
class Order:
    """The last command that was obeyed, which "no, I meant…" corrects while the table has not moved on."""

    intent: Intent
    before: Play
    step: int
    at: float


@dataclass(frozen=True)
class Moment:
    """Since when the same words have meant the same."""

    step: int = 0  # grows whenever the same words or buttons would mean something else
    since: float = 0.0  # when the state was last reached
    performing_since: float = 0.0
    asked_at: float = 0.0
    doubted_until: float = 0.0  # when the faint call that was last asked about ended
    hearing: int = 0  # grows when the recogniser should forget what it has collected


@dataclass(frozen=True)
class Notes:
    """On the card in play. They go when it does."""

    words: RoundWords | None = field(default=None, repr=False)
    swapped: bool = False  # a card was, in this turn
    timed_out: bool = False
    taken_back: Outcome | None = None  # of the round that waits for a new ruling
    protested: bool = False  # the outcome that is about to stand
    number_asked: bool = False  # of the team that claims the round
    guessed_at: float | None = None  # when the guess that ended the round was begun
    slipped: bool = False  # the Demonstrator was heard to say a word of the phrase, and no judge has denied it
    talk: str | None = field(default=None, repr=False)  # what they were last heard to say and may not. It may be empty


class Place(Enum):
    PHONES = auto()
    WINDOW = auto()
    HEADPHONES = auto()
    NOWHERE = auto()


@dataclass(frozen=True)
class Viewing:
    """The screens that can show the card, and which of them has."""

    phones: frozenset[PlayerId] = frozenset()
    had_phones: frozenset[PlayerId] = frozenset()
    window: bool | None = None  # None while there is no card window to wait for
    browser_failed: bool = False  # so the terminal offers the card in the window's place
    headphones: bool = False
    number: int = 0  # by which a screen confirms the card
    place: Place | None = None  # for which this prompt's card is meant
    shown_on: frozenset[PlayerId | None] = frozenset()  # players' phones, and None for the card window
    covered: bool = False  # by a question of the host's
    looking_away: bool = False  # the guessers were told to, and have not been called back


class Manner(Enum):
    FULL = auto()
    USUAL = auto()  # in full for the evening's first laps, and then brief
    BRIEF = auto()
    NO_REMARKS = auto()


@dataclass(frozen=True)
class Cue:
    """The step will end with these lines, and then the state's prompt or the question that is open."""

    lines: tuple[str, ...] = ()
    afresh: bool = False  # the state's limit starts again


@dataclass(frozen=True)
class Evening:
    plan: Plan
    play: Play
    lines: Lines
    timers: Timers
    question: Question | None = None
    order: Order | None = None
    moment: Moment = Moment()
    notes: Notes = Notes()
    viewing: Viewing = Viewing()
    troubles: Troubles = field(default_factory=Troubles)
    # The party
    begun: bool = False  # a game has been stored since the start
    leaving: bool = False
    newcomers: tuple[Joined, ...] = ()  # from phones; they wait until the teams can change
    last_ticket: int = 0  # of those that have come
    forms_asked: int = 0
    cards_asked: int = 0
    choices_told: Game | None = field(default=None, repr=False)  # whose way of playing the table has last heard
    time_untold: bool = False  # the game's time has run out, and the table does not know
    drawings: Mapping[int, str] = field(default_factory=dict, repr=False)  # by the round's serial
    results: tuple[Result, ...] = ()  # of the other games, from the newest back
    # The voice
    speech: Speech = field(default_factory=Speech)
    manner: Manner = Manner.USUAL
    remarks: tuple[Remark, ...] = ()  # made in this game. One stays made when its ruling is taken back
    volume: int = USUAL_VOLUME
    foreseen: tuple[str, ...] = ()
    # Only within a step
    cue: Cue | None = None
    effects: tuple[Effect, ...] = ()

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def state(self) -> State:
        return self.play.state

    @property
    def now(self) -> float:
        return self.timers.now

    @property
    def language(self) -> Language:
        return self.plan.language

    @property
    def peeking(self) -> bool:
        return Timer.PEEK in self.timers

    @property
    def card_is_out(self) -> bool:
        return (self.state in CARD_STATES or self.peeking) and not (self.viewing.covered or self.game.agreement.box)

    def line(self, key: str, /, **values: object) -> Line:
        return self.lines.line(key, **values)

    def move(
        self, command: Command, handler: Handler, value: int | None = None, *, main: bool = False, offered: bool = True
    ) -> Move:
        """A `main` one is an answer that the host waits for. One that is not `offered` is in no list, and no button."""
        return Move(option(self.language, command, value, main=main, offered=offered), handler)
