"""Turns text into words, so that case, punctuation, digits and abbreviations do not matter."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import chain, islice, product

from unicode_rbnf import RbnfEngine

from voice_host.words.language import Language

# Unicode decomposition leaves these letters as they are.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "'": None})
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("\u00ad\u200b\ufeff"))
_TOKEN = re.compile(r"(?P<digits>\d+)(?:(?:st|nd|rd|th)\b)?|[^\W\d_]+(?:'[^\W\d_]+)*|&")
_ROMAN = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(("", "X", "XX", "XXX", "XL", "L", "LX"))
    for unit, units in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
    if tens + units not in ("", "L")
}
_START = re.compile(r"[^\s,.?!]")
# A full stop after a lone letter is no pause: "U.F.O.", "J. K. Rowling".
_PAUSE = re.compile(r"(?:[,;:!?()\[\]–—/]|\.\.|(?<!\b\w)\.|\s-|-\s|--)\W*")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"(\w+) $"), re.compile(r" (\w+)")
_LONGEST_NUMBER = 9
_MOST_MIXED = 8  # readings, beside those that read every number in the same style


@dataclass(frozen=True, slots=True)
class Word:
    spelled: str  # lower case, with accents and apostrophes
    numeral: bool = False  # it was written in digits, so it has no grammatical form of its own
    parted: bool = False  # punctuation or a pause comes before it


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """The word without case, accents or apostrophes."""
    decomposed = unicodedata.normalize("NFKD", word.casefold().translate(_STROKED))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def words(text: str) -> tuple[str, ...]:
    """The words of a text in lower case. Digits stay digits."""
    return tuple(match[0].casefold() for match in _TOKEN.finditer(_tidy(text)))


def readings(language: Language, text: str) -> tuple[tuple[Word, ...], ...]:
    """The ways to read a text aloud, the likeliest first, and last the text as it is written."""
    tidy = _tidy(text)
    pauses = _pauses(tidy)
    written = tuple(
        Word(match["digits"] or match[0].casefold(), parted=match.start() in pauses) for match in _TOKEN.finditer(tidy)
    )
    return tuple(dict.fromkeys((*spoken_readings(language, text), written)))


@lru_cache(maxsize=256)
def spoken_readings(language: Language, text: str) -> tuple[tuple[Word, ...], ...]:
    """Those with every numeral and abbreviation spelled out. A text without any has one."""
    parts = list(_parts(language, _tidy(text)))
    in_step = ([part[min(n, len(part) - 1)] for part in parts] for n in range(max(map(len, parts), default=1)))
    mixed = islice(product(*parts), _MOST_MIXED)
    return tuple(dict.fromkeys(tuple(chain(*choice)) for choice in chain(in_step, mixed)))


def spell_number(language: Language, number: int, style: str) -> str:
    """`style` names a CLDR rule set, such as "spellout-cardinal-feminine", or the grammar's own "ordinals"."""
    listed = dict(language.grammar.ordinals)
    if style != "ordinals":
        return _number_engine(language.code).format_number(number, ruleset_names=[style]).text
    if number in listed:
        return listed[number]
    # Only the tens and the units take the listed form: "tysiąc dziewięćset osiemdziesiąty czwarty".
    last = number % (100 if number > 100 else 10)
    head = listed.get(number - last) if number < 100 else None
    head = head or spell_number(language, number - last, "spellout-numbering")
    return f"{head} {spell_number(language, last, style)}" if last else head


@cache
def _number_engine(code: str) -> RbnfEngine:
    return RbnfEngine.for_language(code)


def _tidy(text: str) -> str:
    lines = unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).strip().splitlines()
    return " ".join(", ".join(lines).split())


def _pauses(text: str) -> set[int]:
    """Where the words start that follow one."""
    return {pause.end() for pause in _PAUSE.finditer(text)}


