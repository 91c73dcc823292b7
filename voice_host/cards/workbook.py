"""The rows of an .xlsx file.

The XML is read directly. openpyxl alone takes over 2 s for 26,400 rows, needs a second pass to tell a formula that
was never calculated from an empty cell, and pads every row out to the sheet's declared width.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from voice_host.cards.source import MAX_BYTES, MAX_CHARACTERS, Note, Row, Source, Spoiled, tidy, within_limit

_AS_TEXT = "format the cell as text and type it again"
_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
# What a damaged archive, or damaged XML in it, can raise.
_DAMAGE = (zipfile.BadZipFile, zlib.error, ParseError, LookupError, ValueError, EOFError, RuntimeError, OSError)


def read_workbook(data: bytes, source: Source) -> tuple[list[tuple[Source, list[Row]]], list[Note]]:
    """The visible sheets that hold something."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile unpacks no more than the declared size, so a false one gains nothing.
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise source.error("unpacked, the file is larger than the limit of 5 MB")
            return _sheets(archive, source)
    except _DAMAGE:
        raise source.error("the workbook is damaged; open it in a spreadsheet and save it again") from None


def _sheets(archive: zipfile.ZipFile, source: Source) -> tuple[list[tuple[Source, list[Row]]], list[Note]]:
    def part(name: str) -> Element:
        xml = archive.read(name)
        # No spreadsheet writes one, and its entities could unpack past the limit.
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise ValueError("a document type")
        return fromstring(xml)

    if "xl/workbook.xml" not in archive.namelist():
        kind = "an OpenDocument file (.ods, .odt)" if "content.xml" in archive.namelist() else "not an .xlsx workbook"
        raise source.error(f"this is {kind}; save the phrases as .xlsx, .csv or .txt")
    links = part("xl/_rels/workbook.xml.rels")
    paths = {link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:] for link in links}
    by_type = {link.attrib["Type"].rpartition("/")[2]: paths[link.get("Id")] for link in links}
    strings = [_string(item) for item in part(by_type["sharedStrings"])] if "sharedStrings" in by_type else []
    formats = _formats(part(by_type["styles"])) if "styles" in by_type else []

    sheets, notes = [], []
    for sheet in part("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
        place = Source(source.path, sheet.attrib["name"])
        # Popped, so that no part is unpacked twice.
        path = paths.pop(next((value for name, value in sheet.items() if name.endswith("}id")), ""))
        if sheet.get("state", "visible") != "visible":
            notes.append(Note(place.at(), "the sheet is hidden, and is left out"))
        elif rows := within_limit(_rows(part(path), strings, formats), place):
            sheets.append((place, rows))
    return sheets, notes


def _string(item: Element) -> str:
    """Plain text, or runs of formatted text. Other children hold pronunciation guides."""
    text = ""
    for child in item:
        if child.tag.endswith("}t"):
            text += child.text or ""
        elif child.tag.endswith("}r"):
            text += child.findtext("{*}t", "")
    # One shared string can fill thousands of cells, so the size of the file alone does not bound the work.
    if len(text) > 20 * MAX_CHARACTERS:
        return Spoiled(f"a cell has {len(text):,} characters, and the limit for a phrase is {MAX_CHARACTERS}")
    return tidy(_ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text)


def _formats(styles: Element) -> list[str]:
    """The number format of each cell style, without its colours, currencies and fixed text."""
    codes = dict.fromkeys(_DATE_FORMATS, "d") | {9: "0%", 10: "0.00%", 12: "?/?", 13: "??/??"}
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        code = custom.attrib["formatCode"][:255].lower()
        codes[int(custom.attrib["numFmtId"])] = re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].|general', "", code)
    return [codes.get(int(style.get("numFmtId", 0)), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _rows(sheet: Element, strings: list[str], formats: list[str]) -> Iterator[Row]:
    space = sheet.tag.removesuffix("worksheet")
    number = 0
    for row in sheet.iter(f"{space}row"):
        number = int(row.get("r", number + 1))
        cells, column = {}, -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _column(letters[:3]) if letters else column + 1
            if len(cell) and (text := _value(cell, space, strings, formats)):
                cells[column] = text
        if cells:
            yield Row(number, cells)


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _value(cell: Element, space: str, strings: list[str], formats: list[str]) -> str:
    kind, value = cell.get("t", "n"), cell.findtext(f"{space}v")
    if kind == "inlineStr":
        item = cell.find(f"{space}is")
        return "" if item is None else _string(item)
    if not value:
        if cell.find(f"{space}f") is None or (kind == "str" and value is not None):
            return ""
        return Spoiled("a formula has no saved result; open the file in a spreadsheet and save it again")
    if kind == "s":
        return strings[int(value)]
    if kind == "str":
        return tidy(value)
    if kind == "b":
        return "TRUE" if value in ("1", "true") else "FALSE"
    if kind == "e":
        return Spoiled(f"a cell holds the error {value[:20]}; {_AS_TEXT}")
    style = int(cell.get("s", 0))
    code = formats[style] if style < len(formats) else ""
    if kind == "d" or re.search("[dhmsy/]", code):
        return Spoiled(f"the spreadsheet made a date, a time or a fraction of what was typed; {_AS_TEXT}")
    if "%" in code:
        return f"{float(value) * 100:.12g}%"
    # The format 000 shows 7 as "007".
    return f"{float(value):.15g}".zfill(0 if code.strip("0") else len(code))
