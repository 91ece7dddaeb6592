"""What a server or a bot keeps beside its players' histories, in one small database.

That is the names and results for leaderboards, SSH keys, posted challenges and chat games.
"""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from app.storage.errors import StorageError
from app.storage.history import History
from app.storage.privacy import make_private_folder
from core import Series

# In every table, `member` is an account's id. In `names`, `server` is a leaderboard group's id.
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
    # Until format 2, `score` was text, such as "unfinished", "X/6", "9/∞" or "4/6* with help".
    """
    ALTER TABLE results RENAME TO worded_results;
    CREATE TABLE results (member, round, game, boards, language, day, daily, guesses, fair_win,
                          finished, won, won_with_help, tries, hard, PRIMARY KEY (member, round));
    INSERT INTO results
        SELECT member, round, game, boards, language, day, daily, guesses, won,
            score != 'unfinished',
            score GLOB '[0-9]*',
            instr(score, 'with help') > 0,
            nullif(CAST(substr(score, instr(score, '/') + 1) AS INTEGER), 0),
            instr(score, '*') > 0
        FROM worded_results
        ORDER BY rowid;
    DROP TABLE worded_results;
    """,
)
"""Script N upgrades the database from format N to N + 1. A released script must never change."""

HOST_ID = -1
"""The account of the person who runs an SSH server. Every other account's id is positive."""

_TABLES_THAT_EXPIRE = ("names", "results", "challenges", "spoiled")
_TABLES_ABOUT_ACCOUNTS = ("names", "results", "challenges", "talks", "keys")


class RoundResult(NamedTuple):
    """The summary of one round that is stored for leaderboards."""

    account_id: int
    day: date
    daily: bool
    guesses: int
    fair_win: bool
    """Whether it was won without help, and within the usual tries."""
    finished: bool
    won: bool
    won_with_help: bool
    tries: int | None
    hard: bool
    """Whether it was played in hard or strict mode."""

    @property
    def score(self) -> str:
        """The result as a leaderboard shows it, such as `X/6` or `4/6* with help`."""
        if not self.finished:
            return "unfinished"
        guesses = self.guesses if self.won else "X"
        score = f"{guesses}/{self.tries or '∞'}"
        if self.hard:
            score += "*"
        if self.won_with_help:
            score += " with help"
        return score


class ChatGame(NamedTuple):
    """A game played through ordinary chat messages, which awaits the player's next message."""

    kind: str
    """The type of chat game, which determines what `subject` refers to."""
    subject: str
    """The id of its round or the name of its consultation, if it has either."""
    channel: int
    message: int
    """The id of the player's last valid message."""
    last_reply: datetime
    """When the player's last valid message arrived."""


class PostedChallenge(NamedTuple):
    """A challenge that was posted in a channel."""

    setter_id: int
    code: str


