"""The rules for the size and the mix of the built-in decks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from voice_host.cards.check.wording import Fault, content_words, spelt_alike, spoken
from voice_host.cards.source import Entry, quote
from voice_host.game.pieces import DECKS, Mode
from voice_host.game.themes import Theme
from voice_host.words.language import Language

# The boxed game has 440 cards of 6 phrases.
LEAST_PHRASES = 2_640
LEAST_FOR_A_MODE = 280
LEAST_FOR_A_THEME = 100
LEAST_FOR_CHILDREN = 600
LEAST_FOR_CHILDREN_IN_A_MODE = 60  # of one deck
OPEN_SHARE = (0.10, 0.15)
LEAST_NAMES = 0.10
MOST_USES_OF_A_WORD = 20
MOST_SHARED_ENDINGS = 4


def total(entries: Sequence[Entry]) -> Iterator[str]:
    distinct = len({spelt_alike(entry.phrase.text) for entry in entries})
    if distinct < LEAST_PHRASES:
        yield f"there are {distinct:,} distinct phrases, and {LEAST_PHRASES:,} are needed"


def themes(entries: Sequence[Entry]) -> Iterator[str]:
    counts = Counter(entry.phrase.theme for entry in entries)
    for theme in Theme:
        if counts[theme] < LEAST_FOR_A_THEME:
            yield f"the theme {theme} has {counts[theme]} phrases, and {LEAST_FOR_A_THEME} are needed"


def for_children(entries: Sequence[Entry]) -> Iterator[str]:
    counts = Counter((entry.phrase.deck, entry.phrase.mode) for entry in entries if entry.phrase.child)
    if counts.total() < LEAST_FOR_CHILDREN:
        yield f"there are {counts.total()} phrases for children, and {LEAST_FOR_CHILDREN} are needed"
    for deck, mode in product(DECKS, Mode):
        if (count := counts[deck, mode]) < LEAST_FOR_CHILDREN_IN_A_MODE:
            yield f"deck {deck} has {count} children's phrases to {mode}, and {LEAST_FOR_CHILDREN_IN_A_MODE} are needed"


def shapes(deck: int, entries: Sequence[Entry]) -> Iterator[Fault]:
    for entry in entries:
        text = entry.phrase.text
        if len(text.split()) != deck - 2:
            yield entry, f"{quote(text)} has {len(text.split())} words, but deck {deck} takes {deck - 2}"
        if entry.phrase.mode is None:
            yield entry, f"{quote(text)} has no mode"
        if entry.phrase.theme not in tuple(Theme):
            yield entry, f"{quote(text)} has none of the themes {', '.join(Theme)}"


def mix(language: Language, deck: int, entries: Sequence[Entry]) -> Iterator[str]:
    phrases = [entry.phrase for entry in entries]
    counts = Counter(phrase.mode for phrase in phrases)
    for mode in Mode:
        if counts[mode] < LEAST_FOR_A_MODE:
            yield f"there are {counts[mode]} phrases to {mode}, and {LEAST_FOR_A_MODE} are needed"
    share = sum(phrase.open for phrase in phrases) / len(phrases)
    if not OPEN_SHARE[0] <= share <= OPEN_SHARE[1]:
        yield f"{share:.1%} of the phrases are open, and {OPEN_SHARE[0]:.0%} to {OPEN_SHARE[1]:.0%} should be"
    names = sum(phrase.text != phrase.text.lower() for phrase in phrases) / len(phrases)
    if deck > 3 and names < LEAST_NAMES:
        yield f"{names:.1%} of the phrases have a proper name, and at least {LEAST_NAMES:.0%} should"
    if deck == 5:
        linking = language.grammar.linking_words | language.grammar.sometimes_linking
        linked = sum(not linking.isdisjoint(spoken(language, phrase.text)) for phrase in phrases) / len(phrases)
        if linked <= 0.5:
            yield f"{linked:.1%} of the phrases have a preposition or a conjunction, and most should"


def templates(language: Language, entries: Sequence[Entry]) -> Iterator[str]:
    """A deck made by multiplying words has a few of them everywhere, or the same endings after several beginnings."""
    contents = [content for entry in entries if (content := content_words(language, entry.phrase.text))]
    for word, uses in Counter(word for content in contents for word in set(content)).most_common():
        if uses > MOST_USES_OF_A_WORD:
            yield f"{quote(word)} is in {uses} phrases, and the limit is {MOST_USES_OF_A_WORD}"
    beginnings: dict[str, set[str]] = defaultdict(set)
    for first, *rest in contents:
        if rest:
            beginnings[" ".join(rest)].add(first)
    shared: dict[tuple[str, str], list[str]] = defaultdict(list)
    for ending, firsts in beginnings.items():
        for pair in combinations(sorted(firsts), 2):
            shared[pair].append(ending)
    for (one, other), endings in shared.items():
        if len(endings) > MOST_SHARED_ENDINGS:
            yield f"{quote(one)} and {quote(other)} both go with {', '.join(endings)}, as if from a template"
