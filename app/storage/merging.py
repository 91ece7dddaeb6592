"""Adding what comes from elsewhere to a history."""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from app.storage import deletions
from app.storage.rows import Row, read_record, read_result, record_row, result_row
from app.storage.tables import TOTALS, Table, get_row, get_sound_record, key_of, select, set_row
from core import Record
from core.history.copies import reconcile
from core.history.newspaper import Result
from core.history.stats import Played


class Contents(NamedTuple):
    """All of a history that travels between machines."""

    records: Sequence[Record] = ()
    results: Sequence[Result] = ()
    word_lists: Mapping[str, Any] = {}
    progress: Mapping[str, Any] = {}


class MergeOutcome(Enum):
    """What a merge did with one round, result or set of totals."""

    NEW = auto()
    KNOWN = auto()
    UPDATED = auto()
    """It was here, and was played further, marked or helped since."""
    DELETED_HERE = auto()
    """It wasn't taken, because the player has deleted it from this history."""
    DELETED_THERE = auto()
    """It was removed, because the player has deleted it from the other history."""


class Clash(NamedTuple):
    """Two different accounts of one game. Both are kept, and only one counts."""

    counts: Played
    other: Played


class Change(NamedTuple):
    """One row before and after an import. None stands for a row that isn't there."""

    table: Table
    key: str
    before: Row | None
    after: Row | None


