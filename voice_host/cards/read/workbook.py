"""The rows of an .xlsx, .xls or .ods file, through calamine."""

import io
import re
import zipfile
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise, repeat
from operator import itemgetter

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum, load_workbook

from voice_host.cards.read.packing import Cell, pack
from voice_host.cards.source import MAX_BYTES, MAX_CHARACTERS, Row, Source, Spoiled, quote, tidy
from voice_host.system.errors import BadInput

_MAX_CELLS = 20_000_000  # between the first and the last filled one, since calamine gives the empty ones too
_FAR_ROWS, _FAR_COLUMNS = 1_000, 100
_AS_TEXT = "format the cell as text and type it again"

_Ranges = list[tuple[tuple[int, int], tuple[int, int]]]


def read_workbook(data: bytes, source: Source) -> list[tuple[Source, list[Row]]]:
    """The visible sheets that hold something."""
    try:
        data, cells = pack(_unzipped(data, source)) if data.startswith(b"PK") else (data, {})
        book, sheets = load_workbook(io.BytesIO(data)), []
        for sheet in book.sheets_metadata:
            place = replace(source, sheet=sheet.name, unit="row")
            if sheet.visible != SheetVisibleEnum.Visible:
                place.note("the sheet is hidden, and is left out")
            elif rows := _rows(*_with_merges(book, sheet.name), cells, place):
                sheets.append((place, _without_strays(rows, place)))
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException:  # a panic in calamine is no Exception
        cause = "this is no .xlsx, .xls or .ods workbook, or it is damaged or locked with a password"
        raise source.error(f"{cause}; save the phrases as .xlsx, .csv or .txt") from None
    return sheets


def _unzipped(data: bytes, source: Source) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile fails on a part that is larger than it declares, so a false size gains nothing.
        if sum(member.file_size for member in archive.infolist()) <= MAX_BYTES:
            parts = {member.filename: archive.read(member) for member in archive.infolist()}
            xml = b"".join(parts.values())
            # calamine copies a shared string into each cell that uses it.
            if max(map(len, re.findall(rb"t\b[^<>]*+>[^<]{999,}+", xml)), default=0) * xml.count(b't="s"') < 2**29:
                return parts
    raise source.error("unpacked, the file is larger than the limit of 5 MB")


def _with_merges(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, _Ranges]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in an .ods file
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _rows(sheet: CalamineSheet, merges: _Ranges, packed: dict[str, list[Cell]], source: Source) -> list[Row]:
    if sheet.end and sheet.height * sheet.width > _MAX_CELLS:
        raise source.error("a stray cell lies far from the others; delete it", sheet.end[0] + 1)
    cells: dict[int, dict[int, str]] = {}
    for cell, value in sorted(_values(sheet, packed), key=itemgetter(0)) if sheet.end else ():
        if text := _shown(value, cell):
            cells.setdefault(cell.row, {})[cell.column] = text
    across, filled = set(), [*cells]
    for (top, left), (bottom, right) in merges:
        if text := cells.get(top, {}).get(left, ""):
            across |= {top} if right > left and len(cells[top]) == 1 else set()
            for row in filled[bisect(filled, top) : bisect(filled, bottom)]:
                cells[row] = dict(sorted((cells[row] | {left: text}).items()))
    # A lone cell that is merged across columns is a heading, unless the whole list is laid out so.
    headings = across if 2 * len(across) <= len(cells) else set()
    return [Row(row + 1, own, heading=row in headings) for row, own in cells.items()]


def _values(sheet: CalamineSheet, packed: dict[str, list[Cell]]) -> Iterator[tuple[Cell, object]]:
    if packed:
        (name, *values), *_ = sheet.to_python()
        yield from zip(packed[str(name)], chain(values, repeat("")), strict=False)
        return
    for row, own in enumerate(sheet.iter_rows()):
        filled = enumerate(own, (sheet.start or (0, 0))[1]) if own.count("") < len(own) else ()
        yield from ((Cell(row, column), value) for column, value in filled if value != "")


def _without_strays(rows: list[Row], source: Source) -> list[Row]:
    """A slip of the hand leaves a cell far below or beside the list, in a column of its own."""
    sizes = Counter(column for row in rows for column in row.cells)
    left = {column: before for before, column in pairwise(sorted(sizes))}
    for above, row in pairwise([rows[0], *rows]):
        far_below = len(row.cells) == 1 and row.line - above.line >= _FAR_ROWS
        for column in [column for column in row.cells if sizes[column] == 1]:
            if far_below or column - left.get(column, column) >= _FAR_COLUMNS:
                text = (
                    f"the stray cell {quote(row.cells.pop(column))} in column {column + 1:,} lies far from the others"
                )
                source.note(f"{text}, and is left out", row.line, loud=True)
    return [row for row in rows if row.cells]


def _shown(value: object, cell: Cell) -> str:
    if isinstance(value, str):
        return tidy(value[: 50 * MAX_CHARACTERS]) if value or not cell.fault else Spoiled.because(cell.fault)
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float) or "?/" in cell.style:
        return Spoiled.because(f"the spreadsheet made a date, a time or a fraction of what was typed; {_AS_TEXT}")
    if value == 0:
        return Spoiled.because("a cell shows 0, as does a formula of an empty cell, or one never calculated", "0")
    if "%" in cell.style:
        return f"{value * 100:.12g}%"
    return f"{value:.15g}".zfill(0 if cell.style.strip("0") else len(cell.style))  # the format 000 shows 7 as "007"
