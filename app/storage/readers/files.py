"""Any file, by what is in it and whatever its name."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from itertools import islice

from app.storage.readers.chats import read_chat
from app.storage.readers.documents import is_json, read_json
from app.storage.readers.findings import AmbiguousDates, Finding, Passed, name_of
from app.storage.readers.tables import read_table
from app.words.textfile import decode
from core import GameError
from core.games.squares import HEADING

MOST_BYTES, MOST_FILES, MOST_FINDINGS = 128 << 20, 20_000, 500_000
LOOKED_FOR = (
    "no Wordle share texts, games, scores or totals were found in it. These can be imported: "
    "a table (CSV or TSV), a chat (text, JSON or zip), a browser's storage, and our own exports"
)

_TEXT_FILES = ".txt", ".json", ".jsonl", ".csv", ".tsv", ".md", ".log"
_SPREADSHEETS = {"xl/workbook.xml", "content.xml", "Index/Document.iwa"}
_SAVE_AS_CSV = "it's a spreadsheet in its program's own format: save it as CSV"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_CELL_BEFORE = re.compile(r'(?:\t|[,;]|\| ?|[,;\t] ?"[^"]*|^"[^"]*)$')
_CELL_AFTER = re.compile(r"\t|[,;]\S")
_FEW = 20


def read_file(data: bytes, today: date, order: str | None = None) -> list[Finding]:
    """`order` is that of a table's dates, if the player has said. Raises `GameError`."""
    _require_small(len(data))
    if data.startswith(_OLD_OFFICE):
        raise GameError(_SAVE_AS_CSV)
    read = _read_zip if data.startswith(b"PK\3\4") else _read
    findings = list(islice(read(data, today, order), MOST_FINDINGS + 1))
    if len(findings) > MOST_FINDINGS:
        raise GameError(f"it's too big: a file may have {MOST_FINDINGS:,} games")
    if not findings:
        raise GameError(LOOKED_FOR if data.strip() else "it is empty")
    return findings


def _require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise GameError(f"it's too big: the limit is {MOST_BYTES >> 20} MB")


def _read(data: bytes, today: date, order: str | None) -> Iterator[Finding]:
    text = decode(data)
    if is_json(text):
        return read_json(text)
    return read_chat(text) if _is_chat(text) else read_table(text, today, order)


def _is_chat(text: str) -> bool:
    """Whether it has share texts, and they aren't in the cells of a table."""
    votes = []
    for heading in islice(HEADING.finditer(text), _FEW):
        before = text[max(heading.start() - 200, 0) : heading.start()].rpartition("\n")[2]
        votes.append(bool(_CELL_BEFORE.search(before) or _CELL_AFTER.match(text, heading.end())))
    return 2 * sum(votes) < len(votes)


def _read_zip(data: bytes, today: date, order: str | None) -> Iterator[Finding]:
    """Its text files. One that can't be read is passed over."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not _SPREADSHEETS.isdisjoint(archive.namelist()):
                raise GameError(_SAVE_AS_CSV)
            files = [file for file in archive.infolist() if _is_text(file.filename)]
            if len(files) > MOST_FILES:
                raise GameError(f"it's too big: a zip may have {MOST_FILES:,} text files")
            _require_small(sum(file.file_size for file in files))
            for file in files:
                with archive.open(file) as packed:
                    text = packed.read(file.file_size)
                yield from _read_packed(name_of(file.filename), text, today, order)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise GameError(f"the zip can't be read ({name_of(error)}): unpack it first") from None


def _is_text(name: str) -> bool:
    return name.lower().endswith(_TEXT_FILES) and not name.startswith("__MACOSX")


def _read_packed(name: str, data: bytes, today: date, order: str | None) -> Iterator[Finding]:
    try:
        for finding in _read(data, today, order):
            yield finding._replace(place=f"{name}, {finding.place}".rstrip(", "))
    except AmbiguousDates:
        raise
    except GameError as error:
        yield Finding(name, Passed(str(error)))
