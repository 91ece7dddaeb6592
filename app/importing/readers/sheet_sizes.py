"""Measuring a workbook's sheets before they are loaded.

The library that reads them allocates the whole rectangle around a sheet's cells, and aborts the
process if that fails. Two cells in opposite corners, in a file of 2 KB, would ask for 550 GB.
"""

import re
import zipfile
from collections import Counter
from xml.parsers import expat

from app.importing.readers.grid import MOST_ROWS
from app.importing.readers.grid_rows import MOST_COLUMNS
from app.importing.readers.zip_files import require_small
from core import GameError

MOST_CELLS = 5_000_000
"""The limit on all the sheets' rectangles together. The library takes 32 bytes for each cell."""
TOO_MANY_CELLS = f"it's too big: a workbook may have {MOST_CELLS:,} cells"

_CELL_ADDRESS = re.compile(r"(?P<column>[A-Z]{1,9})(?P<row>\d+)")
_LETTERS_IN_ALPHABET = 26
_OTHER_FILES_WITH_CELLS = "sharedstrings.xml", "content.xml"
_OPEN_DOCUMENT_CELLS = "table-cell", "covered-table-cell"


class SheetSizes:
    """A count of the cells and the text that workbooks would become.

    The workbooks in one zip are counted together.
    """

    def __init__(self) -> None:
        self._unpacked_bytes = 0
        self._cells_in_earlier_sheets = 0
        self._height = 0
        self._width = 0
        self._row = 0
        self._column = 0
        self._row_copies = 1
        self._cell_copies = 1
        """OpenDocument writes a run of equal rows or cells once, with their number."""
        self._characters = 0
        self._shared_lengths: list[int] = []
        """Excel keeps each text once, in a list, and its cells have positions in that list."""
        self._shared_uses: Counter[int] = Counter()
        self._is_shared_cell = False
        self._element = ""
        self._is_in_shared_text = False

    def add(self, workbook: zipfile.ZipFile) -> None:
        """Count a workbook. Raise `GameError` if that goes beyond a limit."""
        files = workbook.infolist()
        self._unpacked_bytes += sum(file.file_size for file in files)
        require_small(self._unpacked_bytes)
        self._shared_lengths.clear()
        self._shared_uses.clear()
        for file in files:
            contents = workbook.read(file)
            is_excel_sheet = b"sheetData" in contents  # a sheet's file may have any name
            if is_excel_sheet or file.filename.lower().endswith(_OTHER_FILES_WITH_CELLS):
                self._add_xml(contents)
        # The library gives each cell its own copy of a text that the file has only once.
        for position, length in enumerate(self._shared_lengths):
            self._characters += length * self._shared_uses[position]
        require_small(self._characters)

    def _add_xml(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start_element
        parser.CharacterDataHandler = self._add_text
        parser.StartDoctypeDeclHandler = _reject_doctype
        self._start_sheet()
        self._is_shared_cell = False
        self._is_in_shared_text = False
        parser.Parse(xml, True)

    def _start_element(self, full_name: str, attributes: dict[str, str]) -> None:
        name = full_name.rpartition(":")[-1]
        self._element = name
        if name == "c":
            self._move_to_excel_cell(attributes.get("r", ""))
            self._is_shared_cell = attributes.get("t") == "s"
        elif name in ("v", "is"):  # an Excel cell without these has only a style
            self._fill_cell()
        elif name == "row":
            self._row = int(attributes.get("r", self._row + 1))
            self._column = 0
        elif name == "si":
            self._shared_lengths.append(0)
            self._is_in_shared_text = True
        elif name == "sst" and _count(attributes, "uniqueCount") > MOST_CELLS:
            raise GameError(TOO_MANY_CELLS)
        else:
            self._start_open_document_element(name, attributes)

    def _start_open_document_element(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table":
            self._start_sheet()
        elif name == "table-row":
            self._row_copies = _count(attributes, "table:number-rows-repeated")
            self._row += self._row_copies
            self._column = 0
        elif name in _OPEN_DOCUMENT_CELLS:
            self._cell_copies = _count(attributes, "table:number-columns-repeated")
            self._column += self._cell_copies
            if any("value" in key or "formula" in key for key in attributes):
                self._fill_cell()
                self._add_characters(sum(map(len, attributes.values())))
        elif name == "s":  # a run of spaces
            self._add_characters(_count(attributes, "text:c"))

    def _start_sheet(self) -> None:
        self._cells_in_earlier_sheets += self._height * self._width
        self._height = 0
        self._width = 0
        self._row = 0
        self._column = 0
        self._row_copies = 1
        self._cell_copies = 1

    def _move_to_excel_cell(self, address: str) -> None:
        """Move to an address such as `AB12`, or to the next cell in the row if there is none."""
        if not address:
            self._column += 1
            return
        parts = _CELL_ADDRESS.fullmatch(address.upper())
        if not parts:
            raise ValueError("a cell's address is broken")
        self._row = int(parts["row"])
        self._column = 0
        for letter in parts["column"]:
            self._column = self._column * _LETTERS_IN_ALPHABET + ord(letter) - ord("A") + 1

    def _fill_cell(self) -> None:
        """Stretch the sheet to the current cell. Raise `GameError` if that makes it too big."""
        if self._row <= self._height and self._column <= self._width:
            return
        height = max(self._height, self._row)
        width = max(self._width, self._column)
        has_too_many = self._cells_in_earlier_sheets + height * width > MOST_CELLS
        if height > MOST_ROWS or width > MOST_COLUMNS or has_too_many:
            raise GameError(
                f"it's too big: a sheet reaches row {height:,} and column {width:,}, "
                f"and the limits are {MOST_ROWS:,} rows, {MOST_COLUMNS} columns and "
                f"{MOST_CELLS:,} cells in all. Copy your games to a new workbook"
            )
        self._height = height
        self._width = width

    def _add_text(self, text: str) -> None:
        if self._is_in_shared_text:
            self._shared_lengths[-1] += len(text)
        elif self._element == "v" and self._is_shared_cell and text.strip():
            self._shared_uses[int(text)] += 1
        elif self._element != "table-row" and not text.isspace():
            self._add_characters(len(text))

    def _add_characters(self, count: int) -> None:
        self._characters += count * self._row_copies * self._cell_copies


def _count(attributes: dict[str, str], key: str) -> int:
    return max(int(attributes.get(key, 1)), 1)


def _reject_doctype(*_declaration: object) -> None:
    """Refuse a declaration that could define entities. No spreadsheet program writes one."""
    raise ValueError("its XML has a document type")
