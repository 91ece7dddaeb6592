"""Rebuilding a damaged history from whatever can still be read of it and of its backups."""

import json
import shutil
import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import date
from glob import escape
from pathlib import Path

from app.storage import deletions
from app.storage.backups import Backups, unused_numbered_path
from app.storage.old_formats import result_in_old_entry
from app.storage.outdated_reviews import (
    FIRST_FORMAT_WITH_CURRENT_REVIEWS,
    entry_text_without_outdated_review,
    record_without_outdated_review,
)
from app.storage.rows import Damaged, is_sound, read_record, read_result
from app.storage.schema import FORMAT, migrate
from app.storage.tables import (
    PROGRESS_PREFIXES,
    VALUE_TABLES,
    ValueTable,
    delete_row,
    write_records,
    write_results,
    write_rows,
)
from app.words.own import OwnWords
from core import Record
from core.history.newspaper import Result
from core.phrases import counted

_BACKUPS_READ = 2  # the latest may be damaged too


def rescue(path: Path) -> str:
    """Rebuild the damaged history at `path`, and return a message about it for the player.

    The new file has every row that can be read from the damaged file and its latest backups. A copy
    of the damaged file is kept, unless it was empty. The caller must hold the writer lock.
    """
    damaged_bytes = path.read_bytes()
    recovered = _Recovered()
    latest_backups = Backups(path).newest_first()[:_BACKUPS_READ]
    for backup in reversed(latest_backups):  # oldest first, so that newer rows override older
        with suppress(OSError):  # an unreadable backup is skipped
            recovered.add_file(backup.read_bytes())
    recovered.add_file(damaged_bytes)

    with new_history(path) as connection:
        recovered.write(connection)
        damaged_copy = _copy_damaged_file(path, damaged_bytes) if damaged_bytes else None

    rescued = f"{counted(len(recovered.rounds), 'round')} could be rescued"
    ids_in_damaged_file = recovered.ids_in_last_added_file
    only_in_backups = recovered.rounds.keys() - ids_in_damaged_file
    if only_in_backups:
        rescued += f", {len(only_in_backups):,} of them from a backup"
    if damaged_copy:
        return f"Your history file was damaged; {rescued}. It is kept as {damaged_copy}"
    return f"Your history file was empty; {rescued}."


