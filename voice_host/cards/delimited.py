"""Text to rows: decides whether a file is a table or a plain list, and splits it."""

import re
from collections.abc import Iterator
from itertools import islice

from voice_host.cards.lists import MARK
from voice_host.cards.source import MAX_ROWS, Row, Source, Spaced, quote, tidy, too_many, within_limit
from voice_host.cards.vocabulary import Column, Vocabulary, key

DELIMITERS = "\t;,"
# How far down a header may stand.
HEAD = 30

_SEP_LINE = re.compile(r'\s*+"?sep=([^\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
_CONTENT = re.compile(r"\S[^\n]*")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_WORD_LIST_TAB = re.compile(rf"^ *(?:\t *)*+({MARK})\t", re.MULTILINE)


def split(text: str, source: Source, words: Vocabulary) -> list[Row]:
    declared = _SEP_LINE.match(text)
    if declared:
        # Its line breaks stay, so that lines keep their numbers.
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    lines = [match[0] for match in islice(_CONTENT.finditer(text), 200)]
    delimiter = declared[1] if declared else header_delimiter(lines[:HEAD], words)
    if delimiter is None:
        # A word processor puts a tab after each bullet or number.
        text = _WORD_LIST_TAB.sub(r"\1 ", text) if "\t" in text else text
        delimiter = _bare_delimiter(text, source, words)
    return within_limit(_rows(text, delimiter, source) if delimiter else _lines(text, source), source)


def header_delimiter(lines: list[str], words: Vocabulary) -> str | None:
    for index, line in enumerate(lines):
        for delimiter in DELIMITERS + "|":
            cells = _rough_cells(line, delimiter)
            named = {words.column(cell) for cell in cells} - {None}
            # "word, sentence, story" is a phrase. With one known name, more must speak for a table.
            below = lines[index + 1 :]
            table_like = f"{delimiter} " not in line or 2 * sum(delimiter in other for other in below) > len(below)
            if len(cells) > 1 and (len(named) > 1 or (Column.PHRASE in named and table_like)):
                return delimiter
    return None


def _rough_cells(line: str, delimiter: str) -> list[str]:
    """Good enough to tell the layout by, and never fails."""
    line = _QUOTED.sub(lambda match: match[0].replace(delimiter, " "), line[:2000])
    return [cell.strip().strip('"') for cell in line.split(delimiter)]


def _bare_delimiter(text: str, source: Source, words: Vocabulary) -> str | None:
    lines = [match[0].rstrip() for match in islice(_CONTENT.finditer(text), 4 * MAX_ROWS)]
    if len(lines) == 4 * MAX_ROWS:
        raise too_many(source)
    # A table shows itself in its first lines. Only a list must be read to its end to be sure.
    return _likely_delimiter(lines[:200], words) or _likely_delimiter(lines, words)


def _likely_delimiter(lines: list[str], words: Vocabulary) -> str | None:
    """With no header, a comma may as well belong to a phrase: "Veni, vidi, vici"."""
    for delimiter in DELIMITERS:
        divided = [
            (line, cells) for line in lines if delimiter in line and (cells := _rough_cells(line, delimiter))[1:]
        ]
        if not divided:
            continue
        # Prose has a space after its comma, and "1,000" has digits around it.
        tight = re.compile(rf"(?<!\d){delimiter}(?! )|{delimiter}(?![ \d])")
        packed = sum(1 for line, _ in divided if tight.search(line))
        with_mode = [line for line, cells in divided if any(words.modes.get(key(cell)) for cell in cells)]
        with_flag = [line for line, cells in divided if words.flags.get(key(cells[-1]))]
        if (
            delimiter == "\t"
            or 2 * max(packed, len(with_mode), len(with_flag)) > len(lines)
            or any(tight.search(line) or line.count(delimiter) == 1 for line in with_mode)
            or any(tight.search(line) for line in with_flag)
            or (len(lines) == 1 and len(divided[0][1]) > 3)
        ):
            return delimiter
    return None


def _lines(text: str, source: Source) -> Iterator[Row]:
    number, counted = 1, 0
    for match in _CONTENT.finditer(text):
        number, counted = number + text.count("\n", counted, match.start()), match.start()
        line = tidy(match[0])
        if quoted := _QUOTED.fullmatch(line):
            line = quoted[1].replace('""', '"').strip()
        else:
            _refuse_open_quote(line, source, number)
        if line.strip(",; "):
            yield Row(number, {0: line})


def _rows(text: str, delimiter: str, source: Source) -> Iterator[Row]:
    # The csv module either refuses `"Jaws" poster` and padded quotes, or strips such quotes silently
    # and lets an unclosed one swallow the rest of the file.
    mark = re.escape(delimiter)
    pad = rf"[^\S\n{mark}]*+"
    cell = re.compile(rf"{pad}{_QUOTED.pattern}{pad}(?=[{mark}\n]|\Z)|([^{mark}\n]*)")
    content = re.compile(rf"[^\s{mark}]")
    position, number = 0, 1
    while found := content.search(text, position):
        start = max(position, text.rfind("\n", position, found.start()) + 1)
        number += text.count("\n", position, start)
        position = end if (end := text.find("\n", start)) >= 0 else len(text)
        if '"' not in text[start:position]:
            cells = text[start:position].split(delimiter)
        else:
            cells, position = [], start - 1
            while not cells or text.startswith(delimiter, position):
                match = cell.match(text, position + 1)
                assert match, "the second alternative matches anywhere"
                cells.append(_unquote(match, delimiter, source, number))
                position = match.end()
        if filled := {column: tidied for column, raw in enumerate(cells) if raw and (tidied := tidy(raw))}:
            if delimiter == ",":
                filled |= {column: Spaced(filled[column]) for column in filled if cells[column][0] == " "}
            yield Row(number, filled)
        number += text.count("\n", start, position)


def _unquote(match: re.Match[str], delimiter: str, source: Source, number: int) -> str:
    if match[1] is None:
        _refuse_open_quote(match[2].strip(), source, number)
        return match[2]
    first, _, rest = match[1].partition("\n")
    # A cell may span lines, but lines that all have the delimiter are rows caught between two stray quotes.
    if rest and re.search(rf"{re.escape(delimiter)}(?! )", first) and not match[1].count(f"{delimiter} "):
        raise source.error(f"the quote before {quote(first)} is not closed on its line", number)
    return match[1].replace('""', '"')


def _refuse_open_quote(text: str, source: Source, number: int) -> None:
    if text.startswith('"') and text.count('"') % 2 and "”" not in text:
        raise source.error(f"the quote before {quote(text[1:])} is never closed", number)
