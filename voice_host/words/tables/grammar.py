"""grammar.toml, diminutives.toml and famous.toml. docs/languages.md explains the keys."""

from dataclasses import dataclass
from functools import cached_property

from voice_host.words.tables.loading import NO_WORDS, Words

Rules = tuple[tuple[str, str], ...]  # each a pattern, and what takes its place


@dataclass(frozen=True)
class GrammarTable:
    morfeusz: bool = False
    lemmas: str = ""
    articles: Words = NO_WORDS
    linking_words: Words = NO_WORDS
    sometimes_linking: Words = NO_WORDS
    possessives: tuple[str, ...] = ()
    sense_turning: tuple[str, ...] = ()
    placeholders: Words = NO_WORDS
    commonest: Words = NO_WORDS
    not_forms: Words = NO_WORDS
    nouns_first: Words = NO_WORDS
    short_forms: tuple[tuple[str, ...], ...] = ()
    number_styles: tuple[str, ...] = ()
    ordinal_styles: tuple[str, ...] = ()
    ordinals: tuple[tuple[int, str], ...] = ()
    after_a_name: tuple[str, ...] = ()
    numerals_lead: bool = False
    spellings: Rules = ()
    endings: Rules = ()
    verb_endings: Rules = ()
    probes: Rules = ()
    actions: tuple[str, ...] = ()
    irregular: tuple[str, ...] = ()
    diminutives: tuple[str, ...] = ()
    diminutive_endings: tuple[tuple[str, str], ...] = ()
    not_diminutives: Words = NO_WORDS
    famous: tuple[str, ...] = ()
    same_sounds: Rules = ()
    same_spellings: Rules = ()

    @cached_property
    def possessive_words(self) -> frozenset[str]:
        return frozenset(" ".join(self.possessives).split())

    @cached_property
    def turning_words(self) -> frozenset[str]:
        return frozenset(" ".join(self.sense_turning).split())

    @cached_property
    def small_words(self) -> frozenset[str]:
        return self.articles | self.linking_words | self.sometimes_linking

    @cached_property
    def heard_all_evening(self) -> frozenset[str]:
        return self.commonest | self.small_words | self.possessive_words
