import datetime
import io
import string
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from voice_host.cards import read_cards
from voice_host.game.pieces import Mode, Phrase


def workbook(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Sheet{index + 1}") if index else book.active
        for row in rows:
            sheet.append(row)
    change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def as_excel_saves(rows, strings="", prologue=""):
    """openpyxl writes neither shared strings nor the results of formulas."""
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    link = '<Relationship Id="s" Type="http://schemas.openxmlformats.org/sharedStrings" Target="sharedStrings.xml"/>'
    parts = parts_of(workbook([]))
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace("</Relationships>", link + "</Relationships>")
    parts["xl/sharedStrings.xml"] = f'{prologue}<sst xmlns="{space}">{strings}</sst>'
    parts["xl/worksheets/sheet1.xml"] = (
        f'<worksheet xmlns="{space}"><dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData></worksheet>'
    )
    return zipped(parts)


def test_a_table_under_a_title_with_typed_cells(read):
    rich = CellRichText("light", TextBlock(InlineFont(b=True), "house"))
    rows = [
        ["Party"],
        [],
        [None, "Hasło", "Sposób", "Otwarta", "added"],
        [None, rich, "Rysowanie", True, datetime.date(2024, 5, 3)],
        [None, 1984, None, False, "=TODAY()"],
        [None, 3.14, "mime", 1],
    ]
    assert read(workbook(rows)) == (
        Phrase("lighthouse", Mode.DRAW, True),
        Phrase("1984"),
        Phrase("3.14", Mode.MIME, True),
    )


@pytest.mark.parametrize(("value", "style", "shown"), [(1, "0%", "100%"), (7, "000", "007"), (300.0, "General", "300")])
def test_a_number_reads_as_it_is_shown(texts, value, style, shown):
    assert texts(workbook([[value]], change=lambda book: setattr(book.active["A1"], "number_format", style))) == [shown]


def test_shared_strings_formula_results_and_a_huge_range(texts):
    rows = (
        '<row r="1"><c r="A1" t="s"><v>1</v></c><c r="XFD1" s="0"/></row>'
        '<row><c t="str"><f>LOWER("DOG")</f><v>dog</v></c></row>'
        '<row><c t="str"><f>""</f><v></v></c></row>'
        '<row r="1048576"><c r="A1048576" t="s"><v>0</v></c></row>'
    )
    strings = "<si><t>polar_x000D_\nbear</t></si><si><t>cat</t><rPh><t>kat</t></rPh></si>"
    assert texts(as_excel_saves(rows, strings)) == ["cat", "dog", "polar bear"]


def test_every_table_is_read_and_a_sheet_left_out_is_told(texts, warnings):
    sheets = [["Fill in the next sheets"]], [["phrase"], ["cat"]], [], [["dog", "mime"]], [["phrase"], ["hidden"]]
    data = workbook(*sheets, change=lambda book: setattr(book["Sheet5"], "sheet_state", "hidden"))
    assert texts(data) == ["cat", "dog"]
    assert 'sheet "Sheet": warning: the sheet has no "phrase" header' in warnings()


def test_sheets_that_are_all_lists_are_all_read(texts):
    assert texts(workbook([["1. cat"], ["2. Veni, vidi, vici"]], [["dog"]])) == ["cat", "Veni, vidi, vici", "dog"]


def test_a_sheet_for_each_language(texts, warnings):
    def rename(book):
        book["Sheet"].title, book["Sheet2"].title = "English", "PL"

    assert texts(workbook([["cat"]], [["kot"]], change=rename), "pl") == ["kot"]
    assert 'sheet "English": warning: the sheet is left out' in warnings()


def merging(*ranges):
    return lambda book: [book.active.merge_cells(cells) for cells in ranges]


def test_a_merged_cell_serves_each_of_its_rows(read):
    rows = [["mode", "phrase", "open"], ["draw", "cat", "x"], [None, "dog"], [], ["mime", "owl"]]
    assert read(workbook(rows, change=merging("A2:A4", "C2:C3"))) == (
        Phrase("cat", Mode.DRAW, True),
        Phrase("dog", Mode.DRAW, True),
        Phrase("owl", Mode.MIME),
    )


def test_a_cell_merged_across_is_a_heading_unless_all_are(read, texts):
    rows = [["phrase", "mode"], ["Animals"], ["cat", "draw"], ["To mime"], ["dog"]]
    assert read(workbook(rows, change=merging("A2:B2", "A4:B4"))) == (
        Phrase("cat", Mode.DRAW),
        Phrase("dog", Mode.MIME),
    )
    assert texts(workbook([["cat"], ["dog"]], change=merging("A1:C1", "A2:C2"))) == ["cat", "dog"]


def test_the_name_of_a_sheet_gives_the_mode(read, warnings):
    def rename(book):
        for sheet, name in zip(book, ["Draw", "Do pokazania", "Describe (hard)"], strict=True):
            sheet.title = name

    sheets = [["Draw"], ["cat"]], [["dog"]], [["phrase", "mode"], ["love"], ["owl", "draw"]]
    modes = [(phrase.text, phrase.mode) for phrase in read(workbook(*sheets, change=rename))]
    assert modes == [("cat", "draw"), ("dog", "mime"), ("love", "describe"), ("owl", "draw")]
    assert not warnings()


def test_formulas_of_empty_cells_are_left_out_and_named(texts, warnings):
    rows = '<row><c t="str"><v>cat</v></c></row>' + "<row><c><f>B9</f><v>0</v></c></row>" * 2
    assert texts(as_excel_saves(rows)) == ["cat"]
    assert [line.split(": ")[0][-5:] for line in warnings().splitlines()] == ["row 2", "row 3"]


def opendocument(*rows):
    def cell(text):
        if isinstance(text, int):
            return f'<table:table-cell table:number-columns-repeated="{text}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    def row(cells):
        if isinstance(cells, int):
            return f'<table:table-row table:number-rows-repeated="{cells}">{cell(1)}</table:table-row>'
        return f"<table:table-row>{''.join(map(cell, cells))}</table:table-row>"

    table = f'<table:table table:name="A">{"".join(map(row, rows))}</table:table>'
    content = f"<office:document-content>{table}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def test_an_opendocument_sheet(read):
    assert read(opendocument(3, [2, "hasło", "tryb"], [2, "żółw", "opis"])) == (Phrase("żółw", Mode.DESCRIBE),)


@pytest.mark.parametrize("place", ["XFD1048576", "T1000000", "XFD1", "ALL2", "C5000"])
@pytest.mark.parametrize("rows", [[["cat"], ["dog"]], [["phrase", "mode"], ["cat", "draw"], ["dog"]]])
def test_a_far_off_cell_is_named_and_left_out(texts, warnings, rows, place):
    assert texts(workbook(rows, change=lambda book: setattr(book.active[place], "value", "oops"))) == ["cat", "dog"]
    assert f'row {place.lstrip(string.ascii_uppercase)}: warning: the stray cell "oops"' in warnings()


def test_a_far_off_cell_in_an_opendocument_sheet(texts, warnings):
    assert texts(opendocument(["cat"], ["dog"], 1_000_000, [16_000, "oops"])) == ["cat", "dog"]
    assert 'the stray cell "oops"' in warnings()


def test_an_old_excel_file():
    cards = read_cards(Path(__file__).with_name("old-excel.xls"), "pl")
    assert cards == (Phrase("żółw", Mode.DRAW), Phrase("1984", Mode.DRAW))


def test_a_comma_file_that_landed_in_one_column(read):
    assert read(workbook([["phrase,mode"], ["cat,draw"]])) == (Phrase("cat", Mode.DRAW),)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(datetime.date(2024, 5, 3), "date"), ("=A1", "formula"), ("#NAME?", "#NAME?"), ("a" * 3000, "3,000 characters")],
    ids=["date", "formula", "error", "long"],
)
def test_a_cell_whose_text_is_lost_is_named(refusal, cell, cause):
    message = refusal(workbook([["phrase"], ["cat"], [cell]]))
    assert 'sheet "Sheet", row 3' in message
    assert cause in message


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook([]), "empty"),
        (lambda: workbook([["cat"]])[:-40], "damaged"),
        (lambda: as_excel_saves('<c t="s"><v>0</v></c>' * 9999, f"<si><t>{'a' * 10**6}</t></si>"), "unpacked"),
        (lambda: as_excel_saves('<row><c t="s"><v>9</v></c></row>'), "damaged"),
        (lambda: as_excel_saves("", "<si><t>&a;</t></si>", '<!DOCTYPE sst [<!ENTITY a "cat">]>'), "damaged"),
        (lambda: as_excel_saves(" " * 5 * 2**20), "unpacked"),
        (lambda: zipped({"content.xml": ""}), ".ods"),
        (lambda: zipped({"word/document.xml": ""}), "no .xlsx"),
    ],
)
def test_an_unusable_workbook_is_refused(refusal, make, cause):
    assert cause in refusal(make())
