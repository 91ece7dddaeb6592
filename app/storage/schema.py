"""The stored format: its tables, and how a record becomes a row and back."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import datetime
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from core import Notes, Record, Rival, Setup, Source, Verdict

APPLICATION_ID = int.from_bytes(b"WGui")

# Step N takes a file from format N to N + 1. A released step never changes: append another.
MIGRATIONS = (
    (
        """CREATE TABLE rounds (
            id TEXT NOT NULL UNIQUE,
            setup TEXT NOT NULL,
            secrets TEXT NOT NULL,
            started TEXT NOT NULL,
            source TEXT NOT NULL,
            daily INTEGER,
            guesses TEXT NOT NULL,
            replies TEXT NOT NULL,
            ended TEXT,
            notes TEXT NOT NULL,
            help TEXT NOT NULL,
            rival TEXT,
            skill INTEGER
        )""",
        "CREATE INDEX unfinished ON rounds (ended) WHERE ended IS NULL",
        "CREATE INDEX dailies ON rounds (daily) WHERE daily IS NOT NULL",
        "CREATE INDEX duels ON rounds (started) WHERE rival IS NOT NULL",
        "CREATE TABLE settings (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        "CREATE TABLE word_lists (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        f"PRAGMA application_id = {APPLICATION_ID}",
    ),
    (
        "ALTER TABLE rounds ADD COLUMN verdicts TEXT",
        "CREATE TABLE progress (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
    ),
    # These verdicts have no cost in guesses, so they are worked out again.
    ("UPDATE rounds SET verdicts = NULL",),
)
FORMAT = len(MIGRATIONS)
VALUE_TABLES = ("settings", "word_lists", "progress")
"""Each holds JSON values by name."""
PROGRESS = ("shared:", "totals:", "rating:", "mended:")
"""How the names in that table begin."""

COLUMNS = (
    "id, setup, secrets, started, source, daily, guesses, replies, ended, notes, help, rival, "
    "skill, verdicts"
)
"""Of a round. They are always named, so that one added by hand does no harm."""
FURTHEST_DAILY = 500_000  # much further, and its date is off the calendar

_SOURCES = {source.value: source for source in Source}
_NO_NOTES = Notes()


class Damaged(Exception):
    """A file that SQLite can read, but that this program cannot have written."""


def migrate(connection: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        for statement in step:
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def is_complete(connection: sqlite3.Connection, version: int) -> bool:
    """Whether a file has every table and column that its format should have."""
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in chain(*MIGRATIONS[:version]):
            model.execute(statement)
        return set(model.execute(query)) <= set(connection.execute(query))


def write_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Replacing a row gives it the highest rowid, so rowids tell which round was played last."""
    connection.executemany(
        f"REPLACE INTO rounds ({COLUMNS}) VALUES ({', '.join('?' * 14)})", map(_row, records)
    )


def delete_round(connection: sqlite3.Connection, id: str) -> None:
    """Or the result of that name that was brought over."""
    connection.execute("DELETE FROM rounds WHERE id = ?", (id,))
    connection.execute("DELETE FROM progress WHERE name = ?", (id,))


def write_values(connection: sqlite3.Connection, table: str, values: Mapping[str, str]) -> None:
    connection.executemany(f"REPLACE INTO {table} (name, value) VALUES (?, ?)", values.items())


def _row(record: Record) -> tuple[Any, ...]:
    return (
        record.id,
        json.dumps(record.setup.to_dict()),
        " ".join(record.secrets),
        record.started.isoformat(),
        record.source.value,
        record.daily,
        " ".join(record.guesses),
        " ".join(record.replies),
        record.ended and record.ended.isoformat(),
        "/".join(record.notes) if any(record.notes) else "",
        " ".join(record.help),
        _spell_rival(record),
        record.skill,
        spell_verdicts(record),
    )


def _spell_rival(record: Record) -> str | None:
    resigned = {"resigned": True} if record.rival_resigned else {}
    return record.rival and json.dumps(record.rival._asdict() | resigned, ensure_ascii=False)


def spell_verdicts(record: Record) -> str | None:
    if record.verdicts is None:
        return None
    return " ".join("{}:{}:{}:{}:{:d}:{}:{}".format(*verdict) for verdict in record.verdicts)


def read_record(row: tuple[Any, ...]) -> Record:
    """Raises `Damaged` for a row that isn't a round at all. One that is may yet be unsound."""
    try:
        id, setup, secrets, started, source, daily, guesses, replies, ended, *rest = row
        notes, help, rival, skill, verdicts, *_ = *rest, None
        side = {} if rival is None else json.loads(rival)
        resigned = side.pop("resigned", False) is True
        record = Record(
            id,
            _setup(setup),
            tuple(secrets.split()),
            _time(started),
            _SOURCES[source],
            None if daily is None else int(daily),
            tuple(guesses.split()),
            tuple(replies.split()),
            None if ended is None else _time(ended),
            Notes(*notes.split("/")) if notes else _NO_NOTES,
            tuple(help.split()),
            None if rival is None else _rival(**side),
            None if skill is None else int(skill),
            _verdicts(verdicts, guesses.count(" ") + 1),
            resigned,
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Damaged(error) from error
    if not (isinstance(id, str) and record.secrets and abs(record.daily or 0) <= FURTHEST_DAILY):
        raise Damaged("not a round")
    return record


def is_sound(record: Record) -> bool:
    """Whether it plays through, which is too slow to ask of a whole history at once."""
    try:
        record.check()
    except (AttributeError, TypeError, ValueError):
        return False
    return True


def _verdicts(text: Any, guesses: int) -> tuple[Verdict, ...] | None:
    """Any that can't be read will be worked out again."""
    if not isinstance(text, str):
        return None
    try:
        verdicts = tuple(map(_verdict, text.split()))
    except ValueError:
        return None
    return verdicts if len(verdicts) in (0, guesses) else None


@lru_cache(maxsize=1024)
def _verdict(text: str) -> Verdict:
    lesson, skill, luck, best, forced, cost, saved = text.split(":")
    return Verdict(lesson, int(skill), int(luck), best, forced == "1", float(cost), float(saved))


@cache
def _setup(text: str) -> Setup:
    return Setup.from_dict(json.loads(text))


def _rival(
    secret: str, opens: bool, guesses: list[str], replies: list[str], notes: list[str]
) -> Rival:
    return Rival(secret, opens, tuple(guesses), tuple(replies), Notes(*notes))


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError(f"{text} has no UTC offset")
    return time
