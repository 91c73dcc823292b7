"""What the host is listening for, in words. The recogniser asks the sound for these."""

from dataclasses import dataclass, field

from voice_host.game.pieces import Phrase, Strictness


@dataclass(frozen=True)
class Expectation:
    """`commands` count as a whole utterance; `after_host` count only straight after the language's word for host.

    Each inner tuple holds the everyday ways to say one thing, the usual one first: ("four", "deck four", "four
    please"). `phrase` is set only while a guess can count. `serial` is new for each round and after "reject": hits
    collected under another serial are forgotten. `upcoming` is a phrase that is being memorised, so that its fixed
    work can be done before the sand starts.
    """

    commands: tuple[tuple[str, ...], ...] = ()
    after_host: tuple[tuple[str, ...], ...] = ()
    phrase: Phrase | None = field(default=None, repr=False)
    upcoming: Phrase | None = field(default=None, repr=False)
    strictness: Strictness = Strictness.NORMAL
    serial: int = 0
