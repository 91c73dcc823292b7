"""What the host is listening for."""

from dataclasses import dataclass, field

from voice_host.game.pieces import Phrase, Strictness
from voice_host.messages.roles import Roles
from voice_host.words.commands import Context


@dataclass(frozen=True)
class Expectation:
    """`phrase` is set only while a guess can count.

    `serial` is new for each round and after "reject": what was half heard under another is forgotten. `upcoming` is a
    phrase that is being memorised, so that its fixed work can be done before the sand starts.
    """

    context: Context = field(default_factory=lambda: Context(()))
    phrase: Phrase | None = field(default=None, repr=False)
    upcoming: Phrase | None = field(default=None, repr=False)
    strictness: Strictness = Strictness.NORMAL
    serial: int = 0
    roles: Roles = field(default_factory=Roles)
