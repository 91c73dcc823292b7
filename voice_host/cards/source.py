"""What the stages of reading a file share: its limits, its rows, and how a place in it is named."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from voice_host.errors import BadInput
from voice_host.game.pieces import Phrase

MAX_BYTES = 5 * 2**20
MAX_PHRASES = 50_000
MAX_CHARACTERS = 100
MAX_COLUMNS = 200
# Titles, headers and headings are rows too. The exact count is taken once they are known.
MAX_ROWS = MAX_PHRASES + 5_000

# Zero-width spaces, soft hyphens and direction marks come along with pasted text.
# A joiner between two emoji is part of the picture, so it stays.
_INVISIBLE = re.compile(
    r"[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<=[\w\s])\u200d|^\u200d"
)


@dataclass(frozen=True, slots=True)
class Source:
    """A text file, or one sheet of a workbook."""

    path: Path
    sheet: str | None = None

    def at(self, line: int | None = None) -> str:
        place = str(self.path) if self.sheet is None else f"{self.path}, sheet {quote(self.sheet)}"
        return place if line is None else f"{place}, {'line' if self.sheet is None else 'row'} {line}"

    def error(self, cause: str, line: int | None = None) -> BadInput:
        return BadInput(printable(f"{self.at(line)}: {cause}"))


class Row(NamedTuple):
    """Only the cells that hold something, by column, so that a stray cell far to the right costs nothing."""

    line: int
    cells: dict[int, str]


class Spoiled(str):
    """Stands for a spreadsheet cell whose text is lost. It says why, and is an error only in a column that is used."""


class Spaced(str):
    """A cell that followed a comma and a space, as the rest of a sentence would."""


class Entry(NamedTuple):
    phrase: Phrase
    source: Source
    line: int

    @property
    def place(self) -> str:
        return self.source.at(self.line)


class Note(NamedTuple):
    """A choice that the reader made. A loud one may have cost phrases, so it is told even before a game."""

    place: str
    text: str
    loud: bool = False


def read_bytes(source: Source) -> bytes:
    if source.path.is_dir():
        raise source.error("this is a folder, not a file")
    try:
        with source.path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise source.error("there is no such file") from None
    except OSError as error:
        raise source.error(f"the file cannot be read ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise source.error("the file is larger than the limit of 5 MB")
    return data


def too_many(source: Source) -> BadInput:
    return source.error(f"there are more phrases than the limit of {MAX_PHRASES:,}")


def within_limit(rows: Iterable[Row], source: Source) -> list[Row]:
    taken = list(islice(rows, MAX_ROWS + 1))
    if len(taken) > MAX_ROWS:
        raise too_many(source)
    for row in taken:
        if len(row.cells) > MAX_COLUMNS:
            raise source.error(f"the row has over {MAX_COLUMNS} cells; put one phrase on each line", row.line)
    return taken


def tidy(text: str) -> str:
    """The text as it looks: single spaces, composed accents and nothing invisible."""
    if text.isascii():
        return " ".join(text.split())
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Composing a long run of accents takes quadratic time, and such a text is too long for a phrase anyway.
    return unicodedata.normalize("NFC", text) if len(text) <= 10 * MAX_CHARACTERS else text


def printable(text: str) -> str:
    """Spells out control characters, which would break a line or steer the terminal."""
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


def quote(text: str) -> str:
    return f'"{printable(text if len(text) <= 60 else text[:57] + "...")}"'
