"""What a pool keeps beside its members' histories: scores, keys, challenges and talks."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from app.storage.database import StorageError
from app.storage.history import History
from app.storage.privacy import make_private_folder
from core import Series

_MIGRATIONS = (
    """
    CREATE TABLE names (server, member, name, day, PRIMARY KEY (server, member));
    CREATE TABLE results (member, round, game, boards, language, day, daily, guesses, won, score,
                          PRIMARY KEY (member, round));
    CREATE TABLE challenges (id PRIMARY KEY, member, code, day);
    CREATE TABLE talks (member PRIMARY KEY, topic, subject, channel, message, heard);
    """,
    """
    CREATE TABLE spoiled (round PRIMARY KEY, day);
    CREATE TABLE keys (fingerprint PRIMARY KEY, member);
    """,
)
"""Each makes the next format from the last. One that has been released never changes."""
_DATED = ("names", "results", "challenges", "spoiled")
_PERSONAL = ("names", "results", "challenges", "talks", "keys")


UNFINISHED = "unfinished"


class DailyScore(NamedTuple):
    member: int
    day: date
    daily: bool
    guesses: int
    won: bool
    score: str


class Talk(NamedTuple):
    """An exchange of ordinary messages, in which the member is to reply next."""

    topic: str
    subject: str
    channel: int
    message: int
    """Their last valid one."""
    heard: datetime


class Roster:
    """Any thread may use it. Whatever fails raises `StorageError`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path, self._lock = folder, folder / "club.sqlite3", Lock()
        make_private_folder(folder)
        with self._transaction() as ledger:
            [version] = ledger.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise StorageError(f"{self._path} is from a newer wordgames-tui: upgrade to use it")
            for number, step in enumerate(_MIGRATIONS[version:], version + 1):
                ledger.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")

    def history(self, member: int) -> History:
        return History(self._home(member) / "history.sqlite3")

    def homes(self) -> list[int]:
        """The members who have a history."""
        names = (path.name for path in self._folder.glob("players/*"))
        return [int(name) for name in names if name.isdecimal()]

    def add_key(self, fingerprint: str, member: int) -> None:
        self._put("keys", fingerprint, member)

    def keys(self) -> dict[str, int]:
        with self._transaction() as ledger:
            return dict(ledger.execute("SELECT fingerprint, member FROM keys"))

    def add_name(self, server: int, member: int, name: str, day: date) -> None:
        self._put("names", server, member, name, day.isoformat())

    def names(self, server: int, since: date) -> dict[int, str]:
        query = "SELECT member, name FROM names WHERE server = ? AND day >= ?"
        with self._transaction() as ledger:
            return dict(ledger.execute(query, (server, since.isoformat())))

    def add_result(self, round: str, series: Series, result: DailyScore) -> None:
        """The first that is finished stands, though the round be deleted and played again."""
        member, day, *outcome = result
        finished = "SELECT 1 FROM results WHERE (member, round) = (?, ?) AND score != ?"
        with self._transaction() as ledger:
            if ledger.execute(finished, (member, round, UNFINISHED)).fetchone():
                return
        self._put("results", member, round, *series, day.isoformat(), *outcome)

    def results(self, server: int, series: Series, since: date) -> list[DailyScore]:
        """Of those who have a name in the server, in the order in which they finished."""
        query = """
            SELECT member, results.day, daily, guesses, won, score
            FROM names JOIN results USING (member)
            WHERE server = ? AND (game, boards, language) = (?, ?, ?)
                AND min(names.day, results.day) >= ?
            ORDER BY results.rowid
        """
        with self._transaction() as ledger:
            rows = ledger.execute(query, (server, *series, since.isoformat())).fetchall()
        return [DailyScore(member, date.fromisoformat(day), *rest) for member, day, *rest in rows]

    def add_spoiled(self, round: str, day: date) -> None:
        self._put("spoiled", round, day.isoformat())

    def spoiled(self, since: date) -> list[str]:
        query = "SELECT round FROM spoiled WHERE day >= ?"
        with self._transaction() as ledger:
            return [round for [round] in ledger.execute(query, (since.isoformat(),))]

    def add_challenge(self, id: str, member: int, code: str, day: date) -> None:
        self._put("challenges", id, member, code, day.isoformat())

    def challenge(self, id: str) -> tuple[int, str] | None:
        """Who set it, and its code."""
        with self._transaction() as ledger:
            row = ledger.execute("SELECT member, code FROM challenges WHERE id = ?", (id,))
            return next(row, None)

    def add_talk(self, member: int, talk: Talk) -> None:
        self._put("talks", member, *talk[:-1], talk.heard.isoformat())

    def remove_talk(self, member: int) -> None:
        with self._transaction() as ledger:
            ledger.execute("DELETE FROM talks WHERE member = ?", (member,))

    def talks(self) -> dict[int, Talk]:
        with self._transaction() as ledger:
            rows = ledger.execute("SELECT * FROM talks").fetchall()
        return {
            member: Talk(topic, subject, channel, message, datetime.fromisoformat(heard))
            for member, topic, subject, channel, message, heard in rows
        }

    def remove_before(self, day: date) -> None:
        with self._transaction() as ledger:
            for table in _DATED:
                ledger.execute(f"DELETE FROM {table} WHERE day < ?", (day.isoformat(),))

    def remove_member(self, member: int) -> None:
        """Deletes their rows, their history and its backups, and leaves no bytes of them."""
        with self._transaction() as ledger:
            for table in _PERSONAL:
                ledger.execute(f"DELETE FROM {table} WHERE member = ?", (member,))
            with suppress(FileNotFoundError):
                shutil.rmtree(self._home(member))
        # SQLite overwrites a deleted row, but not the copies left where rows moved between pages.
        with self._transaction() as ledger:
            ledger.execute("VACUUM")

    def _home(self, member: int) -> Path:
        return self._folder / "players" / f"{member:d}"

    def _put(self, table: str, *row: object) -> None:
        with self._transaction() as ledger:
            ledger.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            # Threads queue at the lock, where SQLite would have them sleep and try again.
            with self._lock, closing(sqlite3.connect(self._path)) as connection, connection:
                connection.execute("PRAGMA secure_delete = ON")
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"can't use {self._path}: {error}") from error
