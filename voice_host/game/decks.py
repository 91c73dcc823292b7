"""Dealing cards, so that no phrase comes twice until those that suit the table are used up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nsmallest
from itertools import zip_longest
from typing import NamedTuple

from voice_host.game.pieces import DECKS, Board, Colour, Mode, Phrase, PlayerId

THIN = 6  # phrases of one deck and mode: fewer than so many do not last a game
_LONGEST_WAIT = 4  # cards, after which one of the table's own comes from any deck


class Wear(NamedTuple):
    """When a phrase was last played, and last seen on a card, on a count that only grows. 0 is never."""

    played: int = 0
    seen: int = 0


_NEW = Wear()


class Dealt(NamedTuple):
    phrase: Phrase
    mode: Mode


@dataclass(frozen=True)
class OwnCard:
    """A phrase that was typed at the table. It is played once."""

    text: str = field(repr=False)
    author: PlayerId | None = None
    author_name: str = ""  # by which the author is known on another evening
    keep: bool = False
    since: int = 0  # on the count of `Wear`


@dataclass(frozen=True)
class Wish:
    """What a turn asks of its card."""

    modes: tuple[Mode, ...] = tuple(Mode)
    themes: tuple[str, ...] = ()
    child: bool = False
    knows: Callable[[OwnCard], bool] = lambda card: False  # whether somebody who will guess has written it


_ANY = Wish()


def key(phrase: Phrase | OwnCard) -> str:
    return phrase.text.casefold()


@dataclass(frozen=True)
class Decks:
    piles: Mapping[int, tuple[Phrase, ...]]  # shuffled; an empty deck has none
    wear: Mapping[str, Wear]  # by `key`, across evenings
    favoured: frozenset[str] = frozenset()  # from a file: being passed over does not send them to the bottom
    own: tuple[OwnCard, ...] = ()
    themes: tuple[str, ...] = ()  # that the piles have, with "" for none

    @property
    def offered(self) -> tuple[int, ...]:
        return tuple(self.piles) or DECKS

    @property
    def clock(self) -> int:
        return max((wear.seen for wear in self.wear.values()), default=0)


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
    themes = {phrase.theme or "" for phrase in phrases} | {phrase.theme for phrase in added if phrase.theme}
    return Decks(piles, wear, favoured, themes=tuple(sorted(themes)))


def top_phrase(decks: Decks, deck: int, mode: Mode, wish: Wish = _ANY) -> Dealt:
    return _own_card(decks, deck, mode, wish) or _next_in_line(decks, deck, mode, wish, 1)[0]


def top_card(decks: Decks, deck: int, wish: Wish = _ANY) -> tuple[Dealt, ...]:
    """Six phrases, one for each colour. A phrase repeats only where the mode has too few to choose from."""
    card: list[Dealt] = []
    for colour in Board(tuple(Colour)).limited_to(wish.modes).fields:
        in_line = _next_in_line(decks, deck, colour.mode, wish, len(Colour))
        card.append(min(in_line, key=lambda dealt: sum(each.phrase == dealt.phrase for each in card)))
    return tuple(card)


def worn(decks: Decks, phrases: Sequence[Phrase], *, played: bool) -> Decks:
    """Send phrases to the bottom. Those that were only seen still come before any that were played."""
    now = decks.clock + 1
    changed = {name: Wear(now if played else decks.wear.get(name, _NEW).played, now) for name in map(key, phrases)}
    return replace(decks, wear={**decks.wear, **changed})


def suiting(decks: Decks, deck: int, mode: Mode | None, wish: Wish) -> list[Phrase]:
    """With no mode, those of any. A phrase that was added from a file with no theme goes with every theme."""

    def has_theme(phrase: Phrase) -> bool:
        return (phrase.theme or "") in wish.themes or (not phrase.theme and key(phrase) in decks.favoured)

    pile = [phrase for phrase in decks.piles[deck] if mode is None or phrase.mode in (mode, None)]
    return [phrase for phrase in pile if (phrase.child or not wish.child) and (not wish.themes or has_theme(phrase))]


def is_thinned(decks: Decks, deck: int, mode: Mode, wish: Wish) -> bool:
    """Whether the wish leaves too few of the deck's phrases in this mode."""
    narrows = bool(wish.themes or wish.child)
    return narrows and len(suiting(decks, deck, mode, wish)) < min(THIN, len(suiting(decks, deck, mode, _ANY)))


def eased(decks: Decks, wish: Wish) -> Wish:
    """A child gets other themes sooner than the same few phrases over and over."""
    if not (wish.child and wish.themes):
        return wish
    found = [phrase for deck in decks.piles for phrase in suiting(decks, deck, None, wish)]
    enough = sum(phrase.mode in (*wish.modes, None) for phrase in found) >= 2 * THIN
    others = replace(wish, themes=())
    return wish if enough or not any(suiting(decks, deck, None, others) for deck in decks.piles) else others


def _pools(decks: Decks, deck: int, mode: Mode, wish: Wish) -> Iterator[list[Phrase]]:
    """Where there is none, the deck gives way first, then the mode, and last what no phrase at all can meet."""
    nearest = sorted(decks.piles, key=lambda other: abs(other - deck))
    for each in (eased(decks, wish), replace(wish, child=False), replace(wish, themes=()), _ANY):
        sources = nearest if is_thinned(decks, deck, mode, each) else [deck]
        yield [phrase for source in sources for phrase in suiting(decks, source, mode, each)]
        for sources in ([deck], nearest):
            pool = [phrase for source in sources for phrase in suiting(decks, source, None, each)]
            yield [phrase for phrase in pool if phrase.mode in (*wish.modes, None)]
        yield suiting(decks, deck, None, each) or pool


def _next_in_line(decks: Decks, deck: int, mode: Mode, wish: Wish, count: int) -> list[Dealt]:
    """A phrase of another mode keeps its own, if the turn can have that."""

    def place(phrase: Phrase) -> Wear:
        wear = decks.wear.get(key(phrase), _NEW)
        return Wear(wear.played) if key(phrase) in decks.favoured else wear

    first = nsmallest(count, next(filter(None, _pools(decks, deck, mode, wish))), key=place)
    fresh = [phrase for phrase in first if not place(phrase).played] or first
    return [Dealt(phrase, phrase.mode if phrase.mode and phrase.mode in wish.modes else mode) for phrase in fresh]


def _own_card(decks: Decks, deck: int, mode: Mode, wish: Wish) -> Dealt | None:
    """Never two in a row, so that the guessers cannot count on one."""
    if wish.child or not decks.own:
        return None
    clock, played = decks.clock, {card: decks.wear.get(key(card), _NEW).played for card in decks.own}
    if any(card.since < at == clock for card, at in played.items()):
        return None
    waiting = [card for card in sorted(decks.own, key=played.__getitem__) if played[card] <= card.since]
    for card in (card for card in waiting if not wish.knows(card)):
        if Phrase(card.text).deck == deck or clock - card.since >= _LONGEST_WAIT:
            return Dealt(Phrase(card.text), mode)
    return None
