"""Unpacking a zip, and the limit on the size of whatever is imported."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from app.importing.readers.findings import safe_name
from core import GameError

_MEGABYTE = 1024 * 1024
MOST_BYTES = 128 * _MEGABYTE
"""The limit on a file, and on the text files and workbooks of a zip together."""
MOST_FILES = 20_000
"""The limit on the text files and workbooks of a zip."""

_TEXT_SUFFIXES = ".txt", ".json", ".jsonl", ".csv", ".tsv", ".md", ".log", ".html", ".htm"
_WORKBOOK_SUFFIXES = ".xlsx", ".xlsm", ".ods"
# WhatsApp and Telegram give their exports these names, and pack the chat's attachments beside them.
_NAME_OF_A_CHAT = re.compile(
    r"(?:_chat\.txt|WhatsApp[^/]{0,200}\.txt|result\.json|messages\.html)$"
)
_FILE_SIGNATURE = b"PK\3\4"
_DIRECTORY_SIGNATURE = b"PK\1\2"
_ENCRYPTED_FLAG = 1


class UnpackedFile(NamedTuple):
    """One file out of a zip."""

    name: str
    data: bytes | None
    """Its bytes, or None if it is neither a text file nor a workbook."""


def require_small(size: int) -> None:
    """Raise `GameError` if this many bytes are too many to import."""
    if size > MOST_BYTES:
        raise GameError(f"it's too big: the limit is {MOST_BYTES // _MEGABYTE} MB")


def is_zip(data: bytes) -> bool:
    """Whether the data is a zip file. A damaged one counts if its start or its end is intact."""
    with _errors_reported_as_damage():
        return data.startswith(_FILE_SIGNATURE) or zipfile.is_zipfile(io.BytesIO(data))


def names_in(data: bytes) -> list[str]:
    """Return the names of a zip's files. Raise `GameError` if it is damaged."""
    with _errors_reported_as_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.namelist()


def has_exported_chat(data: bytes) -> bool:
    """Whether a zip is a chat's export, which may have whatever files were sent in the chat."""
    return any(map(_NAME_OF_A_CHAT.search, names_in(data)))


def require_within_limits(files: list[zipfile.ZipInfo]) -> None:
    """Raise `GameError` if these files of a zip are too many, or unpack to too many bytes."""
    if len(files) > MOST_FILES:
        raise GameError(f"it's too big: a zip may have {MOST_FILES:,} text files")
    require_small(sum(file.file_size for file in files))


def unpack(data: bytes) -> Iterator[UnpackedFile]:
    """Yield the files of a zip, each with its bytes if it can have games, or else with None.

    Raise `GameError` if the zip is damaged, locked or too big.
    """
    with _errors_reported_as_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        _require_readable(archive)
        for file in archive.infolist():
            # Even an entry that will be skipped is opened, since that reveals a damaged name.
            contents = _read_if_wanted(archive, file)
            if not file.is_dir() and not _is_macos_clutter(file):
                yield UnpackedFile(safe_name(file.filename), contents)


def _read_if_wanted(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes | None:
    """Return the bytes of a text file or a workbook in a zip, or None for any other file."""
    # Even a file that won't be read is opened, because that verifies its name. Otherwise a text
    # file whose name is corrupted would be silently ignored as some other type.
    with archive.open(file) as packed:
        if not _is_wanted(file):
            return None
        # Asking for a byte too many makes sure that the checksum is compared.
        return packed.read(file.file_size + 1)


def _require_readable(archive: zipfile.ZipFile) -> None:
    """Raise an error if a zip is too big, has a password or is broken."""
    files = archive.infolist()
    require_within_limits([file for file in files if _is_wanted(file)])
    if any(file.flag_bits & _ENCRYPTED_FLAG for file in files):
        raise GameError("the zip has a password: unpack it first")
    # If a length field in the zip's directory is corrupted, `zipfile` reads the later entries as
    # one file's comment, and those files would silently go missing.
    if any(_DIRECTORY_SIGNATURE in file.comment for file in files):
        raise zipfile.BadZipFile("its list of files is broken")


@contextmanager
def _errors_reported_as_damage() -> Iterator[None]:
    """Turn any error from unpacking into a `GameError` that says the zip may be damaged."""
    try:
        yield
    except GameError:
        raise
    except Exception as error:  # Each decompressor has errors of its own, with no common base.
        cause = safe_name(error) or "it is cut short"
        raise GameError(
            f"the zip can't be read ({cause}): it may be damaged, so export it again or unpack it"
        ) from None


def _is_wanted(file: zipfile.ZipInfo) -> bool:
    can_have_games = file.filename.lower().endswith(_TEXT_SUFFIXES + _WORKBOOK_SUFFIXES)
    return can_have_games and not _is_macos_clutter(file)


def _is_macos_clutter(file: zipfile.ZipInfo) -> bool:
    """Whether this is one of the files that macOS adds to a zip by itself."""
    return file.filename.startswith("__MACOSX") or file.filename.endswith(".DS_Store")
