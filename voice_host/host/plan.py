"""What a host starts from: the flags, and what the store holds."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field

from voice_host.cards import built_in
from voice_host.game.decks import Decks, Wear, shuffle_decks
from voice_host.game.pieces import Agreement, Board, Team
from voice_host.storage.records import CardChoice, StoredGame
from voice_host.storage.settings import USUAL_VOLUME
from voice_host.words.language import Language


@dataclass(frozen=True)
class Plan:
    language: Language
    board: Board
    teams: tuple[Team, ...] = ()  # without them, there is a set-up
    agreement: Agreement = field(default_factory=Agreement)
    settled: frozenset[str] = frozenset()  # the agreement's fields that a flag has given
    cards: CardChoice = field(default_factory=CardChoice)
    resumed: StoredGame | None = None  # it takes the place of all the above
    offered: StoredGame | None = None  # the table is asked whether it should
    volume: int = USUAL_VOLUME
    spoken: bool = False  # typed lines stand for speech, as in a script


def decks_for(language: Language, cards: CardChoice, wear: Mapping[str, Wear]) -> Decks:
    phrases = cards.instead or built_in(language.code)
    return shuffle_decks(phrases, cards.added, wear, random.Random(cards.seed).shuffle)