class _Recovered:
    """The rounds, results and named values recovered from a history's files.

    Files must be added from oldest to newest, because newer data overrides older.
    """

    def __init__(self) -> None:
        """Start an empty collection of the data that is rescued from a history's files."""
        self.rounds: dict[str, Record] = {}
        """The best version so far of each round, by its id."""
        self.ids_in_last_added_file: set[str] = set()
        """The ids of the rounds that were in the file most recently given to `add_file`."""
        self._results: dict[str, Result] = {}
        self._values: dict[ValueTable, dict[str, str]] = {table: {} for table in VALUE_TABLES}
        """For each table of named values, such as the settings, the JSON text under each name."""

    def add_file(self, data: bytes) -> None:
        """Add every readable row from the bytes of an SQLite file, skipping damaged rows.

        A raw row doesn't say which table it belongs to, so that is inferred from its columns: two
        strings are a named value, a string and then an integer begin a result, and anything else is
        tried as a round.
        """
        # This is imported late, for a quicker start.
        from app.storage.pages import readable_rows, stated_format

        # A file whose format is in doubt counts as an old one, as a review can be made again.
        has_current_reviews = FIRST_FORMAT_WITH_CURRENT_REVIEWS <= stated_format(data) <= FORMAT
        rounds = []
        for row in readable_rows(data):
            with suppress(Damaged, RecursionError, ValueError):
                match row:
                    case (str(name), str(value)) if has_current_reviews:
                        self._add_value(name, value)
                    case (str(name), str(value)):
                        self._add_value(name, entry_text_without_outdated_review(name, value))
                    case (str(id), int(), *_):
                        self._results[id] = read_result(row)
                    case _:
                        rounds.append(read_record(row))
        if not has_current_reviews:
            rounds = [record_without_outdated_review(record) for record in rounds]
        self._add_rounds(rounds)

    def write(self, connection: sqlite3.Connection) -> None:
        """Write everything into a new history, except what the player had deleted."""
        write_records(connection, self.rounds.values())
        write_results(connection, self._results.values())
        for value_table, values in self._values.items():
            write_rows(connection, value_table, values.items())
        # An older backup may have brought back rows that the player has deleted since.
        for table, key in deletions.stored_but_deleted(connection):
            delete_row(connection, table, key)
            if key in self.rounds:  # the row is a round, which mustn't be counted as rescued
                del self.rounds[key]

    def _add_value(self, name: str, text: str) -> None:
        """Add a named JSON value, after inferring its table from its name or its content.

        A word list is recognized by its key "answers", and is dropped if it is invalid. Anything
        unrecognized is taken to be a setting.
        """
        value = json.loads(text)
        if result := result_in_old_entry(name, value):
            self._results[result.id] = result
        elif name.startswith(PROGRESS_PREFIXES):
            self._values["progress"][name] = text
        elif isinstance(value, dict) and "answers" in value:
            is_valid_word_list = OwnWords.restored(name, value) is not None
            if is_valid_word_list:
                self._values["word_lists"][name] = text
        else:
            self._values["settings"][name] = text

    def _add_rounds(self, rounds: list[Record]) -> None:
        """Add the rounds from a newer file, and set `ids_in_last_added_file` to their ids.

        Each replaces the version from an older file, unless `_should_keep_old` prefers that one.
        """
        missing_ids_by_fingerprint = self._ids_missing_from(rounds)

        self.ids_in_last_added_file = set()
        for new in rounds:
            id = new.id
            if id not in self.rounds:
                # If its other fields match a round that went missing, then it is that round with
                # a corrupted id. Otherwise it is a new round, and keeps its id.
                id = missing_ids_by_fingerprint.get(_fingerprint(new), id)
            old = self.rounds.pop(id, None)  # popped, so that rounds take the newer file's order
            if old and _should_keep_old(old, new):
                self.rounds[id] = old
            else:
                self.rounds[id] = replace(new, id=id)
            self.ids_in_last_added_file.add(id)

    def _ids_missing_from(self, newer_rounds: list[Record]) -> dict[Hashable, str]:
        """Return the ids of the rounds so far that `newer_rounds` lacks, by their fingerprints."""
        newer_ids = {record.id for record in newer_rounds}
        return {_fingerprint(old): id for id, old in self.rounds.items() if id not in newer_ids}


def _fingerprint(record: Record) -> Hashable:
    """Return a key that identifies a round without using its id, which may be corrupted."""
    return record.started, record.secrets, record.guesses, record.daily, record.place


def _should_keep_old(old: Record, new: Record) -> bool:
    """Whether to keep the version of a round from an older file instead of the newer version.

    A valid older version is kept if the newer one seems to be damaged. It seems so if it is
    invalid, or if it has changed without being played any further.
    """
    if old == new or not is_sound(old):
        return False
    # Play only adds guesses, so a newer version that differs should be further on.
    new_has_made_no_progress = old.continues(new)  # `old` has every guess that `new` has
    return new_has_made_no_progress or not is_sound(new)


def _copy_damaged_file(path: Path, data: bytes) -> Path:
    """Save a copy of the damaged file at `path`, whose bytes are `data`, and return its path.

    The file is copied rather than moved, so that the history exists at every moment. On a full disk
    a rescue may be attempted several times, so an identical earlier copy is reused, and an
    incomplete copy is never left behind.
    """
    for earlier in path.parent.glob(f"{escape(path.stem)}-damaged-*"):
        if earlier.read_bytes() == data:
            return earlier
    copy_path = unused_numbered_path(path.with_stem(f"{path.stem}-damaged-{date.today():%Y%m%d}"))
    partial = path.with_name(f".{path.name}-aside")
    try:
        shutil.copy2(path, partial)
        return partial.replace(copy_path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def new_history(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a connection to a new, empty history, which replaces `path` when the block ends.

    The history is built in a temporary file, and is moved into place only if the block succeeds. So
    this program never leaves an empty or half-written history at `path`.
    """
    path = path.resolve()
    temporary = path.with_name(f".{path.name}-new")
    try:
        temporary.unlink(missing_ok=True)
        with closing(sqlite3.connect(temporary, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode = MEMORY")
            connection.execute("BEGIN")
            migrate(connection, version=0)
            yield connection
            connection.execute("COMMIT")
        if path.exists():
            shutil.copymode(path, temporary)
        for suffix in ("-journal", "-wal", "-shm"):  # SQLite would apply them to the new file
            path.with_name(path.name + suffix).unlink(missing_ok=True)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
