"""A teacher's list: each phrase with a translation or an explanation after it, and titles between them."""

import re
from collections.abc import Sequence

from voice_host.cards.read.vocabulary import Vocabulary
from voice_host.cards.source import MAX_CHARACTERS, Row, Source, quote

# A bare hyphen joins words, as in "yo-yo". One with a space on either side divides them.
DASH = re.compile(r" ?(?:[-=]*>|[→=]) ?(?<=[ →=>])| [-–—|]+ ?|[-–—]+ |(?<=[^\W\d])[–—](?=[^\W\d])")
_COLON = re.compile(": ")
_LETTER = re.compile(r"[^\W\d_]")


def with_hints(rows: list[Row], texts: list[str], source: Source, words: Vocabulary) -> list[tuple[str, str]]:
    """Each text as a phrase and its hint. A title has neither."""
    pairs = _pairs(texts, DASH)
    # "ping - pong" among plain phrases is one of them, and so is "Mission: Impossible" anywhere.
    if not _is_glossary(pairs, max(min(2, len(texts)), len(texts) / 3)):
        if spaced := [n for n in pairs if " - " in texts[n] or " – " in texts[n]]:
            text = f'{quote(texts[spaced[0]])} is read as one phrase; to give it a hint, use a column "hint"'
            source.note(text, rows[spaced[0]].line, loud=True)
        pairs = _pairs(texts, _COLON)
        if not _is_glossary({n: p for n, p in pairs.items() if not p[1][0].isupper()}, max(3, 0.7 * len(texts))):
            return [(text, "") for text in texts]
    first = min(pairs)
    phrase, hint = pairs[first]
    if all(map(words.is_label, pairs[first])) and len(pairs) > 1:  # "English - Polish"
        source.note(f"{quote(texts[first])} is read as the header, not as a phrase", rows[first].line)
        pairs[first] = ("", "")
    else:
        text = f'{quote(phrase)} has the hint {quote(hint)}; to keep such lines whole, add the header "phrase;hint"'
        source.note(text, rows[first].line, loud=hint[0].isupper())  # it may be "Queen - We Will Rock You"
    for n in _titles(rows, pairs):
        source.note(f"{quote(texts[n])} has no hint, and is read as a title", rows[n].line, loud=True)
        pairs[n] = ("", "")
    return [pairs.get(n, (text, "")) for n, text in enumerate(texts)]


def _pairs(texts: list[str], divider: re.Pattern[str]) -> dict[int, tuple[str, str]]:
    found = ((n, text, divider.search(text, 1, 2 * MAX_CHARACTERS)) for n, text in enumerate(texts))
    pairs = {n: (text[: at.start()].strip(), text[at.end() :].strip()) for n, text, at in found if at}
    return {n: pair for n, pair in pairs.items() if all(map(_LETTER.search, pair)) and not _opens(pair[0])}


def _opens(text: str) -> bool:
    return text.count("(") > text.count(")")


def _is_glossary(pairs: dict[int, tuple[str, str]], least: float) -> bool:
    """In "Pets - cat" and "Pets - dog", the first half is no phrase."""
    return len(pairs) >= max(least, 1) and len({phrase for phrase, _ in pairs.values()}) > 0.6 * len(pairs)


def _titles(rows: list[Row], pairs: dict[int, tuple[str, str]]) -> list[int]:
    """The lines with no hint, if each stands at the top or opens a block. Otherwise they are phrases like the rest."""
    plain, top = [n for n in range(len(rows)) if n not in pairs], min(pairs)
    if 2 * len(plain) > len(pairs):
        return []
    opening = [n for n in plain if n < top or (rows[n].line > rows[n - 1].line + 1 and n + 1 in pairs)]
    return opening if opening == plain else [n for n in plain if n < top and rows[top].line > top + 1]


def are_explanations(cells: Sequence[str]) -> bool:
    sentences = sum(cell.endswith(".") for cell in cells)
    return sum(cell.count(" ") + 1 for cell in cells) > len(cells) * (4 if 2 * sentences > len(cells) else 7)


def are_names(cells: Sequence[str]) -> bool:
    """Short, and unlike a category or a code, made of words that do not repeat."""
    worded = {cell for cell in cells if cell.count(" ") < 6 and not re.search(r"[_/]|[^\W\d]\d|^[\W\d]*$", cell)}
    return len(worded) > 0.8 * len(cells) and not are_explanations(cells)