@cache
def _short_forms(language: Language) -> list[tuple[re.Pattern[str], list[str]]]:
    ends_a_word = r"(?:(?<!\w)|(?!'?\w))"
    return [(re.compile(f"(?:{short}){ends_a_word}", re.I), full) for short, *full in language.grammar.short_forms]


def _parts(language: Language, text: str) -> Iterator[list[tuple[Word, ...]]]:
    """For each word, number or abbreviation in turn, the ways to read it."""
    end, pauses = 0, _pauses(text)
    while start := _START.search(text, end):
        for pattern, full in _short_forms(language):
            if short := pattern.match(text, start.start()):
                end, ways = short.end(), [way for each in full for way in _in_full(language, short.expand(each))]
                break
        else:
            token = _TOKEN.match(text, start.start())
            end, ways = (token.end(), _token(language, token)) if token else (start.end(), [])
        if ways:
            yield [(replace(way[0], parted=True), *way[1:]) for way in ways] if start.start() in pauses else ways


def _in_full(language: Language, text: str) -> list[tuple[Word, ...]]:
    parts = [_token(language, token) for token in _TOKEN.finditer(text)]
    several_numbers = sum(len(part) > 1 for part in parts) > 1  # such as the halves of a year, which have one reading
    return [tuple(chain(*choice)) for choice in islice(product(*parts), 1 if several_numbers else None)]


def _token(language: Language, token: re.Match[str]) -> list[tuple[Word, ...]]:
    written = (Word(token["digits"] or token[0].casefold()),)
    if token["digits"]:
        return _digits(language, token) or [written]
    if token[0].upper() not in _ROMAN:
        return [written]
    before = _WORD_BEFORE.search(token.string[max(0, token.start() - 40) : token.start()])
    after = _WORD_AFTER.match(token.string, token.end())
    if len(token[0]) == 1 and not _is_numeral(language, token, before[1] if before else "", after[1] if after else ""):
        return [written]
    number = _ROMAN[token[0].upper()]
    ordinals = [spell_number(language, number, style) for style in language.grammar.ordinal_styles[:1]]
    titles = [frame.format(ordinal) for frame in language.grammar.after_a_name for ordinal in ordinals if before]
    cardinals = [spell_number(language, number, style) for style in language.grammar.number_styles[:1]]
    found = _numerals([*titles, *ordinals, *cardinals])
    if token[0].upper() != "I" and (len(token[0]) == 1 or not token[0].isupper() or "L" in token[0]):
        found.insert(1, written)  # "Malcolm X", "Xi Jinping", "size XL"
    return found or [written]


def _is_numeral(language: Language, letter: re.Match[str], before: str, after: str) -> bool:
    """Whether a lone I, V or X is one. It is in "Henry V" and "I wojna", and is not in "a kiss I think" or "X-ray"."""
    common = language.grammar.heard_all_evening
    named = bool(before) and before.casefold() not in common
    if not after:
        return named and not letter.string.startswith("-", letter.end())
    if not letter[0].isupper():
        return named and letter[0] not in common
    if named and before[0].isupper():
        return after.casefold() not in common or letter.start() > len(before) + 1
    return language.grammar.numerals_lead and after.casefold() not in common


def _digits(language: Language, token: re.Match[str]) -> list[tuple[Word, ...]]:
    digits = token["digits"]
    if len(digits) > _LONGEST_NUMBER:
        return []
    number, cardinal, ordinal = int(digits), language.grammar.number_styles, language.grammar.ordinal_styles
    styles = [*ordinal, *cardinal] if token[0] != digits else [*cardinal, *ordinal]
    said = [spell_number(language, number, style) for style in styles]
    if cardinal and len(digits) > 2 and number % 10:
        one_by_one = " ".join(spell_number(language, int(digit), cardinal[0]) for digit in digits)
        said.insert(0 if digits.startswith("0") else len(said), one_by_one)
    return _numerals(said)


def _numerals(texts: list[str]) -> list[tuple[Word, ...]]:
    return [tuple(Word(word, numeral=True) for word in words(text)) for text in dict.fromkeys(texts)]
