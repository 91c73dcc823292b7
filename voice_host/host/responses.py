"""What a command leads to. The parts of the conversation decide it, and only `Responder` acts on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voice_host.messages.intents import Command, Intent
from voice_host.words.commands import Option


@dataclass(frozen=True)
class Moved:
    """The game is in a new state, or the set-up at a new question. The lines come before its prompt."""

    lines: Sequence[str] = ()
    save: bool = False  # before anything is announced
    ruled: bool = False  # by a ruling, which may be contradicted for a moment


@dataclass(frozen=True)
class Continued:
    """The state is prompted again after a break, and its timers go on from where they were held."""

    lines: Sequence[str] = ()


@dataclass(frozen=True)
class Reprompt:
    """The state is prompted again with no break: what was said or tapped a moment ago still counts."""

    lines: Sequence[str] = ()
    afresh: bool = False  # the state's limit starts again


@dataclass(frozen=True)
class Reply:
    """Nothing changes."""

    lines: Sequence[str]
    waits: bool = False  # until what is being said is over


@dataclass(frozen=True)
class Question:
    """It stands over a state, and holds its timers. It lapses after `limit` seconds, or when the table moves on."""

    lines: Sequence[str]
    options: Sequence[Option]
    answer: "Handler"
    lapse: "Callable[[], Response | None]" = Continued
    limit: float | None = 15.0
    about: Command | None = None  # the faint command that it asks about; the round's buttons stay meanwhile


@dataclass(frozen=True)
class Leave:
    """The evening is over."""


Response = Moved | Continued | Reprompt | Reply | Question | Leave
Handler = Callable[[Intent], Response | None]
