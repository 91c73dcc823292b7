"""What the table can tell the host, whether it is said, typed or tapped."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from voice_host.game.pieces import PlayerId, Strictness, TeamId


class Command(StrEnum):
    """A member's value is its key in the language files. The comments name the fields of `Intent` that it fills."""

    # A turn
    DECK = auto()  # value: 3 to 5
    PHRASE = auto()  # value: 1 to 6
    READY = auto()
    NEW_CARD = auto()
    SHOW_CARD = auto()
    NEXT_PLAYER = auto()
    STAND_IN = auto()  # players: who demonstrates in place of the one that was called

    # Rulings
    ACCEPT = auto()
    FOUL = auto()
    GIVE_UP = auto()
    REJECT = auto()
    PROTEST = auto()  # "no!" or "wait", to an outcome that is about to stand
    LET_STAND = auto()  # "that's right" or "never mind", to the same, whichever outcome it is
    CLAIM = auto()  # value: the team's place in the order of play, from 0
    UNCLEAR_CLAIM = auto()  # "me!", or a name that could mean two teams, a number or a command
    NOBODY = auto()
    UNDO = auto()

    # The evening
    YES = auto()
    NO = auto()
    PAUSE = auto()
    WAIT = auto()  # "hang on": a pause, in words that mean something else during a ruling
    RESUME = auto()
    PLAY_AGAIN = auto()
    QUIT = auto()

    # Questions
    SCORE = auto()
    LEADER = auto()
    WHOSE_TURN = auto()
    DISTANCE = auto()  # to the finish
    TIME = auto()
    REPEAT = auto()
    HELP = auto()
    RULES = auto()
    EXPLAIN = auto()  # topic
    HINT = auto()

    # The host's manner
    LOUDER = auto()
    QUIETER = auto()
    EXPLAIN_MORE = auto()
    TALK_LESS = auto()

    # The set-up
    PLAYERS = auto()  # value: how many
    NAMES = auto()  # names
    TEAMS = auto()  # value: how many
    EXACT = auto()
    NORMAL = auto()
    LOOSE = auto()
    SHORT = auto()
    LONG = auto()
    SAME_AS_LAST_TIME = auto()

    # Changes between turns
    JOIN = auto()  # names, and team if one was named
    LEAVE = auto()  # players
    MOVE_PLAYER = auto()  # players, team
    SWAP = auto()  # players: two
    RENAME = auto()  # players or team; names: the new one
    PLAYER = auto()  # players: the answer to a "who?"
    MOVE_PAWN = auto()  # team; value: fields, negative for back
    PLACE_PAWN = auto()  # team; value: the field
    HOURGLASS = auto()  # value: seconds
    PACE = auto()  # value: 1 for a shorter game, 0, or -1 for a longer one
    STRICTNESS = auto()  # strictness
    MINUTES = auto()  # value
    LAST_ROUND = auto()
    OPEN_FORM = auto()

    CALL = auto()  # "host", and no more
    NOT_UNDERSTOOD = auto()  # the host was addressed, and the rest is nothing that can be said now


class Topic(StrEnum):
    """A rule that can be asked about."""

    OPEN_ROUND = auto()
    BUMP = auto()
    FOUL = auto()
    DECKS = auto()
    DRAW = auto()
    DESCRIBE = auto()
    MIME = auto()
    STRICTNESS = auto()
    PACE = auto()
    JUDGES = auto()  # and their accept and reject
    DEMONSTRATOR = auto()
    WINNING = auto()
    UNDO = auto()


@dataclass(frozen=True)
class Intent:
    """A command with its values."""

    command: Command
    value: int | None = None  # what a button for it would carry
    team: TeamId | None = None
    players: tuple[PlayerId, ...] = ()
    names: tuple[str, ...] = field(default=(), repr=False)  # that are new, spelled as they were heard or typed
    strictness: Strictness | None = None
    topic: Topic | None = None
    addressed: bool = field(default=False, compare=False)  # it was said to "host"
