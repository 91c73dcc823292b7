"""Cuts an utterance into words, and keeps what its punctuation and capitals say."""

import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from voice_host.words.language import Language
from voice_host.words.normalising import plain

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("\u00ad\u200b\ufeff"))
_WORD = re.compile(r"(?P<digits>\d{1,9}(?:[.,]5\b)?)(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:'[^\W\d_]+)*|&")
_BREAK = re.compile(r"[,.;:!?()–—\n]|\s-|-\s")


@dataclass(frozen=True, slots=True)
class Token:
    written: str
    key: str  # what the templates compare: no case, accents or contractions
    before: str = " "  # the spaces and punctuation on either side of it
    after: str = " "
    number: float | None = None  # if it was written in digits

    @property
    def starts_clause(self) -> bool:
        return bool(_BREAK.search(self.before))

    @property
    def ends_clause(self) -> bool:
        return bool(_BREAK.search(self.after))


def tokens(language: Language, text: str) -> tuple[Token, ...]:
    text = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))
    found = list(_WORD.finditer(text))
    edges = [0, *(edge for word in found for edge in word.span()), len(text)]
    result: list[Token] = []
    for place, word in enumerate(found):
        before, after = (text[edges[gap] : edges[gap + 1]] for gap in (2 * place, 2 * place + 2))
        if digits := word["digits"]:
            key = plain(number_word(language, digits))
            result.append(Token(word[0], key, before, after, float(digits.replace(",", "."))))
        else:
            first, *others = keys(language, word[0])
            written = word[0].rsplit("'", 1)[0] if others else word[0]
            parts = [Token(written, first, before), *(Token("", key) for key in others)]
            result += [*parts[:-1], replace(parts[-1], after=after)]
    return _as_clauses([replace(result[0], before="."), *result[1:]] if result else ())


def _as_clauses(said: Sequence[Token]) -> tuple[Token, ...]:
    """The words as an utterance of their own, whose first starts a clause and whose last ends one."""
    if not said:
        return ()
    said = (replace(said[0], before=said[0].before + ","), *said[1:])
    return (*said[:-1], replace(said[-1], after=said[-1].after + "."))


def shortened(said: Sequence[Token], most: int, keep_start: bool) -> tuple[Token, ...]:
    """So many words at most, from the start or the end, and in whole clauses where one is short enough."""
    if len(said) <= most:
        return _as_clauses(said)
    if keep_start:
        return _as_clauses(said[: next((end for end in range(most, 0, -1) if said[end - 1].ends_clause), most)])
    return _as_clauses(said[-next((count for count in range(most, 0, -1) if said[-count].starts_clause), most) :])


def clause_end(said: Sequence[Token], place: int) -> int:
    return next(end for end, token in enumerate(said[place:], place + 1) if token.ends_clause)


def without(said: Sequence[Token], places: Container[int]) -> tuple[Token, ...]:
    """A word that is left out passes its punctuation on to the next."""
    kept, carried = [], ""
    for place, token in enumerate(said):
        carried += token.before
        if place not in places:
            kept.append(replace(token, before=carried))
            carried = ""
    return tuple(kept)


@lru_cache(maxsize=8192)
def keys(language: Language, word: str) -> tuple[str, ...]:
    """A word's key, or a contraction's keys."""
    spelled = word.casefold()
    spelled = language.talk.short_forms.get(spelled, spelled)
    for ending, full in language.talk.short_endings.items():
        if spelled.endswith(ending) and spelled != ending:
            spelled = f"{spelled.removesuffix(ending)} {full}"
    return tuple(plain(part) for part in spelled.split())


def number_word(language: Language, number: int | str, kind: str = "cardinal") -> str:
    """The first form in one of the language's lists, or the digits where it has none."""
    forms = language.talk.lists[kind].get(str(number), str(number))
    return forms.split("|")[0]
