"""Rows to phrases. A row that cannot be read as it was meant is never passed over in silence."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from voice_host.cards.read.hints import with_hints
from voice_host.cards.read.layout import Layout
from voice_host.cards.read.lists import NUMBERED, unmarked, with_modes
from voice_host.cards.read.vocabulary import Detail, Vocabulary, key
from voice_host.cards.source import (
    MAX_ALTERNATIVES,
    MAX_CHARACTERS,
    MAX_HINT,
    MAX_PHRASES,
    TOO_MANY,
    Entry,
    Note,
    Row,
    Source,
    Spoiled,
    quote,
)
from voice_host.game.pieces import Mode, Phrase

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_TIGHT_CELL = re.compile(r"[,;](?! )([^,;]+)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# That includes UTF-8 which some program read as a code page and saved again, as in "cafÃ©".
_GARBLED = re.compile(r"\ufffd|[a-z][±¶]|[±¶][a-z]|[ÃÄÅĂĹ][^ -~À-ÿ]|â€")

_Meaning = TypeVar("_Meaning")


class _RowError(Exception):
    pass


def read_entries(layout: Layout, source: Source, words: Vocabulary) -> tuple[list[Entry], list[Note]]:
    """The phrases, and what is wrong with each row that gives none."""
    found: list[tuple[Row, str, Mode | None]] = []
    entries, faults = [], []
    section = sheet = words.mode_named(source.sheet or "")
    for row in layout.body:
        if row.heading or (sheet and row is layout.body[0] and [*row.cells.values()] == [source.sheet]):
            section = words.mode_named(row.first) or sheet
            # "# Animals" is plainly a heading, but "Dear Sir:" might have been a phrase.
            loud = section is None and bool(re.match(r"\s*[\w\[]", row.written))
            source.note(f"{quote(row.first)} is read as a heading, not as a phrase", row.line, loud=loud)
        elif cause := _stray_cell(row, layout, words):
            faults.append(Note(source.at(row.line), cause))
        else:
            found += [(row, cell, layout.phrases[n] or section) for n, cell in row.cells.items() if n in layout.phrases]

    if len(found) > MAX_PHRASES * 1.1:  # the exact count comes later, without titles and bad lines
        raise source.error(TOO_MANY)
    is_list = layout.mode is None and layout.open is None and not layout.also
    texts = unmarked([cell for _, cell, _ in found], is_list)
    changed = [(row, cell) for (row, cell, _), text in zip(found, texts, strict=True) if cell != text]
    if len(changed) == 1 and len(found) > 2 and NUMBERED.match(changed[0][1]):
        source.note(f"the start of {quote(changed[0][1])} is read as a list number", changed[0][0].line, loud=True)

    moded = with_modes(texts, words) if layout.mode is None else [(text, None) for text in texts]
    hinted = [(text, "") for text, _ in moded]
    if Detail.HINT not in layout.details:
        hinted = with_hints([row for row, _, _ in found], [text for text, _ in moded], source, words)
    split = _split_phrases(layout)
    for (row, cell, mode), (_, own_mode), (text, hint) in zip(found, moded, hinted, strict=True):
        if isinstance(cell, Spoiled) and cell == "0":  # a formula that was filled down past the last phrase
            source.note(f"{cell.cause}. The row is left out", row.line, loud=True)
        elif text:
            try:
                if row.line in split:
                    raise _RowError(f"{quote(split[row.line])} may be one phrase or two cells; put it in quotes")
                text = _checked(cell if isinstance(cell, Spoiled) else text, "phrase", words)
                entries.append(
                    Entry(_phrase(text, hint, own_mode or mode, row, layout, source, words), source, row.line)
                )
            except _RowError as error:
                faults.append(Note(source.at(row.line), str(error)))
    return entries, faults


def _stray_cell(row: Row, layout: Layout, words: Vocabulary) -> str | None:
    if layout.last is not None and max(row.cells) > layout.last:
        beyond = next(cell for column, cell in row.cells.items() if column > layout.last)
        return f"{quote(beyond)} is in a column with no header; quote a phrase that holds the separator"
    if layout.phrases.keys().isdisjoint(row.cells):
        # A form that is not filled to its end has row numbers and unticked boxes.
        left = [cell for cell in row.cells.values() if words.flags.get(key(cell), True) and not cell.isdecimal()]
        return f"the row has {quote(left[0])} but no phrase" if left else None
    return None


def _split_phrases(layout: Layout) -> dict[int, str]:
    """Under "phrase,theme", the row "Hello, world" would lose a word. A mode or a yes would show the slip itself."""
    after = min(layout.phrases, default=0) + 1
    if len(layout.phrases) > 1 or after in (layout.mode, layout.open):
        return {}
    pairs = [(row, f"{row.cells.get(after - 1)}, {row.cells[after]}") for row in layout.body if after in row.cells]
    spaced = {row.line: text for row, text in pairs if f"{row.cells.get(after - 1)}, " in row.written}
    return spaced if 2 * len(spaced) <= len(pairs) else {}


def _phrase(
    text: str, hint: str, mode: Mode | None, row: Row, layout: Layout, source: Source, words: Vocabulary
) -> Phrase:
    if row.cells.get(-1 if layout.mode is None else layout.mode, "").strip("0-–—"):  # even "any" outweighs a heading
        mode = _meaning(row, layout.mode, words.modes, "the mode {} is unknown; use draw, describe or mime")
    is_open = _meaning(row, layout.open, words.flags, '{} in the column "open" is neither yes nor no')
    also = _alternatives(tuple(row.cells[column] for column in layout.also if column in row.cells), words)
    details = {detail: _detail(row.cells[column]) for detail, column in layout.details.items() if column in row.cells}
    if not details:
        return Phrase(text, mode, bool(is_open), also, hint=_detail(hint))
    theme, child = details.get(Detail.THEME, ""), details.get(Detail.CHILD, "")
    hint = details.get(Detail.HINT) or _detail(hint)
    if child and key(child) not in words.flags:
        source.note(
            f'{quote(child)} in the column "child" is neither yes nor no, and is read as no', row.line, loud=True
        )
    theme = words.themes.get(key(theme), theme)
    return Phrase(text, mode, bool(is_open), also, theme or None, words.flags.get(key(child), False), hint)


@lru_cache(maxsize=1)  # a whole list may share them
def _alternatives(cells: tuple[str, ...], words: Vocabulary) -> tuple[str, ...]:
    parts = [part.strip() for cell in cells for part in cell.split("|", MAX_ALTERNATIVES)]
    if len(parts) > MAX_ALTERNATIVES:
        raise _RowError(f"there are more alternatives than the limit of {MAX_ALTERNATIVES}")
    # A dash is how people write "none".
    return tuple(_checked(part, "alternative", words) for part in parts if part.strip("-–—") and part != "0")


def _detail(cell: str) -> str:
    if not cell or isinstance(cell, Spoiled) or not cell.strip("-–—"):
        return ""
    return _CONTROL.sub("", cell if len(cell) <= MAX_HINT else cell[: MAX_HINT - 1] + "…")


def _meaning(row: Row, column: int | None, known: Mapping[str, _Meaning], complaint: str) -> _Meaning | None:
    if column is None or column not in row.cells:
        return None
    cell = row.cells[column]
    if key(cell) not in known:
        raise _RowError(cell.cause if isinstance(cell, Spoiled) else complaint.format(quote(cell)))
    return known[key(cell)]


def _checked(text: str, what: str, words: Vocabulary) -> str:
    if isinstance(text, Spoiled):
        raise _RowError(text.cause)
    if len(text) > MAX_CHARACTERS:
        cause = f"has {len(text):,} characters, and the limit is {MAX_CHARACTERS}"
    elif _CONTROL.search(text):
        cause = "holds a control character"
    elif _GARBLED.search(text):
        cause = "is garbled by a wrong encoding; type it again, and save the file as UTF-8"
    elif not _LETTER_OR_DIGIT.search(text):
        cause = "has no letter or digit, so nobody can say it"
    elif any(words.modes.get(key(part)) for part in _TIGHT_CELL.findall(text)):
        cause = "holds a mode, so this row seems to use another separator"
    else:
        return text
    raise _RowError(f"the {what} {quote(text)} {cause}")
