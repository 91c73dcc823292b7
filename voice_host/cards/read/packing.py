"""Closes a zipped workbook's gaps before calamine sees it.

calamine takes memory for every empty cell between the first and the last, so one far-off cell would cost gigabytes.
An .xlsx sheet is therefore handed over as one row: its part's name, and then each cell. Where the cells stood is kept
here, with what calamine does not pass on: errors, formulas with no result, and number formats.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

_SHEET = re.compile(rb"(?>.*?<(?:\w+:)?sheetData\s*>)(.*)</(?:\w+:)?sheetData\s*>", re.DOTALL)
_PLACES = re.compile(rb"""</?(?:\w+:)?row\b[^>]*+>|\sr=["']\w*+["'](?=[^<>]{0,200}+>)""")
_ODS_GAP = re.compile(rb'(?<=-repeated=")\d{4,}')
_BUILT_IN_FORMATS = {"9": "%", "10": "%", "12": "?/", "13": "?/"}


class Cell(NamedTuple):
    row: int
    column: int
    style: str = ""  # its number format
    fault: str = ""  # why it has no value


def pack(parts: dict[str, bytes]) -> tuple[bytes, dict[str, list[Cell]]]:
    """The workbook, and the cells of each .xlsx sheet under the name that now leads them."""
    file, cells, formats = io.BytesIO(), dict[str, list[Cell]](), _formats(parts.get("xl/styles.xml", b"<none/>"))
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            if found := _SHEET.match(xml):
                cells[name] = list(_cells(xml, formats))
                lead = f'<row><c t="str"><v>{name}</v></c>'.encode()
                xml = xml[: found.start(1)] + lead + _PLACES.sub(b"", found[1]) + b"</row>" + xml[found.end(1) :]
            archive.writestr(name, _ODS_GAP.sub(b"1000", xml))
    return file.getvalue(), cells


def _formats(xml: bytes) -> dict[str, str]:
    styles = ElementTree.fromstring(xml)
    own = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    codes = _BUILT_IN_FORMATS | {name: re.sub(r'"[^"]*"|[\\_*].', "", code) for name, code in own.items()}
    return {str(n): codes.get(each.get("numFmtId", ""), "") for n, each in enumerate(styles.iterfind("{*}cellXfs/*"))}


@lru_cache
def _column(letters: str) -> int:
    return sum((ord(sign) - 64) * 26**n for n, sign in enumerate(letters.upper()[:-4:-1]))


def _cells(xml: bytes, formats: dict[str, str]) -> Iterator[Cell]:
    row = 0
    for line in ElementTree.fromstring(xml).iterfind("{*}sheetData/*"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in (each for each in line if each.tag.rpartition("}")[2] == "c"):
            column = _column(cell.get("r", "").rstrip("0123456789")) or column + 1
            fault = ""
            if cell.get("t") == "e":
                fault = f"a cell holds the error {cell.findtext('{*}v')}; format it as text and type it again"
            elif cell.get("t") != "str" and len(cell) and cell[0].tag.endswith("}f"):
                fault = "a formula has no saved result; open the file in a spreadsheet and save it again"
            yield Cell(row - 1, column - 1, formats.get(cell.get("s", "0"), ""), fault)
