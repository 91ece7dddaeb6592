"""The files in a zip."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from app.importing.readers.findings import name_of
from core import GameError

MOST_BYTES, MOST_FILES = 128 << 20, 20_000
SAVE_AS_CSV = "it's a spreadsheet in its program's own format: save it as CSV"

_TEXT_FILES = ".txt", ".json", ".jsonl", ".csv", ".tsv", ".md", ".log"
_SPREADSHEETS = {"xl/workbook.xml", "content.xml", "Index/Document.iwa"}
_FILE_MARK = b"PK\3\4"
_DIRECTORY_MARK = b"PK\1\2"
_ENCRYPTED = 1  # a bit among a file's flags


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise GameError(f"it's too big: the limit is {MOST_BYTES >> 20} MB")


def is_zip(data: bytes) -> bool:
    """Whether it begins or ends as a zip does, so that a damaged one is still known."""
    with _as_damage():
        return data.startswith(_FILE_MARK) or zipfile.is_zipfile(io.BytesIO(data))


def unpack(data: bytes) -> Iterator[tuple[str, bytes | None]]:
    """Each file's name, with its bytes if it is a text file. Raises `GameError`."""
    with _as_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check(archive)
        for file in archive.infolist():
            # Opening a file checks its name, which damage could have turned into another kind's.
            with archive.open(file) as packed:
                # Asking for a byte too many makes sure that the checksum is compared.
                text = packed.read(file.file_size + 1) if _is_text(file) else None
            if not file.is_dir() and not _is_clutter(file):
                yield name_of(file.filename), text


def _check(archive: zipfile.ZipFile) -> None:
    files = archive.infolist()
    if not _SPREADSHEETS.isdisjoint(archive.namelist()):
        raise GameError(SAVE_AS_CSV)
    texts = [file for file in files if _is_text(file)]
    if len(texts) > MOST_FILES:
        raise GameError(f"it's too big: a zip may have {MOST_FILES:,} text files")
    require_small(sum(file.file_size for file in texts))
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise GameError("the zip has a password: unpack it first")
    # A damaged length makes the rest of the directory pass for one file's comment.
    if any(_DIRECTORY_MARK in file.comment for file in files):
        raise zipfile.BadZipFile("its list of files is broken")


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except GameError:
        raise
    except Exception as error:  # Each decompressor has errors of its own, with no common base.
        cause = name_of(error) or "it is cut short"
        raise GameError(
            f"the zip can't be read ({cause}): it may be damaged, so export it again or unpack it"
        ) from None


def _is_text(file: zipfile.ZipInfo) -> bool:
    return file.filename.lower().endswith(_TEXT_FILES) and not _is_clutter(file)


def _is_clutter(file: zipfile.ZipInfo) -> bool:
    return file.filename.startswith("__MACOSX") or file.filename.endswith(".DS_Store")
