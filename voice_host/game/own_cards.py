"""Which phrases the table may type in."""

import unicodedata
from collections.abc import Sequence
from enum import StrEnum, auto

from voice_host.game.decks import OwnCard

LONGEST_CARD, MOST_WORDS_ON_CARD, MOST_OWN_CARDS = 60, 8, 100


class CardProblem(StrEnum):
    EMPTY = auto()
    LONG = auto()
    TOO_MANY = auto()


def card_text(text: str) -> str:
    """On one line, and without what cannot be shown."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(letter for letter in spaced if letter.isprintable()).split())


def card_problem(text: str, written: int) -> CardProblem | None:
    """Why a phrase cannot join so many that are `written` already."""
    if len(text) > 4 * LONGEST_CARD or len(text := card_text(text)) > LONGEST_CARD:
        return CardProblem.LONG
    if len(text.split()) > MOST_WORDS_ON_CARD:
        return CardProblem.LONG
    if not any(letter.isalnum() for letter in text):
        return CardProblem.EMPTY
    return CardProblem.TOO_MANY if written >= MOST_OWN_CARDS else None


def with_card(cards: Sequence[OwnCard], card: OwnCard) -> tuple[OwnCard, ...]:
    """The same phrase from the same author takes the place of the earlier one."""
    same = (card.text.casefold(), card.author_name)
    return (*(each for each in cards if (each.text.casefold(), each.author_name) != same), card)
