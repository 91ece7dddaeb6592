"""Loading the sheets of an Excel or OpenDocument workbook (xlsx or ods), as rows of text."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from app.importing.readers import zip_files
from app.importing.readers.findings import safe_name
from app.importing.readers.sheet_sizes import MOST_CELLS, TOO_MANY_CELLS, SheetSizes
from core import GameError

OTHER_SUFFIXES = ".xls", ".xlsb", ".numbers"
OTHER_FORMAT = "it's a spreadsheet in a format that can't be read: save it as xlsx, ods or CSV"

_HAS_A_PASSWORD = "the workbook has a password: save a copy without one"
_EXCEL_PART = "xl/workbook.xml"
_OPEN_DOCUMENT_PART = "content.xml"
_OPEN_DOCUMENT_MANIFEST = "META-INF/manifest.xml"
_ENCRYPTED_PART = "encrypted-package"
# These are in Excel's binary workbooks and in those of Numbers.
_PARTS_OF_OTHER_FORMATS = {"xl/workbook.bin", "Index/Document.iwa"}
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


class Sheet(NamedTuple):
    name: str
    rows: list[list[str]]


def is_workbook(data: bytes) -> bool:
    """Whether the data is an office program's file, though it may be one that can't be read."""
    if data.startswith(_OLD_OFFICE_SIGNATURE):
        return True
    telling_parts = {_EXCEL_PART, _OPEN_DOCUMENT_PART, _ENCRYPTED_PART, *_PARTS_OF_OTHER_FORMATS}
    return zip_files.is_zip(data) and not telling_parts.isdisjoint(zip_files.names_in(data))


def load_sheets(data: bytes, sizes: SheetSizes) -> list[Sheet]:
    """Return a workbook's sheets, and add it to the `sizes` of those that came in the same file.

    Raise `GameError` if it is damaged, locked or too big.
    """
    if data.startswith(_OLD_OFFICE_SIGNATURE):  # Excel also wraps a locked xlsx in this format
        raise GameError(_HAS_A_PASSWORD if _ENCRYPTED_STREAM in data else OTHER_FORMAT)

    with _errors_reported_as_damage():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require_readable(archive)
            sizes.add(archive)
        return list(_read_with_calamine(data))


def _read_with_calamine(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum  # Most runs read no workbook.

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    cell_count = 0
    for listed in workbook.sheets_metadata:
        if listed.typ != SheetTypeEnum.WorkSheet:  # it is a chart, for example
            continue
        sheet = workbook.get_sheet_by_name(listed.name, load_merged_cells=False)
        cell_count += sheet.height * sheet.width
        if cell_count > MOST_CELLS:  # one sheet's file, which was measured once, is listed often
            raise GameError(TOO_MANY_CELLS)
        rows = [_texts_of(values) for values in sheet.to_python(skip_empty_area=False)]
        yield Sheet(safe_name(listed.name), rows)


def _require_readable(archive: zipfile.ZipFile) -> None:
    """Raise `GameError` if a workbook is in another format, is locked or unpacks to too much."""
    names = archive.namelist()
    if not _PARTS_OF_OTHER_FORMATS.isdisjoint(names):
        raise GameError(OTHER_FORMAT)
    zip_files.require_within_limits(archive.infolist())
    has_manifest = _OPEN_DOCUMENT_MANIFEST in names
    if has_manifest and b"encryption-data" in archive.read(_OPEN_DOCUMENT_MANIFEST):
        raise GameError(_HAS_A_PASSWORD)
    if "mimetype" in names and b"spreadsheet" not in archive.read("mimetype"):
        raise GameError("it's a document, and not a spreadsheet: save it as plain text")


@contextmanager
def _errors_reported_as_damage() -> Iterator[None]:
    try:
        yield
    except (GameError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library's Rust code isn't an `Exception`.
        raise GameError(
            f"the workbook can't be read ({safe_name(error)}): it may be damaged, so save it again"
        ) from None


def _texts_of(values: Sequence[object]) -> list[str]:
    is_empty = values.count("") == len(values)
    return [] if is_empty else [_text_of(value) for value in values]


def _text_of(value: object) -> str:
    """Return a cell's value as it would be typed."""
    if isinstance(value, float) and value.is_integer():  # every number is kept as a float
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat(sep=" ", timespec="seconds")
    return str(value)