class Roster:
    """The shared database in a server's or a bot's folder, with access to each player's history.

    Any thread may use it. Every database failure is raised as `StorageError`.
    """

    def __init__(self, folder: Path) -> None:
        """Open the database in a server's or a bot's folder, creating or upgrading it first."""
        self._folder = folder
        self._path = folder / "club.sqlite3"
        self._lock = Lock()
        make_private_folder(folder)
        self._migrate()

    def _migrate(self) -> None:
        """Bring the database up to the latest format."""
        with self._transaction() as connection:
            [version] = connection.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise StorageError(f"{self._path} is from a newer wordgames-tui: upgrade to use it")
            # The version is the number of migrations, or SQL scripts, that have been run.
            for new_version, script in enumerate(_MIGRATIONS[version:], start=version + 1):
                set_version = f"PRAGMA user_version = {new_version};"
                connection.executescript(f"BEGIN; {script} {set_version} COMMIT;")

    # Histories

    def history(self, account_id: int) -> History:
        """Return a new `History` for this account. Its file is created by the first write.

        The host's is the one that they always play on. It is outside this folder, and so nothing
        here can delete it.
        """
        if account_id == HOST_ID:
            return History()
        return History(self._folder_of(account_id) / "history.sqlite3")

    def ids_with_histories(self) -> list[int]:
        """Return the ids of the accounts that have a history on disk."""
        folders = self._folder.glob("players/*")
        return [int(folder.name) for folder in folders if folder.name.isdecimal()]

    def _folder_of(self, account_id: int) -> Path:
        return self._folder / "players" / f"{account_id:d}"

    # SSH keys

    def add_key(self, fingerprint: str, account_id: int) -> None:
        """Record that the SSH key with this fingerprint belongs to this account."""
        self._replace_row("keys", [fingerprint, account_id])

    def ids_by_key(self) -> dict[str, int]:
        """Return the id of the account that each SSH key belongs to, by the key's fingerprint."""
        with self._transaction() as connection:
            return dict(connection.execute("SELECT fingerprint, member FROM keys"))

    # Leaderboards

    def add_name(self, group: int, account_id: int, name: str, day: date) -> None:
        """Record an account's name in a leaderboard group, and the day it last played there."""
        self._replace_row("names", [group, account_id, name, day.isoformat()])

    def names(self, group: int, since: date) -> dict[int, str]:
        """Return the names, by account id, of a leaderboard group's players since a day.

        The table calls a group a `server`, and an account a `member`.
        """
        query = "SELECT member, name FROM names WHERE server = ? AND day >= ?"
        with self._transaction() as connection:
            return dict(connection.execute(query, (group, since.isoformat())))

    def add_result(self, round_id: str, series: Series, result: RoundResult) -> None:
        """Store a round's result, unless the account has already finished a round with this id.

        This stops a player from improving their rank by deleting a daily and playing it again.
        """
        query = "SELECT 1 FROM results WHERE member = ? AND round = ? AND finished"
        with self._transaction() as connection:
            finished_before = connection.execute(query, (result.account_id, round_id)).fetchone()
        if finished_before:
            return
        account_id, day, *other_fields = result
        # The table's columns follow the order of the fields in `Series` and `RoundResult`.
        row = [account_id, round_id, *series, day.isoformat(), *other_fields]
        self._replace_row("results", row)

    def results(self, group: int, series: Series, since: date) -> list[RoundResult]:
        """Return the results of a leaderboard group's members, in the order they were stored.

        Only results in this series (a game, a number of boards and a language) are included. Both
        the result and its player's last activity in the group must be from `since` or later.
        """
        # In the tables, a group is a `server`, and `names.day` is a member's last activity in it.
        query = """
            SELECT member, results.day, daily, guesses, fair_win,
                finished, won, won_with_help, tries, hard
            FROM names JOIN results USING (member)
            WHERE server = ? AND (game, boards, language) = (?, ?, ?)
                AND min(names.day, results.day) >= ?
            ORDER BY results.rowid
        """
        with self._transaction() as connection:
            rows = connection.execute(query, (group, *series, since.isoformat())).fetchall()
        return [
            RoundResult(account_id, date.fromisoformat(day), *other_fields)
            for account_id, day, *other_fields in rows
        ]

    def add_spoiled_daily(self, round_id: str, day: date) -> None:
        """Record that a player who has since deleted their account had seen this daily puzzle."""
        self._replace_row("spoiled", [round_id, day.isoformat()])

    def spoiled_dailies(self, since: date) -> list[str]:
        """Return the ids of daily puzzles, from `since` on, that a deleted account had seen.

        They are called spoiled, since its owner could come back knowing their secrets.
        """
        query = "SELECT round FROM spoiled WHERE day >= ?"
        with self._transaction() as connection:
            rows = connection.execute(query, (since.isoformat(),))
            return [round_id for [round_id] in rows]

    # Challenges

    def add_challenge(self, challenge_id: str, challenge: PostedChallenge, day: date) -> None:
        """Store a challenge that was posted on this day. The day determines when it expires."""
        row = [challenge_id, challenge.setter_id, challenge.code, day.isoformat()]
        self._replace_row("challenges", row)

    def challenge(self, challenge_id: str) -> PostedChallenge | None:
        """Return the posted challenge with this id, or None if there is none."""
        query = "SELECT member, code FROM challenges WHERE id = ?"
        with self._transaction() as connection:
            row = connection.execute(query, (challenge_id,)).fetchone()
        return PostedChallenge(*row) if row else None

    # Chat games

    def add_chat_game(self, account_id: int, game: ChatGame) -> None:
        """Store the game that an account is playing through chat messages, in the table `talks`.

        An account has only one, so this replaces any earlier one.
        """
        last_reply = game.last_reply.isoformat()
        row = [account_id, game.kind, game.subject, game.channel, game.message, last_reply]
        self._replace_row("talks", row)

    def remove_chat_game(self, account_id: int) -> None:
        with self._transaction() as connection:
            connection.execute("DELETE FROM talks WHERE member = ?", (account_id,))

    def chat_games(self) -> dict[int, ChatGame]:
        """Return every chat game, by its account's id."""
        with self._transaction() as connection:
            rows = connection.execute("SELECT * FROM talks").fetchall()  # a talk is a chat game
        return {
            account_id: ChatGame(kind, subject, channel, message, datetime.fromisoformat(time))
            for account_id, kind, subject, channel, message, time in rows
        }

    # Deleting

    def remove_before(self, day: date) -> None:
        """Delete the names, results, challenges and spoiled dailies from before a day."""
        with self._transaction() as connection:
            for table in _TABLES_THAT_EXPIRE:
                connection.execute(f"DELETE FROM {table} WHERE day < ?", (day.isoformat(),))

    def remove_account(self, account_id: int) -> None:
        """Delete an account's rows, its history and its backups, and compact the database."""
        with self._transaction() as connection:
            for table in _TABLES_ABOUT_ACCOUNTS:
                connection.execute(f"DELETE FROM {table} WHERE member = ?", (account_id,))
            with suppress(FileNotFoundError):
                shutil.rmtree(self._folder_of(account_id))
        # SQLite overwrites a deleted row, but not the copies left where rows moved between pages.
        with self._transaction() as connection:
            connection.execute("VACUUM")

    def _replace_row(self, table: str, row: Sequence[object]) -> None:
        """Add a row to a table, in place of any with the same key."""
        placeholders = ", ".join("?" for _ in row)
        with self._transaction() as connection:
            connection.execute(f"REPLACE INTO {table} VALUES ({placeholders})", row)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Yield a connection whose changes are committed when the block ends.

        A failure of the database or the disk is raised as `StorageError`.
        """
        try:
            with (
                self._lock,  # faster than SQLite's way of waiting, which is to sleep and retry
                closing(sqlite3.connect(self._path)) as connection,
                connection,  # commits at the end, or rolls back on an error
            ):
                connection.execute("PRAGMA secure_delete = ON")  # overwrites deleted rows
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise StorageError(f"can't use {self._path}: {error}") from error
