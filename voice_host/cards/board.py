"""Board files: TOML with one list, the colours of the fields between the start and the finish."""

import re
import tomllib
from functools import cache
from pathlib import Path

from voice_host.cards.read.vocabulary import key
from voice_host.cards.source import Source, decode, quote, read_bytes
from voice_host.game.pieces import Board, Colour
from voice_host.system import shipped
from voice_host.words.language import available, load_language

MAX_FIELDS = 500

_EXAMPLE = 'fields = ["yellow", "blue", "orange"]'
# Word processors curl the quotes, and pasted text brings odd spaces.
_PLAIN = str.maketrans("“”„‘’\u00a0\u202f", '"""\'\'  ', "\u200b\ufeff")


@cache
def standard_board() -> Board:
    table = tomllib.loads((shipped.CARDS / "board.toml").read_text(encoding="utf-8"))
    return Board(tuple(map(Colour, table["fields"])))


def read_board(path: Path | str) -> Board:
    source = Source(Path(path))
    text = decode(read_bytes(source), source).translate(_PLAIN)
    names = _fields(text, source)
    colours = {key(name): colour for colour in Colour for name in _names(colour)}
    for position, name in enumerate(names, 1):
        if not isinstance(name, str) or key(name) not in colours:
            cause = f"field {position} is {quote(str(name))}, but the colours are {', '.join(Colour)}"
            raise source.error(cause, _line_of(name, text))
    return Board(tuple(colours[key(str(name))] for name in names))


def _fields(text: str, source: Source) -> list[object]:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        cause, line = (found[1], int(found[2])) if found else (str(error), text.rstrip().count("\n") + 1)
        raise source.error(f"this is not valid TOML ({cause}); write {_EXAMPLE}", line) from None
    lists = [value for name, value in table.items() if key(name) == "fields"]
    if len(lists) != 1 or not isinstance(lists[0], list):
        raise source.error(f"a board needs one list of fields, such as {_EXAMPLE}", _line_of_fields(text))
    if not 1 <= len(lists[0]) <= MAX_FIELDS:
        cause = f"a board has 1 to {MAX_FIELDS} fields, and this one has {len(lists[0]):,}"
        raise source.error(cause, _line_of_fields(text))
    return lists[0]


def _names(colour: Colour) -> list[str]:
    tables = (load_language(code).cards.colours for code in available())
    return [colour.value, *(name for table in tables for name in table.get(colour, ()))]


def _line_of(name: object, text: str) -> int | None:
    """tomllib keeps no positions, so the value is looked for in the text."""
    spellings = (f'"{name}"', f"'{name}'") if isinstance(name, str) else (str(name).lower(),)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.lstrip().startswith("#") and any(spelling in line for spelling in spellings):
            return number
    return _line_of_fields(text)


def _line_of_fields(text: str) -> int | None:
    found = re.search(r"^[ \t]*+fields", text, re.IGNORECASE | re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else None
