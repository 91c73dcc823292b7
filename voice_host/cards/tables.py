"""Text to rows, through the csv module. Card files and `judge` both read their tables here."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from voice_host.cards.source import MAX_BYTES, Row, Spoiled, quote, tidy

SEPARATORS = "\t;,"
NO_SEPARATOR = "\x1f"  # no text has it, so each line is one cell

_BLANK = f" {SEPARATORS}"
_SEP_LINE = re.compile(r'\s*+"?sep=([^\n"])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
# A line of dashes, as under a title, or the fence around a block copied from a chat.
RULE = re.compile(r"[-=_*~—–:]{3,}|```\w*")

csv.field_size_limit(2 * MAX_BYTES)


def read_table(text: str, choose_separator: Callable[[list[str]], str]) -> Iterator[Row]:
    """The rows that hold something. `choose_separator` gets the filled lines, unless Excel's "sep=" line tells it."""
    if declared := _SEP_LINE.match(text):
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    lines = text.split("\n")
    holding = [line.rstrip() for line in lines if line.strip().strip(_BLANK)]
    separator = declared[1] if declared else choose_separator(holding)
    end = 0
    for start, line in enumerate(lines):
        if line.strip(_BLANK) and start >= end:
            cells, length = _record(lines[start : start + 100], separator)
            end = start + length
            if filled := {column: cell for column, cell in enumerate(cells) if cell}:
                yield Row(start + 1, filled, line)


def cells_of(line: str, separator: str) -> list[str]:
    return _record([line], separator)[0]


def _record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The cells that begin on the first line, and how many lines they take. A stray quote spoils only its own line."""
    rest = (_for_csv(line, re.escape(separator)) + "\n" for line in lines)
    reader = csv.reader(rest, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        if reader.line_num == 1 or not any(_holds_rows(cell, separator) for cell in cells):
            return [tidy(cell) for cell in cells], reader.line_num
    return [_unquoted(tidy(cell)) for cell in next(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE))], 1


def _for_csv(line: str, mark: str) -> str:
    """csv takes no padding around quotes, nor a cell such as `"Jaws" poster`, unless an invisible sign leads it."""
    if '"' not in line:
        return line
    line = re.sub(rf'(?<=")[^\S{mark}]++(?={mark}|$)|(?<![^{mark}])[^\S{mark}]++(?="[^"])', "", line)
    return re.sub(rf'(?<![^{mark}])(?="[^"{mark}]++"[^"{mark}])', "\u200b", line)


def _holds_rows(cell: str, separator: str) -> bool:
    """A cell may span lines, but lines that look like rows were caught between two stray quotes."""
    first, _, rest = cell.partition("\n")
    if separator == NO_SEPARATOR:
        return "\n" in rest and "\n " not in cell
    return bool(rest) and separator in (first if separator in ",;" else cell) and f"{separator} " not in cell


def _unquoted(cell: str) -> str:
    if cell.startswith('"') and cell.count('"') % 2 and "”" not in cell:
        return Spoiled.because(f"the quote before {quote(cell[1:])} is never closed", cell)
    return cell[1:-1].replace('""', '"').strip() if cell[:1] == cell[-1:] == '"' else cell
