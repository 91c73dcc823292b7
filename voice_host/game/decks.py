"""Dealing cards, so that no phrase comes twice until its deck and mode are used up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import zip_longest
from typing import NamedTuple

from voice_host.game.pieces import DECKS, Colour, Mode, Phrase


class Wear(NamedTuple):
    """When a phrase was last played, and last seen on a card, on a count that only grows. 0 is never."""

    played: int = 0
    seen: int = 0


_NEW = Wear()


def key(phrase: Phrase) -> str:
    return phrase.text.casefold()


@dataclass(frozen=True)
class Decks:
    """With no piles at all the table has cards of its own, which the host never sees."""

    piles: Mapping[int, tuple[Phrase, ...]]  # shuffled; an empty deck has none
    wear: Mapping[str, Wear]  # by `key`, across evenings
    favoured: frozenset[str] = frozenset()  # the players' own: being passed over does not send them to the bottom

    @property
    def offered(self) -> tuple[int, ...]:
        return tuple(self.piles) or DECKS


def shuffle_decks(
    phrases: Sequence[Phrase],
    added: Sequence[Phrase],
    wear: Mapping[str, Wear],
    shuffle: Callable[[list[Phrase]], None],
) -> Decks:
    """Every other phrase from the top is an `added` one, while they last."""
    favoured = frozenset(map(key, added))
    piles = {}
    for deck in DECKS:
        own = [phrase for phrase in added if phrase.deck == deck]
        others = [phrase for phrase in phrases if phrase.deck == deck and key(phrase) not in favoured]
        shuffle(own)
        shuffle(others)
        if own or others:
            piles[deck] = tuple(phrase for pair in zip_longest(own, others) for phrase in pair if phrase)
    return Decks(piles, wear, favoured)


def top_phrase(decks: Decks, deck: int, mode: Mode) -> Phrase:
    return _next_in_line(decks, deck, mode, 1)[0]


def top_card(decks: Decks, deck: int) -> tuple[Phrase, ...]:
    """Six phrases, one for each colour. A phrase repeats only where the mode has too few to choose from."""
    card: list[Phrase] = []
    for colour in Colour:
        in_line = _next_in_line(decks, deck, colour.mode, len(Colour))
        card.append(min(in_line, key=card.count))
    return tuple(card)


def worn(decks: Decks, phrases: Sequence[Phrase], *, played: bool) -> Decks:
    """Send phrases to the bottom. Those that were only seen still come before any that were played."""
    now = 1 + max((wear.seen for wear in decks.wear.values()), default=0)
    changed = {name: Wear(now if played else decks.wear.get(name, _NEW).played, now) for name in map(key, phrases)}
    return replace(decks, wear={**decks.wear, **changed})


def _next_in_line(decks: Decks, deck: int, mode: Mode, count: int) -> list[Phrase]:
    def place(phrase: Phrase) -> Wear:
        wear = decks.wear.get(key(phrase), _NEW)
        return Wear(wear.played) if key(phrase) in decks.favoured else wear

    pile = decks.piles[deck]
    first = nsmallest(count, [phrase for phrase in pile if phrase.mode in (mode, None)] or pile, key=place)
    return [phrase for phrase in first if not place(phrase).played] or first
