"""Workbooks of Excel and LibreOffice: sound, damaged, locked and too big."""

from datetime import date

import pytest

from app.importing.readers import zip_files
from core import GameError
from tests.app.excel import xlsx
from tests.app.files import bring, held, share, zipped

FIRST_DAY = date(2024, 2, 1)
SECOND_DAY = date(2024, 2, 13)
ROWS = [["Date", "Score", "Hard mode"], [], [FIRST_DAY, 3, True], [SECOND_DAY, 4, False]]
GAMES = {957: "3/6*", 969: "4/6"}
OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"


def open_document_cell(value):
    if isinstance(value, bool):
        attribute = f'office:boolean-value="{str(value).lower()}"'
    elif isinstance(value, date):
        attribute = f'office:date-value="{value}"'
    elif isinstance(value, int):
        attribute = f'office:value="{value}"'
    else:
        attribute = f'office:string-value="{value}"'
    return f"<table:table-cell {attribute}/>"


def ods(sheets, more_rows="", manifest="<manifest/>"):
    """Return an OpenDocument workbook, from each sheet's rows by its name, and XML to add."""
    xml = ""
    for name, rows in sheets.items():
        xml += f'<table:table table:name="{name}">'
        for row in rows:
            xml += f"<table:table-row>{''.join(map(open_document_cell, row))}</table:table-row>"
        xml += f"{more_rows}</table:table>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": manifest,
            "content.xml": f"<office:document-content>{xml}</office:document-content>",
        }
    )


def repeated_cell(rows, columns, attribute=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {attribute}/>'
        "</table:table-row>"
    )


in_both_formats = pytest.mark.parametrize("workbook", [xlsx, ods])


@in_both_formats
def test_dates_numbers_and_booleans_are_read(workbook):
    assert not bring(workbook({"Games": ROWS})).skipped
    assert held() == GAMES


@in_both_formats
def test_a_workbook_in_a_zip(workbook):
    bring(zipped({f"games.{workbook.__name__}": workbook({"Games": ROWS})}))
    assert held() == GAMES


@in_both_formats
def test_every_sheet_is_read_and_one_without_games_is_remarked_on(workbook):
    sheets = {"Sums": [["Average"], [35]], "Old": ROWS[:3], "New": [ROWS[0], ROWS[3]], "Empty": []}
    outcome = bring(workbook(sheets))
    [remark] = outcome.details
    assert remark.startswith("Sums: ")
    assert not outcome.skipped
    assert held() == GAMES


def test_a_sheet_of_sums_whose_figures_look_like_games_asks_nothing():
    sums = [["Person", "Solo", "Shared", "Tied"], ["Ana", 18, 3, 4], ["Ben", 9, 2, 5]]
    outcome = bring(xlsx({"Overall": sums, "Games": ROWS}))
    [remark] = outcome.details
    assert remark.startswith("Overall: this sheet isn't read")
    assert held() == GAMES


def test_a_charts_figures_are_not_taken_for_cells():
    files = {
        "xl/sharedStrings.xml": "<sst><si><t>Notes</t></si></sst>",
        "xl/z/chart1.xml": "<c:chart><c:v>3.5</c:v></c:chart>",
    }
    bring(xlsx({"Games": ROWS}, '<row><c r="E5" t="s"><v>0</v></c></row>', files))
    assert held() == GAMES


def test_scores_that_the_program_took_for_dates_are_scores_again():
    rows = [["Date", "Score"], [FIRST_DAY, date(2024, 3, 6)], [SECOND_DAY, date(2024, 6, 4)]]
    bring(xlsx({"Games": rows}))
    assert held() == {957: "3/6", 969: "4/6"}


@pytest.mark.parametrize(
    "file",
    [
        xlsx({"Games": ROWS}, '<row r="1048576"><c r="XFD1048576" s="1"/></row>'),
        ods({"Games": ROWS}, repeated_cell(1_048_000, 16_384)),
    ],
    ids=["xlsx", "ods"],
)
def test_empty_cells_to_the_end_of_a_sheet_are_no_matter(file):
    bring(file)
    assert held() == GAMES


LONG_SHARED_TEXT = {"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 9000}</t></si></sst>"}
REFUSALS = {
    "a far cell": (xlsx({"A": ROWS}, '<row><c r="ZZ9"><v>1</v></c></row>'), "column 702"),
    "a wide rectangle": (xlsx({"A": ROWS}, '<row><c r="Z400000"><v>1</v></c></row>'), "too big"),
    "repeated cells": (ods({"A": []}, repeated_cell(30_000, 200, 'office:value="1"')), "row 30,"),
    "a much used text": (
        xlsx({"A": []}, '<row><c t="s"><v>0</v></c></row>' * 9, LONG_SHARED_TEXT),
        "too big",
    ),
    "a large file in it": (xlsx({"A": ROWS}, more_files={"a.png": " " * 50_000}), "too big"),
    "locked xlsx": (OLD_OFFICE_FILE + "EncryptedPackage".encode("utf-16-le"), "has a password"),
    "locked ods": (ods({}, manifest="<manifest:encryption-data/>"), "has a password"),
    "xls": (OLD_OFFICE_FILE, "save it as xlsx"),
    "Numbers": (zipped({"Index/Document.iwa": ""}), "save it as xlsx"),
    "broken XML": (xlsx({"A": ROWS}, "<row"), "may be damaged"),
    "missing parts": (zipped({"xl/workbook.xml": ""}), "may be damaged"),
    "cut short": (xlsx({"A": ROWS})[:-30], "may be damaged"),
    "empty": (xlsx({"A": []}), "it is empty"),
}


@pytest.mark.parametrize(("file", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_gives_its_reason(file, cause, monkeypatch):
    monkeypatch.setattr(zip_files, "MOST_BYTES", 50_000)
    with pytest.raises(GameError, match=cause):
        bring(file)


def test_a_workbook_that_was_sent_in_a_chat_is_left_alone():
    files = {"_chat.txt": f"Ana: {share(9, 3)}", "Guests.xlsx": xlsx({"Sheet1": ROWS})}
    [remark] = bring(zipped(files)).details
    assert "give it by itself" in remark
    assert held() == {9: "3/6"}