class Merge:
    """One import, inside a transaction, with an account of what it has done."""

    def __init__(self, connection: sqlite3.Connection, *, revive: bool) -> None:
        """Begin a merge. With `revive`, what was deleted here is taken again."""
        self._connection = connection
        self._revive = revive
        self.outcomes: Counter[tuple[Table, MergeOutcome]] = Counter()
        """How many rounds, results and sets of totals had each outcome, by their table."""
        self.clashes: list[Clash] = []
        self.changes: dict[tuple[Table, str], Change] = {}
        """Each row that changed, by its table and key."""

    def add(self, contents: Contents) -> None:
        """Merge these contents into the history."""
        for name, words in contents.word_lists.items():
            self._put("word_lists", name, (name, json.dumps(words)))

        # The progress comes before the games, since it says which of them were deleted.
        for name, value in contents.progress.items():
            if name != TOTALS:
                self._add_progress(name, value)
        if contents.progress:
            self._remove_deleted()

        totals = contents.progress.get(TOTALS)
        if totals and self._admit("progress", (TOTALS, json.dumps(totals))):
            outcome = self._add_progress(TOTALS, totals)
            self.outcomes["progress", outcome] += 1
        for record in contents.records:
            if self._admit("rounds", record_row(record)):
                outcome = self._add_record(record)
                self.outcomes["rounds", outcome] += 1
        for result in contents.results:
            if self._admit("results", result_row(result)):
                outcome = self._add_result(result)
                self.outcomes["results", outcome] += 1

    def _remove_deleted(self) -> None:
        """Remove what the other history says was deleted."""
        for table, key in deletions.stored_but_deleted(self._connection):
            self._put(table, key, None)
            self.outcomes[table, MergeOutcome.DELETED_THERE] += 1

    def _admit(self, table: Table, row: Row) -> bool:
        """Return whether a row may be added. A deleted one is either revived or counted as such."""
        if not deletions.is_deleted(self._connection, table, row):
            return True
        if not self._revive:
            self.outcomes[table, MergeOutcome.DELETED_HERE] += 1
            return False
        undeletion = deletions.undeletion_row(self._connection, table, row)
        self._put("progress", key_of(undeletion), undeletion)
        return True

    def _add_progress(self, name: str, value: Any) -> MergeOutcome:
        """Store a value, unless the one that is here supersedes it."""
        incoming = json.dumps(value)
        if row := get_row(self._connection, "progress", name):
            _name, stored = row
            if not self._supersedes(incoming, stored):
                return MergeOutcome.KNOWN
        self._put("progress", name, (name, incoming))
        return MergeOutcome.NEW

    def _supersedes(self, incoming: str, stored: str) -> bool:
        """Whether an incoming value of progress should replace the stored one. Both are JSON."""
        if incoming == stored:
            return False
        incoming_count = _games_behind(incoming)
        stored_count = _games_behind(stored)
        if incoming_count != stored_count:
            return incoming_count > stored_count
        # What the player brings by hand is a correction. Between machines, a tie must go the same
        # way on both, so the texts decide it.
        return self._revive or incoming > stored

    def _add_record(self, record: Record) -> MergeOutcome:
        """Store a round, or reconcile it with the stored round that has its id."""
        stored = get_sound_record(self._connection, record.id)
        if stored is None:
            self._put("rounds", record.id, record_row(record))
            self._note_clashes(record, self._results_of(record.puzzle))
            return MergeOutcome.NEW

        counting, displaced = reconcile(stored, record)
        stored_counts = counting == stored
        if not stored_counts or counting.verdicts != stored.verdicts:
            self._put("rounds", record.id, record_row(counting))
        if displaced and self._keep_displaced(displaced):
            self.clashes.append(Clash(counting, other=record if stored_counts else stored))
            return MergeOutcome.NEW
        return MergeOutcome.KNOWN if stored_counts else MergeOutcome.UPDATED

    def _keep_displaced(self, practice: Record) -> bool:
        """Store the round that lost a clash, as practice, and return whether it is new here."""
        if deletions.is_deleted(self._connection, "rounds", record_row(practice)):
            return False
        return self._add_record(practice) is MergeOutcome.NEW

    def _add_result(self, result: Result) -> MergeOutcome:
        """Store a result, joined with any stored one that has its puzzle and its score."""
        results = self._results_of(result.puzzle)
        rounds = self._rounds_of(result.puzzle)
        stored = next((other for other in results if other.id == result.id), None)
        joined = result.joined(stored or result)
        self._put("results", result.id, result_row(joined))

        has_round = any(Result.of(record).id == result.id for record in rounds)
        if stored or has_round:
            return MergeOutcome.KNOWN
        self._note_clashes(result, rounds or results)
        return MergeOutcome.NEW

    def _note_clashes(self, new: Played, earlier_accounts: Sequence[Played]) -> None:
        """Note each earlier account of the same puzzle that has another score."""
        for earlier in earlier_accounts:
            if new.result != earlier.result:
                counting, other = sorted((new, earlier), key=_precedence)
                self.clashes.append(Clash(counting, other))

    def _results_of(self, puzzle: int | None) -> list[Result]:
        rows = select(self._connection, "results", "puzzle = ?", puzzle)
        return [read_result(row) for row in rows]

    def _rounds_of(self, puzzle: int) -> list[Record]:
        rows = select(self._connection, "rounds", "puzzle = ?", puzzle)
        return [read_record(row) for row in rows]

    def _put(self, table: Table, key: str, row: Row | None) -> None:
        """Store a row, or delete one if given None, and note the change."""
        stored = get_row(self._connection, table, key)
        if stored == row:
            return
        set_row(self._connection, table, key, row)
        earlier = self.changes.get((table, key))
        before = earlier.before if earlier else stored
        self.changes[table, key] = Change(table, key, before, row)


def _precedence(account: Played) -> tuple[bool, bool, int]:
    """Return a key that sorts a round with words first, and after that the worse score."""
    return isinstance(account, Result), account.won, -account.turns


def _games_behind(text: str) -> int:
    """Return how many games, puzzles or deletions a value of progress rests on.

    A text that isn't JSON ranks below every value.
    """
    try:
        value = json.loads(text)
    except (TypeError, ValueError):
        return -1
    if isinstance(value, dict):
        value = value.get("puzzles", value.get("played"))
    return value if isinstance(value, int) else 0
