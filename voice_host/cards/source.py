"""What the stages of reading a file share: its limits, its text, its rows, and how a place in it is named."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from voice_host.game.pieces import Phrase
from voice_host.system.errors import BadInput

MAX_BYTES = 5 * 2**20
MAX_PHRASES = 50_000
MAX_CELLS = 12 * MAX_PHRASES  # of a table, or values in JSON
MAX_CHARACTERS = 100
MAX_ALTERNATIVES = 200
MAX_HINT = 200
MAX_COLUMNS = 200
TOO_MANY = f"there are more phrases than the limit of {MAX_PHRASES:,}"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1252")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# Zero-width spaces, soft hyphens and direction marks come along with pasted text.
# A joiner between two emoji is part of the picture, so it stays.
_INVISIBLE = re.compile(
    r"[\u00ad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|(?<=[\w\s])\u200d|^\u200d"
)


class Note(NamedTuple):
    """A choice that the reader made. A loud one may have cost phrases, so it is told even before a game."""

    place: str
    text: str
    loud: bool = False


@dataclass(frozen=True, slots=True)
class Source:
    """A text file, or one sheet of a workbook, with the notes on how the whole file was read."""

    path: Path
    sheet: str | None = None
    unit: str = "line"
    notes: list[Note] = field(default_factory=list, compare=False)

    def at(self, line: int | None = None) -> str:
        place = str(self.path) if self.sheet is None else f"{self.path}, sheet {quote(self.sheet)}"
        return place if line is None else f"{place}, {self.unit} {line}"

    def error(self, cause: str, line: int | None = None) -> BadInput:
        return BadInput(printable(f"{self.at(line)}: {cause}"))

    def note(self, text: str, line: int | None = None, *, loud: bool = False) -> None:
        self.notes.append(Note(self.at(line), text, loud))

    def note_once(self, text: str, *, loud: bool = True) -> None:
        """For a choice that is made again and again in one file."""
        if all(note.text != text for note in self.notes[-20:]):
            self.note(text, loud=loud)


class Row(NamedTuple):
    line: int
    cells: dict[int, str]  # only those that hold something, by column
    written: str = ""  # the line of a text file, before it was split
    heading: bool = False

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


class Spoiled(str):
    """A cell that does not hold what was meant. That is a fault only in a column that is used."""

    cause: str

    @staticmethod
    def because(cause: str, shown: str = "?") -> "Spoiled":
        cell = Spoiled(shown)
        cell.cause = cause
        return cell


class Entry(NamedTuple):
    phrase: Phrase
    source: Source
    line: int

    @property
    def place(self) -> str:
        return self.source.at(self.line)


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


def decode(data: bytes, source: Source) -> str:
    """The text, with a newline for every kind of line break, and U+FFFD for bytes that make no sense."""
    import chardet  # not at the top, since a game with the built-in decks starts without it

    # A stray byte must not outvote a file's UTF-8: such files have always opened, with a warning about that line.
    intact = (letters := data.decode(errors="ignore")).encode()
    sample = intact if len(intact) - len(letters) > len(data) - len(intact) else data
    # chardet knows Polish only in small letters. Old Windows programs end a file with Ctrl-Z.
    found = chardet.detect(sample.lower().rstrip(b"\x1a"), include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, "replace").removeprefix("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text)) > max(10, len(text) // 50):
        raise source.error("this is a binary file, not text")
    if encoding.startswith("Windows") and re.search("[\xa1-\u017f]", text):
        # Western text is never sure, since a few Polish words among English ones can pass for it.
        sure = found["language"] == "pl" and (found["confidence"] > 0.12 or len(data) > 999)
        source.note(f"the text is read as {encoding}; if its accents are wrong, save it as UTF-8", loud=not sure)
    return re.sub("\r\n|[\r\v\f\x85\u2028\u2029]", "\n", text)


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
