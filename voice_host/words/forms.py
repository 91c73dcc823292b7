"""The grammatical forms of a word, and its other spellings."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from voice_host.words.language import Language
from voice_host.words.native import NativeLibrary
from voice_host.words.tables.grammar import Rules

_dictionary = NativeLibrary("morfeusz")
_CONJUGATED = ("fin", "praet", "impt", "bedzie", "imps")
_NO_WORDS = ("ign", "brev", "dig", "romandig", "interp", "aglt")
# Morfeusz's tags, in the order in which a guesser is likely to use the forms.
_LIKELY_TAGS = [
    re.compile(pattern)
    for pattern in (
        r"(subst|ger:sg|num):.*nom|adj:.*nom.*pos|fin:sg:ter|inf",
        r"(subst|num):.*(acc|gen)",
        r"subst:sg|num|fin:sg|praet:sg.*ter",
        r"subst|adj:.*pos|ger:sg|fin",
        "",
    )
]


class _Analysis(NamedTuple):
    form: str
    lemma: str
    tag: str
    labels: str

    @property
    def in_use(self) -> bool:
        """It is no name, and not archaic."""
        return self.lemma[0].islower() and not self.tag.startswith(_NO_WORDS) and not re.search("daw|arch", self.labels)


def forms_of(language: Language, word: str, alone: bool = False) -> frozenset[str]:
    """The forms that can be listed for a lower-case word, the word among them.

    A word that is a phrase `alone` is taken for a noun where it can be one: "piła" is a saw, not "she drank".
    """
    return frozenset(ranked_forms(language, word, alone))


@lru_cache(maxsize=256)
def ranked_forms(language: Language, word: str, alone: bool = False) -> tuple[str, ...]:
    """`forms_of`, with the word itself first and then the likeliest."""
    wrong = language.grammar.not_forms
    if word in wrong:
        return (word, *(form for form in _with_endings(language.grammar.endings, word) if form.startswith(word)))
    bases = dictionary_forms(language, word, alone=True)
    family = [form for group in _families(language) if not bases.isdisjoint(group) for form in group]
    if _morfeusz(language):
        forms = [*_generated(language, word, alone, family), *family]
        if not is_word(language, word):  # a name, or an inside joke
            regular = list(_with_endings(language.grammar.endings, word))
            foresee_words(language, regular)
            forms += [form for form in regular if not is_word(language, form)]
    else:
        forms = [*sorted(bases), *family]
        forms += [form for base in sorted(bases) for form in _with_endings(language.grammar.endings, base)]
        forms += [
            form
            for base in (*sorted(bases), *family)
            for form in _with_endings(language.grammar.verb_endings, base)
            if base in lemmas(language, form)
        ]
    forms += [form for group in language.grammar.possessives if word in group.split() for form in group.split()]
    return tuple(dict.fromkeys([word, *(form for form in forms if form not in wrong)]))


@lru_cache(maxsize=256)
def dictionary_forms(language: Language, word: str, alone: bool = False) -> frozenset[str]:
    """A printed word, and the words that it may be a form of."""
    if _morfeusz(language):
        return frozenset({word, *(_bare(lemma).casefold() for lemma, _ in _analyses(language, word, alone))})
    return frozenset({word}) if word in language.grammar.nouns_first else lemmas(language, word)


@lru_cache(maxsize=2048)
def lemmas(language: Language, word: str) -> frozenset[str]:
    """A heard word, and what it may be a form of. They catch the forms that `forms_of` cannot list."""
    if _morfeusz(language):
        return dictionary_forms(language, word)
    if not language.grammar.lemmas or word in language.grammar.not_forms:
        return frozenset({word})
    word_only = re.sub(r"'s?$", "", word)
    found = {word, word_only, _lemma(language, word_only)}
    for pattern, replacement in language.grammar.probes:
        probe = re.sub(pattern, replacement, word_only)
        if (lemma := _lemma(language, probe)) != probe:
            found.add(lemma)
    return frozenset(found)


@lru_cache(maxsize=2048)
def is_word(language: Language, word: str) -> bool:
    """Whether Morfeusz has it as a word in use, and no name. Then its accents matter, and its forms are known."""
    return any(entry.form == word and entry.in_use for entry in _entries(language, "analyse", word))


def foresee_words(language: Language, words: Iterable[str]) -> None:
    """Makes the questions about these quick."""
    if language.grammar.morfeusz:
        _dictionary.foresee(("analyse", word) for word in words)


def is_known(language: Language, word: str) -> bool:
    """Whether the language's dictionary has the word, whichever dictionary that is."""
    if _morfeusz(language) or not language.grammar.lemmas:
        return is_word(language, word)
    import simplemma

    return simplemma.is_known(word, language.grammar.lemmas, low_memory=True)


