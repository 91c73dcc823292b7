"""The rows of an .xlsx, .xls or .ods file, through calamine."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from python_calamine import CalamineSheet, SheetVisibleEnum, load_workbook

from voice_host.cards.source import MAX_BYTES, MAX_CHARACTERS, Row, Source, Spoiled, tidy
from voice_host.system.errors import BadInput

_MAX_CELLS = 20_000_000  # between the first and the last filled one, since calamine gives the empty ones too
_AS_TEXT = "format the cell as text and type it again"
_NO_RESULT = "a formula has no saved result; open the file in a spreadsheet and save it again"
# calamine gives neither formulas, errors nor number formats. Where a file has them, openpyxl is asked as well.
_BEYOND_VALUES = re.compile(rb'<(\w+:)?f[ >]|\bt="e"|numFmtId="(9|10|12|13)"|formatCode="(0+"|[^"]*[%?])')


def read_workbook(data: bytes, source: Source) -> list[tuple[Source, list[Row]]]:
    """The visible sheets that hold something."""
    try:
        xml = _unpacked(data, source) if data.startswith(b"PK") else b""
        book, sheets = load_workbook(io.BytesIO(data)), []
        details = _details(data) if _BEYOND_VALUES.search(xml) else {}
        for sheet in book.sheets_metadata:
            place = replace(source, sheet=sheet.name, unit="row")
            if sheet.visible != SheetVisibleEnum.Visible:
                place.note("the sheet is hidden, and is left out")
            elif rows := _rows(book.get_sheet_by_name(sheet.name), details.get(sheet.name, {}), place):
                sheets.append((place, rows))
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException:  # a panic in calamine is no Exception
        cause = "this is no .xlsx, .xls or .ods workbook, or it is damaged or locked with a password"
        raise source.error(f"{cause}; save the phrases as .xlsx, .csv or .txt") from None
    return sheets


def _unpacked(data: bytes, source: Source) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile fails on a part that is larger than it declares, so a false size gains nothing.
        if sum(member.file_size for member in archive.infolist()) <= MAX_BYTES:
            xml = b"".join(map(archive.read, archive.infolist()))
            # calamine copies a shared string into each cell that uses it.
            if max(map(len, re.findall(rb"t\b[^<>]*+>[^<]{999,}+", xml)), default=0) * xml.count(b't="s"') < 2**29:
                return xml
    raise source.error("unpacked, the file is larger than the limit of 5 MB")


def _details(data: bytes) -> dict[str, dict[tuple[int, int], Any]]:
    """openpyxl's cells that are no plain text, by sheet, row and column."""
    import openpyxl

    found = {}
    with warnings.catch_warnings(action="ignore"), suppress(Exception):  # it reads fewer files than calamine
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets:
            sheet.reset_dimensions()  # the declared ones may be wrong, or huge
            cells = (cell for row in sheet.rows for cell in row if cell.value is not None and cell.data_type != "s")
            found[sheet.title] = {(cell.row - 1, cell.column - 1): cell for cell in cells}
    return found


def _rows(sheet: CalamineSheet, details: dict[tuple[int, int], Any], source: Source) -> list[Row]:
    if sheet.end and sheet.height * sheet.width > _MAX_CELLS:
        raise source.error("a stray cell lies far from the others; delete it", sheet.end[0] + 1)
    values = dict.fromkeys(details, "") | dict(_values(sheet))
    cells: dict[int, dict[int, str]] = {}
    for (row, column), value in sorted(values.items()):
        if text := _shown(value, details.get((row, column))):
            cells.setdefault(row, {})[column] = text
    across = set()
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if text := cells.get(top, {}).get(left, ""):
            across |= {top} if right > left and len(cells[top]) == 1 else set()
            for row in cells.keys() & range(top + 1, bottom + 1):
                cells[row] = dict(sorted((cells[row] | {left: text}).items()))
    # A lone cell that is merged across columns is a heading, unless the whole list is laid out so.
    headings = across if 2 * len(across) <= len(cells) else set()
    return [Row(row + 1, own, heading=row in headings) for row, own in cells.items()]


def _values(sheet: CalamineSheet) -> Iterator[tuple[tuple[int, int], Any]]:
    top, left = sheet.start or (0, 0)
    for row, values in enumerate(sheet.to_python(), top):
        yield from (((row, column), value) for column, value in enumerate(values, left) if value != "")


def _shown(value: object, detail: Any) -> str:
    kind, style = (detail.data_type, re.sub(r'"[^"]*"|[\\_*].', "", detail.number_format)) if detail else ("", "")
    if kind == "e":
        return Spoiled.because(f"a cell holds the error {detail.value}; {_AS_TEXT}")
    if isinstance(value, str):
        return tidy(value[: 50 * MAX_CHARACTERS]) if value or kind != "f" else Spoiled.because(_NO_RESULT)
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float) or "?/" in style:
        return Spoiled.because(f"the spreadsheet made a date, a time or a fraction of what was typed; {_AS_TEXT}")
    if value == 0:
        return Spoiled.because("a cell shows 0, as does a formula of an empty cell, or one never calculated", "0")
    if "%" in style:
        return f"{value * 100:.12g}%"
    return f"{value:.15g}".zfill(0 if style.strip("0") else len(style))  # the format 000 shows 7 as "007"
