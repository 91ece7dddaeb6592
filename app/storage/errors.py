"""The error that storage raises, and how to tell a damaged file from SQLite's other faults."""

import sqlite3

from app.storage.rows import Damaged

FAULTS = (sqlite3.Error, Damaged, UnicodeDecodeError)
"""What a transaction may raise because of the file that it reads."""

_PRIMARY_CODE = 0xFF  # the higher bits of SQLite's error code only add detail


class StorageError(Exception):
    """The history can't be read or written at present. The message is suitable for a player."""


def sqlite_code(error: Exception) -> int:
    """Return SQLite's primary code for an error, or 0 if SQLite didn't raise it."""
    extended_code: int = getattr(error, "sqlite_errorcode", 0)
    return extended_code & _PRIMARY_CODE


def is_corruption(error: Exception) -> bool:
    """Whether an error by itself proves that the file is damaged."""
    if isinstance(error, Damaged | UnicodeDecodeError):
        return True
    code = sqlite_code(error)
    # Python itself raises this one, for text that isn't UTF-8, so it has no code from SQLite.
    is_undecodable_text = type(error) is sqlite3.OperationalError and code == 0
    if is_undecodable_text:
        return True
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def require_intact(connection: sqlite3.Connection) -> None:
    """Raise `Damaged` unless the whole database passes SQLite's integrity check."""
    [finding] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise Damaged(finding)
