"""Who is who in a round, so that a voice counts only for what its owner may say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from voice_host.game.pieces import PlayerId


class VoiceRole(StrEnum):
    DEMONSTRATOR = "demonstrator"
    GUESSER = "guesser"  # in an open round, everybody but the Demonstrator
    JUDGE = "judge"


@dataclass(frozen=True)
class Roles:
    """Every player's role by id, whether or not they lend a phone. Empty between rounds."""

    of: Mapping[PlayerId, VoiceRole] = field(default_factory=dict)
    is_open: bool = False  # the Demonstrator is the judge
    is_silent: bool = False  # draw or mime: the Demonstrator may not talk

    def may_not_talk(self, player: PlayerId | None) -> bool:
        return self.is_silent and player is not None and self.of.get(player) is VoiceRole.DEMONSTRATOR

    def __hash__(self) -> int:
        return hash((frozenset(self.of.items()), self.is_open, self.is_silent))
