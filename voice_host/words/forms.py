"""The grammatical forms of a word."""

import re
import threading
from functools import cache, lru_cache
from typing import Any

from voice_host.words.language import Language

_MORFEUSZ_LOCK = threading.Lock()  # it is not thread-safe
_CONJUGATED = ("fin", "praet", "impt", "bedzie", "imps")


@lru_cache(maxsize=256)
def forms_of(language: Language, word: str, alone: bool = False) -> frozenset[str]:
    """The forms that can be listed for a lower-case word, the word among them.

    A word that is a phrase `alone` is taken for a noun where it can be one: "piła" is a saw, not "she drank".
    """
    morfeusz = _morfeusz(language)
    if morfeusz and (forms := _generated(morfeusz, word, alone)):
        return frozenset({word, *forms})
    bases = lemmas(language, word, printed=True)
    forms = {form for group in _irregular(language) if not bases.isdisjoint(group) for form in group}
    for pattern, ending in language.grammar("endings"):
        forms |= {re.sub(pattern, ending, base) for base in bases}
    return frozenset({*bases, *forms} - set(language.grammar("not_forms")) | {word})


@lru_cache(maxsize=2048)
def lemmas(language: Language, word: str, printed: bool = False) -> frozenset[str]:
    """The word and what it may be a form of. They catch the forms that `forms_of` cannot list."""
    if _morfeusz(language) or "lemmas" not in language.data.get("grammar", {}):
        return frozenset({word})
    if word in language.grammar("not_forms") or (printed and word in language.grammar("nouns_first")):
        return frozenset({word})
    word_only = re.sub(r"'s?$", "", word)
    found = {word, word_only, _lemma(language, word_only)}
    for pattern, replacement in language.grammar("probes"):
        probe = re.sub(pattern, replacement, word_only)
        if (lemma := _lemma(language, probe)) != probe:
            found.add(lemma)
    return frozenset(found)


def _lemma(language: Language, word: str) -> str:
    import simplemma

    # Its Polish dictionary takes 360 MB unless it is read as a stream.
    return simplemma.lemmatize(word, language.grammar("lemmas"), low_memory=True).casefold()


@cache
def _irregular(language: Language) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(group.split()) for group in language.grammar("irregular"))


@cache
def _morfeusz(language: Language) -> Any:
    if not language.grammar("morfeusz"):
        return None
    try:
        import morfeusz2
    except ImportError:  # there is no wheel for Linux on Arm
        return None
    return morfeusz2.Morfeusz(praet="composite")


def _generated(morfeusz: Any, word: str, alone: bool) -> set[str]:
    with _MORFEUSZ_LOCK:
        analyses = [
            (lemma, tag.split(":")[0])
            for _, _, (form, lemma, tag, *_) in morfeusz.analyse(word)
            if form == word and not tag.startswith(("ign", "brev", "dig", "romandig", "interp"))
        ]
        if alone and any(kind == "subst" for _, kind in analyses):
            analyses = [(lemma, kind) for lemma, kind in analyses if kind not in _CONJUGATED]
        return {
            form.casefold()
            for lemma in {lemma for lemma, _ in analyses}
            for form, _, tag, *_ in morfeusz.generate(lemma)
            if not tag.startswith(("brev", "aglt")) and not tag.endswith(":neg")
        }