@lru_cache(maxsize=2048)
def genders(language: Language, noun: str) -> frozenset[str]:
    """Those of the common nouns that have this dictionary form. It is empty for any other word."""
    return frozenset(tag.split(":")[3][0] for lemma, tag in _nouns(language, noun) if lemma == noun)


def nouns_of(language: Language, word: str) -> list[str]:
    """The nouns that a word may be a form of. One that is a noun as it stands is taken for no other."""
    if genders(language, word):
        return [word]
    return sorted({lemma for lemma, _ in _nouns(language, word)} if _morfeusz(language) else lemmas(language, word))


def noun_forms(language: Language, noun: str) -> list[str]:
    if not _morfeusz(language):
        return list(ranked_forms(language, noun, alone=True))
    return [entry.form for entry in _entries(language, "generate", noun) if entry.tag.startswith("subst")]


def _nouns(language: Language, word: str) -> list[tuple[str, str]]:
    found = (entry for entry in _entries(language, "analyse", word) if entry.form == word and entry.in_use)
    return [(_bare(entry.lemma), entry.tag) for entry in found if entry.tag.startswith("subst")]


def agreeing(language: Language, numeral: str, noun: str) -> str | None:
    """The numeral in the gender and number of a noun in the nominative: "druga" for "drugi" beside "wojna"."""
    nouns = [tag for _, _, tag, _ in _entries(language, "analyse", noun) if re.match("subst:.*nom", tag)]
    generated = _entries(language, "generate", numeral)
    forms = [(form, tag) for form, _, tag, _ in generated if re.match("(adj|num):.*nom", tag)]
    for _, number, _, gender, *_ in (tag.split(":") for tag in nouns):
        for form, tag in forms:
            if tag.split(":")[1] == number and gender in tag.split(":")[3].split("."):
                return form
    return None


@lru_cache(maxsize=4096)
def respelled(language: Language, word: str) -> str:
    """A key that is equal for a word's spellings: "moustache" and "mustache", "ketchup" and "keczup"."""
    word = word.replace("'", "")
    for pattern, replacement in _spellings(language):
        word = pattern.sub(replacement, word)
    return word


@cache
def _spellings(language: Language) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in language.grammar.spellings]


def _with_endings(rules: Rules, word: str) -> Iterator[str]:
    for pattern, endings in rules:
        if match := re.search(pattern, word):
            yield from (word[: match.start()] + match.expand(ending.strip("-")) for ending in endings.split())


def _lemma(language: Language, word: str) -> str:
    import simplemma

    # Its Polish dictionary takes 360 MB unless it is read as a stream.
    return simplemma.lemmatize(word, language.grammar.lemmas, low_memory=True).casefold()


@cache
def _families(language: Language) -> list[list[str]]:
    return [group.split() for group in (*language.grammar.irregular, *language.grammar.actions)]


def _morfeusz(language: Language) -> bool:
    return language.grammar.morfeusz and _dictionary.works()


def _entries(language: Language, task: str, word: str) -> Iterator[_Analysis]:
    """What Morfeusz gives if told to "analyse" a word, or to "generate" a lemma's forms."""
    return map(_Analysis._make, (language.grammar.morfeusz and _dictionary.ask((task, word))) or ())


def _bare(lemma: str) -> str:
    """Without the mark that tells homonyms apart, as in "król:Sm1"."""
    return lemma.partition(":")[0]


def _analyses(language: Language, word: str, alone: bool) -> list[tuple[str, str]]:
    """Each lemma that the word may have, with its part of speech."""
    found = [
        (lemma, tag.split(":")[0])
        for form, lemma, tag, _ in _entries(language, "analyse", word)
        if form == word and not tag.startswith(_NO_WORDS)
    ]
    if alone and any(kind == "subst" for _, kind in found):
        return [(lemma, kind) for lemma, kind in found if kind not in _CONJUGATED]
    return found


def _generated(language: Language, word: str, alone: bool, family: list[str]) -> list[str]:
    # A noun takes its homonyms' forms too: the kings are "królowie", and yet their feast is "Trzech Króli".
    own = [(_bare(lemma), kind) if kind == "subst" else (lemma, "") for lemma, kind in _analyses(language, word, alone)]
    if not alone:  # the word may be a name as well: "Tom i Jerry"
        name = word.capitalize()
        own += [(lemma, "") for lemma, _ in _analyses(language, name, True) if _bare(lemma) == name]
    tagged = [
        (form.casefold(), tag)
        for lemma, kind in dict.fromkeys([*own, *((lemma, "") for lemma in family)])
        for form, _, tag, _ in _entries(language, "generate", lemma)
        if tag.startswith(kind) and not tag.startswith(_NO_WORDS) and not tag.endswith(":neg")
    ]
    return [form for likely in _LIKELY_TAGS for form, tag in tagged if likely.match(tag)]
