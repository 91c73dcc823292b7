"""A card file of any kind to its phrases."""

import logging
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from voice_host.cards import delimited
from voice_host.cards.decoding import decode
from voice_host.cards.entries import read_entries
from voice_host.cards.layout import find_header, lay_out
from voice_host.cards.source import MAX_PHRASES, Entry, Note, Row, Source, Spoiled, printable, read_bytes, too_many
from voice_host.cards.vocabulary import Vocabulary, key, vocabulary
from voice_host.game.pieces import DECKS, Phrase

FOLDER = Path(__file__).parent

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls, .doc) or one locked with a password",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a compressed file",
}
_MARKUP = re.compile(r'\s*+(?:<(?:\?xml|!doctype|html|table)|\[\s*+[{"]|\{\s*+")', re.IGNORECASE)

log = logging.getLogger(__name__)


@dataclass
class CardFile:
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def read_cards(path: Path | str, language_code: str) -> tuple[Phrase, ...]:
    """Every phrase of the file, in its order, duplicates too."""
    file = read_file(Path(path), language_code)
    for note in [note for note in file.notes if note.loud][:10]:
        log.warning("%s", printable(f"{note.place}: {note.text}"))
    return tuple(entry.phrase for entry in file.entries)


@cache
def built_in(language_code: str) -> tuple[Phrase, ...]:
    return tuple(phrase for deck in DECKS for phrase in read_cards(deck_path(language_code, deck), language_code))


def deck_path(language_code: str, deck: int, folder: Path = FOLDER) -> Path:
    return folder / language_code / f"deck{deck}.tsv"


def read_file(path: Path, language_code: str) -> CardFile:
    source, words, file = Source(path), vocabulary(language_code), CardFile()
    for place, rows in _tables(source, words, file.notes):
        entries, notes = read_entries(lay_out(_unpacked(rows, place, words), place, words), place, words)
        file.entries += entries
        file.notes += notes
        if len(file.entries) > MAX_PHRASES:
            raise too_many(source)
    if not file.entries:
        raise source.error("the file is empty: it holds no phrases")
    return file


def _tables(source: Source, words: Vocabulary, notes: list[Note]) -> list[tuple[Source, list[Row]]]:
    # The contents decide, since a file's ending is often wrong.
    data = read_bytes(source)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _sheets(data, source, words, notes)
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise source.error(f"this is {name}; save the phrases as .xlsx, .csv or .txt")
    text, encoding = decode(data, source)
    if _MARKUP.match(text):
        raise source.error("this is JSON, XML or a web page; save the phrases as .xlsx, .csv or .txt")
    if re.match(r"(?:\s*+#[^\n]*+)*+\s*+fields *= *\[", text):
        raise source.error("this is a board, not a list of phrases; pass it with --board")
    if not encoding.startswith("UTF"):
        notes.append(Note(source.at(), f"the text is read as {encoding}"))
    return [(source, delimited.split(text, source, words))]


def _sheets(data: bytes, source: Source, words: Vocabulary, notes: list[Note]) -> list[tuple[Source, list[Row]]]:
    # Not at the top, since the built-in decks are on the start-up path and need no zip or XML.
    from voice_host.cards.workbook import read_workbook

    sheets, hidden = read_workbook(data, source)
    notes += hidden
    # Beside a proper table, a sheet of loose text is most likely instructions or scores.
    tables = {place: rows for place, rows in sheets if _is_table(rows, place, words)}
    for place, _ in sheets:
        if tables and place not in tables:
            notes.append(Note(place.at(), 'the sheet has no "phrase" header, and is left out', loud=True))
        elif not tables and len(sheets) > 1:
            notes.append(Note(place.at(), "the sheet has no header, and all of it is read as phrases", loud=True))
    return list(tables.items()) or sheets


def _is_table(rows: list[Row], source: Source, words: Vocabulary) -> bool:
    with_mode = (row for row in rows if len(row.cells) > 1 and any(words.modes.get(key(c)) for c in row.cells.values()))
    return find_header(rows, source, words) is not None or 2 * sum(1 for _ in with_mode) > len(rows)


def _unpacked(rows: list[Row], source: Source, words: Vocabulary) -> list[Row]:
    """A spreadsheet that expects semicolons puts each whole line of a comma file into its first column."""
    if any(len(row.cells) > 1 or isinstance(next(iter(row.cells.values())), Spoiled) for row in rows):
        return rows
    lines = [cell for row in rows for cell in row.cells.values()]
    if delimited.header_delimiter(lines[: delimited.HEAD], words) is None:
        return rows
    starts = [1, *(row.line for row in rows)]
    text = "".join("\n" * min(starts[i + 1] - starts[i], 100) + line for i, line in enumerate(lines))
    return delimited.split(text, source, words)
