"""Adding what comes from elsewhere to a history."""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from app.storage import deletions
from app.storage.rows import (
    TOTALS,
    Row,
    get_row,
    put_row,
    read_record,
    read_result,
    record_row,
    result_row,
    select,
    stored_record,
)
from core import Record
from core.history.copies import reconcile
from core.history.newspaper import Result
from core.history.stats import Played

_PUZZLE = "puzzle = ?"


class Contents(NamedTuple):
    """All of a history that travels between machines."""

    records: Sequence[Record] = ()
    results: Sequence[Result] = ()
    word_lists: Mapping[str, Any] = {}
    progress: Mapping[str, Any] = {}


class MergeOutcome(Enum):
    NEW = auto()
    KNOWN = auto()
    UPDATED = auto()
    """It was here, and was played further, marked or helped since."""
    DELETED_HERE = auto()
    DELETED_THERE = auto()


class Clash(NamedTuple):
    """Two accounts of one game. Both are kept."""

    counts: Played
    other: Played


class Change(NamedTuple):
    """One row before and after an import. None stands for a row that isn't there."""

    table: str
    key: str
    before: Row | None
    after: Row | None


class Merge:
    """One import, inside a transaction."""

    def __init__(self, connection: sqlite3.Connection, *, revive: bool) -> None:
        """With `revive`, what was deleted here is taken again."""
        self._connection, self._revive = connection, revive
        self.fates: Counter[tuple[str, MergeOutcome]] = Counter()
        """By the table of each round, result or set of totals."""
        self.clashes: list[Clash] = []
        self.changes: dict[tuple[str, str], Change] = {}
        """Each row that changed, by its table and key."""

    def add(self, contents: Contents) -> None:
        for name, words in contents.word_lists.items():
            self._put("word_lists", name, (name, json.dumps(words)))
        for name, value in contents.progress.items():
            if name != TOTALS:
                self._add_progress(name, value)
        if contents.progress:
            for table, key in deletions.overdue(self._connection):
                self._put(table, key, None)
                self.fates[table, MergeOutcome.DELETED_THERE] += 1
        totals = contents.progress.get(TOTALS)
        if totals and self._welcome("progress", (TOTALS, json.dumps(totals))):
            is_new = self._add_progress(TOTALS, totals)
            self.fates["progress", MergeOutcome.NEW if is_new else MergeOutcome.KNOWN] += 1
        for record in contents.records:
            if self._welcome("rounds", record_row(record)):
                self.fates["rounds", self._add_record(record)] += 1
        for result in contents.results:
            if self._welcome("results", result_row(result)):
                self.fates["results", self._add_result(result)] += 1

    def _add_progress(self, name: str, value: Any) -> bool:
        """Of two values, the one that rests on more. Returns whether that is this one."""
        ours = get_row(self._connection, "progress", name)
        theirs = name, json.dumps(value)
        # Between machines a tie must go the same way on both. What the player brings corrects it.
        depth = 1 if self._revive else 2
        wins = ours != theirs and (
            not ours or _extent(theirs[1])[:depth] >= _extent(ours[1])[:depth]
        )
        if wins:
            self._put("progress", name, theirs)
        return wins

    def _add_record(self, record: Record) -> MergeOutcome:
        if (stored := stored_record(self._connection, record.id)) is None:
            self._put("rounds", record.id, record_row(record))
            self._compare(record, self._results(record.puzzle))
            return MergeOutcome.NEW
        whole, other = reconcile(stored, record)
        if whole != stored or whole.verdicts != stored.verdicts:
            self._put("rounds", record.id, record_row(whole))
        wanted = other and not deletions.is_deleted(self._connection, "rounds", record_row(other))
        if other and wanted and self._add_record(other) is MergeOutcome.NEW:
            self.clashes.append(Clash(whole, record if whole == stored else stored))
            return MergeOutcome.NEW
        return MergeOutcome.KNOWN if whole == stored else MergeOutcome.UPDATED

    def _add_result(self, result: Result) -> MergeOutcome:
        others = self._results(result.puzzle)
        games = [read_record(r) for r in select(self._connection, "rounds", _PUZZLE, result.puzzle)]
        stored = next((other for other in others if other.id == result.id), None)
        self._put("results", result.id, result_row(result.joined(stored or result)))
        if stored or any(Result.of(game).id == result.id for game in games):
            return MergeOutcome.KNOWN
        self._compare(result, games or others)
        return MergeOutcome.NEW

    def _compare(self, new: Played, accounts: Sequence[Played]) -> None:
        for old in accounts:
            if new.result != old.result:
                ranked = sorted((new, old), key=lambda p: (isinstance(p, Result), p.won, -p.turns))
                self.clashes.append(Clash(*ranked))

    def _results(self, puzzle: int | None) -> list[Result]:
        return list(map(read_result, select(self._connection, "results", _PUZZLE, puzzle)))

    def _welcome(self, table: str, row: Row) -> bool:
        if (pardon := deletions.pardon(self._connection, table, row)) and self._revive:
            self._put("progress", pardon[0], pardon)
        elif pardon:
            self.fates[table, MergeOutcome.DELETED_HERE] += 1
        return not pardon or self._revive

    def _put(self, table: str, key: str, row: Row | None) -> None:
        stored = get_row(self._connection, table, key)
        if stored == row:
            return
        put_row(self._connection, table, key, row)
        earlier = self.changes.get((table, key))
        before = earlier.before if earlier else stored
        self.changes[table, key] = Change(table, key, before, row)


def _extent(text: str) -> tuple[int, str]:
    """How much a value rests on, and its text to settle a tie."""
    try:
        value = json.loads(text)
    except (TypeError, ValueError):
        return -1, ""
    count = value.get("puzzles", value.get("played")) if isinstance(value, dict) else value
    return count if isinstance(count, int) else 0, text
