"""A card file of any kind to its phrases."""

import re
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from voice_host.cards.read.bilingual import own_section, own_sheets
from voice_host.cards.read.entries import read_entries
from voice_host.cards.read.formats import refuse_binary_format, refuse_text_format
from voice_host.cards.read.json_lists import read_json
from voice_host.cards.read.json_values import LOOKS_LIKE_JSON
from voice_host.cards.read.layout import find_header, header_separator, lay_out, separator_of
from voice_host.cards.read.lists import MARK
from voice_host.cards.read.vocabulary import Vocabulary, key, vocabulary
from voice_host.cards.source import (
    MAX_CELLS,
    MAX_PHRASES,
    TOO_MANY,
    Entry,
    Note,
    Row,
    Source,
    decode,
    printable,
    read_bytes,
)
from voice_host.cards.tables import read_table
from voice_host.game.pieces import Phrase
from voice_host.system.errors import BadInput, warn

_MOST_WARNINGS = 10
_MAX_ROWS = MAX_PHRASES + 5_000  # titles, headers and headings are rows too
_PHRASES_FOR_A_FAULT = 9  # with fewer, the file is short enough to mend, or was misunderstood as a whole
_FILLED_LINE = re.compile(r"\w.*")
_NEXT_CELL = re.compile(r"[,;\t](?= ?[^\s,;])")
_TAB_AFTER_MARK = re.compile(rf"^ *(?:\t *)*+({MARK})\t", re.MULTILINE)  # as a word processor writes a list


@dataclass
class CardFile:
    entries: list[Entry]
    notes: list[Note]


def read_cards(path: Path | str, language_code: str) -> tuple[Phrase, ...]:
    """Every phrase of the file, in its order, duplicates too. Warnings go to standard error."""
    file = read_file(Path(path), language_code)
    loud = [note for note in file.notes if note.loud]
    for note in loud[:_MOST_WARNINGS]:
        warn(printable(f"{note.place}: warning: {note.text}"))
    if len(loud) > _MOST_WARNINGS:
        warn(f"{path}: voice-host cards check lists {len(loud) - _MOST_WARNINGS:,} more warnings")
    return tuple(entry.phrase for entry in file.entries)


def read_file(path: Path, language_code: str) -> CardFile:
    source, words = Source(path), vocabulary(language_code)
    entries: list[Entry] = []
    faults: list[Note] = []
    for place, rows in _tables(source, words):
        if len(rows) > _MAX_ROWS or any(len(row.cells) + row.first.count(",") > _MAX_ROWS for row in rows):
            raise source.error(TOO_MANY)
        own, wrong = read_entries(
            lay_out(_unpacked(own_section(rows, place, words), words), place, words), place, words
        )
        entries, faults = entries + own, faults + wrong
        if len(entries) > MAX_PHRASES:
            raise source.error(TOO_MANY)
    if len(entries) < _PHRASES_FOR_A_FAULT * len(faults):
        raise BadInput(printable(f"{faults[0].place}: {faults[0].text}"))
    if not entries:
        causes = (f"the file holds no phrases: {note.text}" for note in source.notes if note.loud)
        raise source.error(next(causes, "the file is empty: it holds no phrases"))
    return CardFile(entries, [Note(place, f"{text}. It is left out", True) for place, text, _ in faults] + source.notes)


def _tables(source: Source, words: Vocabulary) -> list[tuple[Source, list[Row]]]:
    # The contents decide, since a file's ending is often wrong.
    data = read_bytes(source)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")):
        return _sheets(data, source, words)
    refuse_binary_format(data, source)
    text = decode(data, source)
    refuse_text_format(text, source, words)
    if LOOKS_LIKE_JSON.match(text):
        return [(replace(source, unit="item"), read_json(text, source, words))]
    if "\t" in text and not header_separator(text.lstrip().split("\n", 100)[:100], words):
        text = _TAB_AFTER_MARK.sub(r"\1 ", text)
    # Counted roughly and by a wide margin, so that a flood is refused before its separator is sought.
    if len(_FILLED_LINE.findall(text)) > 4 * _MAX_ROWS or len(_NEXT_CELL.findall(text)) > MAX_CELLS:
        raise source.error(f"{TOO_MANY}, or more than {MAX_CELLS:,} cells")
    rows = (row for row in read_table(text, lambda lines: separator_of(lines, words)) if row.first.strip(",; "))
    return [(source, list(islice(rows, _MAX_ROWS + 1)))]


def _sheets(data: bytes, source: Source, words: Vocabulary) -> list[tuple[Source, list[Row]]]:
    # Not at the top, since the built-in decks are on the start-up path and need no spreadsheet library.
    from voice_host.cards.read.workbook import read_workbook

    sheets = own_sheets(read_workbook(data, source), words)
    # Beside a proper table, a sheet of loose text is most likely instructions or scores.
    tables = [place for place, rows in sheets if _is_table(rows, place, words)]
    loose = [place for place, _ in sheets if place not in tables and not words.mode_named(place.sheet or "")]
    for place in loose if len(sheets) > 1 else ():
        fate = "is left out" if tables else "all of it is read as phrases"
        place.note(f'the sheet has no "phrase" header, and {fate}', loud=True)
    return [(place, rows) for place, rows in sheets if not tables or place not in loose]


def _is_table(rows: list[Row], source: Source, words: Vocabulary) -> bool:
    with_mode = (row for row in rows if len(row.cells) > 1 and any(words.modes.get(key(c)) for c in row.cells.values()))
    return find_header(rows, source, words) is not None or 2 * sum(1 for _ in with_mode) > len(rows)


def _unpacked(rows: list[Row], words: Vocabulary) -> list[Row]:
    """A spreadsheet that expects semicolons puts each whole line of a comma file into its first column."""
    separator = all(len(row.cells) == 1 for row in rows) and header_separator([row.first for row in rows[:30]], words)
    if not separator:
        return rows
    return [own._replace(line=row.line) for row in rows for own in read_table(row.first, lambda _: separator)]
