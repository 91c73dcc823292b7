"""Turns text into words, so that case, accents, punctuation and digits do not matter."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

from unicode_rbnf import RbnfEngine

from voice_host.words.language import Language

# Unicode decomposition leaves these letters as they are.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "'": None})
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("\u00ad\u200b\ufeff"))
_TOKEN = re.compile(r"(?P<digits>\d+)(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:'[^\W\d_]+)*|&")
_ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(("", "X", "XX"))
    for unit, units in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
    if len(tens + units) > 1
}
_LONGEST_NUMBER = 9


@dataclass(frozen=True, slots=True)
class Word:
    spelled: str  # lower case, with accents and apostrophes
    numeral: bool = False  # it was written in digits, so it has no grammatical form of its own

    @property
    def plain(self) -> str:
        return plain(self.spelled)


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """The word without case, accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", word.casefold().translate(_STROKED))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def words(text: str) -> tuple[str, ...]:
    """The words of a text in lower case. Digits stay digits."""
    return tuple(match[0].casefold() for match in _TOKEN.finditer(_tidy(text)))


def readings(language: Language, text: str) -> tuple[tuple[Word, ...], ...]:
    """The ways to read a text aloud. There is more than one only where it holds a number."""
    tokens = list(_TOKEN.finditer(_tidy(text)))
    found = [_read(language, tokens, style) for style in (*language.grammar("number_styles"), None)]
    return tuple(dict.fromkeys(found))


def spell_number(language: Language, number: int, style: str) -> str:
    """`style` names a CLDR rule set, such as "spellout-cardinal-feminine", or a list in the language's grammar."""
    if listed := language.grammar(style):
        return str(listed[number - 1] if 0 < number <= len(listed) else number)
    return _number_engine(language.code).format_number(number, ruleset_names=[style]).text


@cache
def _number_engine(code: str) -> RbnfEngine:
    return RbnfEngine.for_language(code)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_APOSTROPHES))


def _read(language: Language, tokens: list[re.Match[str]], style: str | None) -> tuple[Word, ...]:
    short_forms = dict(language.grammar("short_forms"))
    result: list[Word] = []
    for token in tokens:
        digits = token["digits"] or str(_ROMAN.get(token[0], ""))
        if style and 0 < len(digits) <= _LONGEST_NUMBER:
            result += [Word(word, numeral=True) for word in words(spell_number(language, int(digits), style))]
        else:
            spelled: str = token["digits"] or token[0].casefold()
            result.append(Word(short_forms.get(spelled, spelled)))
    return tuple(result)
