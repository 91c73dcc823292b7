"""A noun and its diminutives, which count for each other: "pies" and "piesek", but not "stół" and "stołek"."""

from collections.abc import Iterator
from functools import cache, lru_cache

from voice_host.words.forms import foresee_words, genders, noun_forms, nouns_of
from voice_host.words.language import Language

_SHORTEST = 3  # letters of a noun that takes an ending by rule


@lru_cache(maxsize=256)
def kin(language: Language, word: str) -> tuple[str, ...]:
    """The other nouns for the same thing, larger or smaller, the likeliest first."""
    if not (language.grammar.diminutives or language.grammar.diminutive_endings):
        return ()
    if word in language.grammar.not_diminutives and not genders(language, word):  # "kopytka" are no hooves
        return ()
    found = dict.fromkeys(own := nouns_of(language, word))
    for smaller in (False, False, True, True):  # "koteczek" is two steps from "kot"
        found |= dict.fromkeys([other for noun in found for other in _next_in_size(language, noun, smaller)])
    return tuple(noun for noun in found if noun not in own)


@lru_cache(maxsize=256)
def kin_forms(language: Language, word: str) -> frozenset[str]:
    """All their forms, but for those that are nouns of their own: the "laska" of "lasek" is no form of "las"."""
    nouns = kin(language, word)
    forms = {form for noun in nouns for form in noun_forms(language, noun)}
    forms -= language.grammar.not_diminutives
    foresee_words(language, forms)
    return frozenset({*nouns, *(form for form in forms if not genders(language, form))})


@lru_cache(maxsize=512)
def _next_in_size(language: Language, noun: str, smaller: bool) -> tuple[str, ...]:
    listed = [little if smaller else large for large, little in _listed(language) if noun == (little, large)[smaller]]
    if listed and not smaller:
        return tuple(listed)
    others = list(_by_ending(language, noun, smaller))
    foresee_words(language, (noun, *others))
    return (*listed, *(other for other in others if genders(language, noun) & genders(language, other)))


def _by_ending(language: Language, noun: str, smaller: bool) -> Iterator[str]:
    for plain_ending, endings in language.grammar.diminutive_endings:
        for ending in endings.split():
            old, new = (plain_ending, ending) if smaller else (ending, plain_ending)
            other = noun.removesuffix(old) + new
            large, little = (noun, other) if smaller else (other, noun)
            if noun.endswith(old) and len(large) >= _SHORTEST and little not in _bound(language):
                yield other


@cache
def _bound(language: Language) -> frozenset[str]:
    """Those that no ending may tie to a noun."""
    return language.grammar.not_diminutives.union(little for _, little in _listed(language))


@cache
def _listed(language: Language) -> list[tuple[str, str]]:
    return [(large, little) for large, *rest in map(str.split, language.grammar.diminutives) for little in rest]
