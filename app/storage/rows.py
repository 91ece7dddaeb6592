"""How a record or a result becomes a row, and back."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from app.storage.old_formats import with_fields
from core import Absence, Notes, Place, Record, Rival, Setup, Source, Verdict
from core.history.newspaper import Result

Row = tuple[Any, ...]

FIRST_COLUMNS = (
    "id, setup, secrets, started, source, daily, guesses, replies, ended, notes, help, rival, skill"
)
"""Those that a round has in every format."""
COLUMNS = {
    "rounds": f"{FIRST_COLUMNS}, verdicts, any_word, match_id, match_game, puzzle, markings",
    "results": "id, puzzle, won, turns, hard, replies",
    "settings": "name, value",
    "word_lists": "name, value",
    "progress": "name, value",
}
"""Of each table, its key first. They are always named, so that one added by hand does no harm."""
VALUE_TABLES = ("settings", "word_lists", "progress")
"""Each holds JSON values by name."""
TOTALS = "totals:wordle"
PROGRESS = ("totals:", "rating:", "mended:", "trial:", "deleted:", "reply:", "sent:")
"""How the names in that table begin."""
FURTHEST_DAILY = 500_000  # much further, and its date is off the calendar

_SOURCES = {source.value: source for source in Source}
_NO_NOTES = Notes()
_LATER: Row = None, False, None, None, None, 0  # for the columns that an older format lacks


class Damaged(Exception):
    """A file that SQLite can read, but that this program cannot have written."""


def select(connection: sqlite3.Connection, table: str, where: str, *values: object) -> list[Row]:
    return connection.execute(
        f"SELECT {COLUMNS[table]} FROM {table} WHERE {where}", values
    ).fetchall()


def get_row(connection: sqlite3.Connection, table: str, key: str) -> Row | None:
    return next(iter(select(connection, table, f"{_key(table)} = ?", key)), None)


def write_rows(connection: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    """Replacing a row gives it the highest rowid, so rowids tell which round was played last."""
    blanks = ", ".join("?" for _ in COLUMNS[table].split(","))
    connection.executemany(f"REPLACE INTO {table} ({COLUMNS[table]}) VALUES ({blanks})", rows)


def delete_row(connection: sqlite3.Connection, table: str, key: str) -> None:
    connection.execute(f"DELETE FROM {table} WHERE {_key(table)} = ?", (key,))


def put_row(connection: sqlite3.Connection, table: str, key: str, row: Row | None) -> None:
    """Store a row under this key or, given None, delete the one that is there."""
    if row:
        write_rows(connection, table, [row])
    else:
        delete_row(connection, table, key)


def _key(table: str) -> str:
    return COLUMNS[table].partition(",")[0]


def write_records(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    write_rows(connection, "rounds", map(record_row, records))


def write_results(connection: sqlite3.Connection, results: Iterable[Result]) -> None:
    write_rows(connection, "results", map(result_row, results))


def stored_record(connection: sqlite3.Connection, id: str) -> Record | None:
    """If there is one, and it is sound."""
    row = get_row(connection, "rounds", id)
    return record if row and is_sound(record := read_record(row)) else None


def result_row(result: Result) -> Row:
    return result.id, result.puzzle, result.won, result.turns, result.hard, " ".join(result.replies)


def read_result(row: Row) -> Result:
    """Raises `Damaged`."""
    try:
        id, puzzle, won, turns, hard, replies = row
        result = Result(int(puzzle), bool(won), int(turns), bool(hard), tuple(replies.split()))
    except (AttributeError, TypeError, ValueError) as error:
        raise Damaged(error) from error
    if result.id != id:
        raise Damaged("not a result")
    return result


def record_row(record: Record) -> Row:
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
        record.any_word,
        *(record.place or (None, None)),
        record.puzzle,
        record.markings,
    )


def _spell_rival(record: Record) -> str | None:
    if record.rival is None:
        return None
    fields = record.rival._asdict()
    if record.rival_resigned:
        fields["resigned"] = True
    if record.absence:
        fields["absence"] = record.absence
    return json.dumps(fields, ensure_ascii=False)


def spell_verdicts(record: Record) -> str | None:
    if record.verdicts is None:
        return None
    return " ".join("{}:{}:{}:{}:{:d}:{}:{}".format(*verdict) for verdict in record.verdicts)


def read_record(row: Row) -> Record:
    """Raises `Damaged` for a row that isn't a round at all. One that is may yet be unsound."""
    try:
        id, setup, secrets, started, source, daily, guesses, replies, ended, *rest = row
        notes, help, rival, skill, *later = rest
        is_old = len(later) < len(_LATER)
        verdicts, any_word, match, game, puzzle, markings, *_ = _LATER if is_old else later
        side = {} if rival is None else json.loads(rival)
        resigned = side.pop("resigned", False) is True
        absence = side.pop("absence", None)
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
            read_verdicts(verdicts, guesses.count(" ") + 1),
            resigned,
            bool(any_word),
            None if match is None else Place(str(match), int(game)),
            None if puzzle is None else int(puzzle),
            int(markings),
            None if absence is None else Absence(absence),
        )
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise Damaged(error) from error
    if not (isinstance(id, str) and record.secrets and abs(record.daily or 0) <= FURTHEST_DAILY):
        raise Damaged("not a round")
    return with_fields(record) if is_old else record


def is_sound(record: Record) -> bool:
    """Whether it plays through, which is too slow to ask of a whole history at once."""
    try:
        record.check()
    except (AttributeError, TypeError, ValueError):
        return False
    return True


def read_verdicts(text: Any, guesses: int) -> tuple[Verdict, ...] | None:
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
    secret: str,
    opens: bool,
    guesses: list[str],
    replies: list[str],
    notes: list[str],
    name: str = "",
) -> Rival:
    return Rival(secret, opens, tuple(guesses), tuple(replies), Notes(*notes), name)


def _time(text: str) -> datetime:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None:
        raise ValueError(f"{text} has no UTC offset")
    return time
