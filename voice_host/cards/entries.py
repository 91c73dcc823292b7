"""Rows to phrases. A row that cannot be read as it was meant stops the reading; none is passed over in silence."""

import re

from voice_host.cards.decoding import is_double_encoded
from voice_host.cards.layout import Layout
from voice_host.cards.lists import heading, is_numbered, unmarked
from voice_host.cards.source import MAX_CHARACTERS, Entry, Note, Row, Source, Spaced, Spoiled, quote
from voice_host.cards.vocabulary import Vocabulary, key
from voice_host.game.pieces import Mode, Phrase

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_TIGHT_CELL = re.compile(r"[,;](?! )([^,;]+)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def read_entries(layout: Layout, source: Source, words: Vocabulary) -> tuple[list[Entry], list[Note]]:
    _refuse_split_phrases(layout, source)
    notes = list(layout.notes)
    is_list = layout.mode is None and layout.open is None and not layout.also
    found: list[tuple[Row, str, Mode | None]] = []
    section: Mode | None = None
    for row in layout.body:
        if row is not layout.body[-1] and (title := heading(row)) is not None:
            section = words.modes.get(key(title))
            # "# Animals" is plainly a heading, but "Dear Sir:" might have been a phrase.
            loud = section is None and not next(iter(row.cells.values())).startswith("#")
            notes.append(Note(source.at(row.line), f"{quote(title)} is read as a heading, not as a phrase", loud))
            continue
        _refuse_stray_cells(row, layout, source, words)
        for column, cell in row.cells.items():
            if column in layout.phrases:
                found.append((row, _text(cell, row, source), layout.phrases[column] or section))

    texts = unmarked([text for _, text, _ in found], is_list)
    numbered = [(row, text) for (row, text, _), bare in zip(found, texts, strict=True) if text != bare]
    if len(numbered) == 1 and len(found) > 2 and is_numbered(numbered[0][1]):
        row, text = numbered[0]
        notes.append(Note(source.at(row.line), f"the start of {quote(text)} is read as a list number", loud=True))

    entries = []
    for (row, _, mode), text in zip(found, texts, strict=True):
        if any(words.modes.get(key(part)) for part in _TIGHT_CELL.findall(text[:MAX_CHARACTERS])):
            raise source.error(f"{quote(text)} holds a mode, so this row seems to use another separator", row.line)
        if text:
            phrase = Phrase(
                _checked(text, "phrase", row, source),
                _mode(row, layout, source, words) or mode,
                _open(row, layout, source, words),
                _also(row, layout, source),
            )
            entries.append(Entry(phrase, source, row.line))
        elif len(row.cells) > 1:
            raise source.error("the row has no phrase", row.line)
    return entries, notes


def _refuse_split_phrases(layout: Layout, source: Source) -> None:
    """Under "phrase,theme", the row "Hello, world" would lose a word. A mode or a yes would show the slip itself."""
    for column in layout.phrases:
        if layout.header is None or column + 1 in (layout.mode, layout.open):
            continue
        rows = [row for row in (layout.header, *layout.body) if column in row.cells and column + 1 in row.cells]
        spaced = [row for row in rows if isinstance(row.cells[column + 1], Spaced)]
        if spaced and spaced[0] is not layout.header and (len(spaced) == 1 or 2 * len(spaced) < len(rows)):
            text = f"{spaced[0].cells[column]}, {spaced[0].cells[column + 1]}"
            cause = f"{quote(text)} may be one phrase or two cells; put it in quotes, or remove the space"
            raise source.error(cause, spaced[0].line)


def _refuse_stray_cells(row: Row, layout: Layout, source: Source, words: Vocabulary) -> None:
    if layout.header and not row.cells.keys() <= layout.header.cells.keys():
        # An unnamed column before the last named one is an index, and in a sheet a cell cannot spill over.
        last = max(layout.header.cells)
        if source.sheet is None and (beyond := [cell for column, cell in row.cells.items() if column > last]):
            cause = f"{quote(beyond[0])} is in a column with no header; quote a phrase that holds the separator"
            raise source.error(cause, row.line)
    if layout.phrases.keys().isdisjoint(row.cells):
        # A form that is not filled to its end has row numbers and unticked boxes.
        left = [cell for cell in row.cells.values() if words.flags.get(key(cell), True) and not cell.isdecimal()]
        if left:
            raise source.error(f"the row has {quote(left[0])} but no phrase", row.line)


def _text(cell: str, row: Row, source: Source) -> str:
    if isinstance(cell, Spoiled):
        raise source.error(cell, row.line)
    return cell


def _checked(text: str, what: str, row: Row, source: Source) -> str:
    if len(text) > MAX_CHARACTERS:
        cause = f"has {len(text):,} characters, and the limit is {MAX_CHARACTERS}"
    elif _CONTROL.search(text):
        cause = "holds a control character"
    elif not _LETTER_OR_DIGIT.search(text):
        cause = "has no letter or digit, so nobody can say it"
    elif not text.isascii() and ("\ufffd" in text or is_double_encoded(text)):
        cause = "was garbled by a program that opened it in the wrong encoding; type it again"
    else:
        return text
    raise source.error(f"the {what} {quote(text)} {cause}", row.line)


def _mode(row: Row, layout: Layout, source: Source, words: Vocabulary) -> Mode | None:
    if layout.mode is None or layout.mode not in row.cells:
        return None
    cell = _text(row.cells[layout.mode], row, source)
    if key(cell) not in words.modes:
        raise source.error(f"the mode {quote(cell)} is unknown; use draw, describe or mime, or nothing", row.line)
    return words.modes[key(cell)]


def _open(row: Row, layout: Layout, source: Source, words: Vocabulary) -> bool:
    if layout.open is None or layout.open not in row.cells:
        return False
    cell = _text(row.cells[layout.open], row, source)
    if key(cell) not in words.flags:
        raise source.error(f'{quote(cell)} in the column "open" is neither yes nor no', row.line)
    return words.flags[key(cell)]


def _also(row: Row, layout: Layout, source: Source) -> tuple[str, ...]:
    cells = [_text(row.cells[column], row, source) for column in layout.also if column in row.cells]
    parts = (part.strip() for cell in cells for part in cell.split("|"))
    # A dash is how people write "none".
    return tuple(_checked(part, "alternative", row, source) for part in parts if part.strip("-–—"))
