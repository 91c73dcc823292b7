"""Words that turn the sense round: what "without" or "nie" says that there is none of."""

from collections.abc import Sequence

from voice_host.words.language import Language
from voice_host.words.normalising import Word

_MOST_AFTER_PREPOSITION = 3  # words: "without any hot milk"


def turned(language: Language, words: Sequence[Word]) -> dict[int, range]:
    """The places of the words that each such word turns, by its own place. A pause ends its reach."""
    grammar, found = language.grammar, {}
    for place, word in enumerate(words):
        if word.spelled in grammar.turning_words:
            left, stop, begun = _MOST_AFTER_PREPOSITION if is_preposition(language, word) else 1, place + 1, False
            while left and stop < len(words) and not words[stop].parted:
                is_small = words[stop].spelled in grammar.small_words or words[stop].spelled in grammar.possessive_words
                if words[stop].spelled in grammar.turning_words or (is_small and begun):
                    break
                left, stop, begun = left - (not is_small), stop + 1, not is_small
            found[place] = range(place + 1, stop)
    return found


def is_preposition(language: Language, word: Word) -> bool:
    return word.spelled in language.grammar.small_words


def same_sense(language: Language, word: str) -> list[str]:
    """The others that may stand for it: "no" for "without"."""
    groups = map(str.split, language.grammar.sense_turning)
    return [other for group in groups if word in group for other in group if other != word]
