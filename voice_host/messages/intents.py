"""What the table can tell the host, whether it is said, typed or tapped."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import accumulate

from voice_host.game.pieces import PlayerId, Strictness, TeamId


class Command(StrEnum):
    """A member's value is its key in the language files. The comments name the fields of `Intent` that it fills."""

    # A turn
    DECK = auto()  # value: 3 to 5
    PHRASE = auto()  # value: 1 to 6
    READY = auto()
    NOT_READY = auto()  # "I can't see it"; value: 0 for a mere "not yet"
    NEW_CARD = auto()
    SHOW_CARD = auto()
    NEXT_PLAYER = auto()
    STAND_IN = auto()  # players: who demonstrates in place of the one that was called

    # Rulings
    ACCEPT = auto()
    FOUL = auto()
    NO_FOUL = auto()
    CONFESS = auto()  # the Demonstrator's "oh no, I said it"
    GIVE_UP = auto()
    REJECT = auto()
    PROTEST = auto()  # "no!" or "wait", to an outcome that is about to stand
    LET_STAND = auto()  # "that's right" or "never mind", to the same, whichever outcome it is
    CLAIM = auto()  # value: the team's place in the order of play, from 0; named
    UNCLEAR_CLAIM = auto()  # "me!", or a name that could mean two teams, a number or a command
    NOBODY = auto()
    UNDO = auto()
    CORRECTION = auto()  # the last command's new value, players, team or names; then: what is meant otherwise

    # The evening
    YES = auto()
    NO = auto()
    NEVER_MIND = auto()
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
    ROSTER = auto()  # team, if only one is asked about
    LAST_TURN = auto()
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
    NAMES = auto()  # names, of which an empty one is "me"
    TEAMS = auto()  # value: how many
    EXACT = auto()
    NORMAL = auto()
    LOOSE = auto()
    SHORT = auto()
    LONG = auto()
    SAME_AS_LAST_TIME = auto()
    START = auto()  # with no more questions

    # Changes between turns
    JOIN = auto()  # names; team if one was named, or players: whose place is taken
    LEAVE = auto()  # players
    MOVE_PLAYER = auto()  # players, team
    SWAP = auto()  # players: two
    SHUFFLE = auto()
    OWN_TEAMS = auto()  # names and sizes, or players: who play together
    SEPARATE = auto()  # players: two
    RENAME = auto()  # players or team; names: the new one
    PLAYER = auto()  # players: the answer to a "who?"; or their team; or nobody, for "both"
    MOVE_PAWN = auto()  # team; value: fields, negative for back
    PLACE_PAWN = auto()  # team; value: the field
    HOURGLASS = auto()  # value: seconds; relative
    PACE = auto()  # value: 1 for a shorter game, 0, or -1 for a longer one
    STRICTNESS = auto()  # strictness
    MINUTES = auto()  # value; relative
    LAST_ROUND = auto()
    OPEN_FORM = auto()

    # The way this table plays
    BOX = auto()  # value: 1 for the table's printed cards, 0 for the host's
    MODES = auto()  # picks: "only", "without" or "also", with a mode or "all"
    THEMES = auto()  # picks: the same, with a theme
    LIST_THEMES = auto()
    NEED = auto()  # players or names; picks: "has" or "lacks", with a need; value: an age
    RECORD = auto()  # of two who play together
    WRITE_CARDS = auto()
    KEEP_CARDS = auto()
    FORGET_CARDS = auto()
    RED = auto()  # value: 1 if the printed phrase is red, 0 if it is not after all
    NAME_MODE = auto()  # picks: "only", with the mode of the printed phrase

    CALL = auto()  # "host", and no more
    NOT_UNDERSTOOD = auto()  # meant for the host, and not clear; readings, or names: of somebody who is not playing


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
    PLAYERS = auto()  # how many can play
    LENGTH = auto()
    EQUIPMENT = auto()
    CLOCK = auto()  # the time of day
    # How to ask for a change, which also answers one that is asked for with a piece missing.
    TIMING = auto()
    MOVING = auto()
    JOINING = auto()
    HEARING = auto()  # "are you listening?"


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
    relative: bool = False  # the value is so much more, or less
    sizes: tuple[int, ...] = ()  # of the teams that the names make up, in their order
    titles: tuple[str, ...] = ()  # of those teams, if they were named
    then: tuple["Intent", ...] = ()  # said in the same breath
    readings: tuple["Intent", ...] = ()  # what may have been meant, the likeliest first
    named: tuple[PlayerId, ...] = field(default=(), compare=False)  # those by whose names a team was meant
    picks: tuple[tuple[str, str], ...] = ()  # what was named from a list, each after what is wanted with it
    addressed: bool = field(default=False, compare=False)  # it was said to "host"

    @property
    def sides(self) -> list[tuple[str, ...]]:
        ends = accumulate(self.sizes)
        return [self.names[end - size : end] for size, end in zip(self.sizes, ends, strict=True)]
