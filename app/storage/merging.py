"""Merging imported rounds, results, word lists and progress into a history."""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from app.storage import deletions
from app.storage.friend_entries import (
    FRIEND_PREFIXES,
    SCORES_PREFIX,
    count_friends_games,
    is_judged_copy,
    link_in_entry,
    reply_code_in_entry,
)
from app.storage.friend_scores import FriendScores
from app.storage.rows import Row, read_record, read_result, record_row, result_row
from app.storage.tables import TOTALS, Table, get_row, get_sound_record, key_of, select, set_row
from core import Record
from core.history.copies import reconcile
from core.history.newspaper import Result
from core.history.stats import Played


class Contents(NamedTuple):
    """The parts of a history that are exported and imported, which is all but the settings."""

    records: Sequence[Record] = ()
    results: Sequence[Result] = ()
    word_lists: Mapping[str, Any] = {}
    progress: Mapping[str, Any] = {}


class MergeOutcome(Enum):
    """What a merge did with one round, result or set of totals."""

    NEW = auto()
    KNOWN = auto()
    UPDATED = auto()
    """It was already stored, but the incoming copy has more guesses, letter notes or help."""
    DELETED_HERE = auto()
    """It wasn't taken, because the player has deleted it from this history."""
    DELETED_THERE = auto()
    """It was removed, because the player has deleted it from the other history."""


class Clash(NamedTuple):
    """Two conflicting records of one game. Both are stored, but statistics use only `counts`."""

    counts: Played
    other: Played


class Change(NamedTuple):
    """One row before and after an import. None means that the row didn't exist at that time."""

    table: Table
    key: str
    before: Row | None
    after: Row | None


class Merge:
    """A merge of imported data into a history, in an open transaction.

    Call `add` to merge. Afterwards, `outcomes`, `clashes` and `changes` report what was done.
    """

    def __init__(self, connection: sqlite3.Connection, *, revive: bool) -> None:
        """Begin a merge. If `revive` is true, games that were deleted here are imported again."""
        self._connection = connection
        self._revives_deleted = revive
        self.outcomes: Counter[tuple[Table, MergeOutcome]] = Counter()
        """How many rounds, results and sets of totals had each outcome, by their table."""
        self.friends_games: Counter[MergeOutcome] = Counter()
        """How many of friends' games had each outcome."""
        self.clashes: list[Clash] = []
        self.changes: dict[tuple[Table, str], Change] = {}
        """Each row that changed, by its table and key."""

    def add(self, contents: Contents) -> None:
        """Merge word lists, progress, totals, rounds and results into the history."""
        for name, words in contents.word_lists.items():
            self._set_row("word_lists", name, (name, json.dumps(words)))

        # The progress comes before the games, since it says which of them were deleted.
        for name, value in contents.progress.items():
            can_be_deleted = name == TOTALS or name.startswith(FRIEND_PREFIXES)
            if not can_be_deleted:
                self._add_progress(name, value)
        if contents.progress:
            self._remove_deleted_rows()

        self._add_totals_and_games(contents)
        for name, value in contents.progress.items():
            if name.startswith(FRIEND_PREFIXES):
                self._add_friend_entry(name, value)

    def _add_friend_entry(self, name: str, value: Any) -> None:
        """Merge a friend's scores, reply code or name, unless the friend has been removed.

        A malformed entry is left out, so that it can't replace a sound one.
        """
        if not self._admit_unless_deleted("progress", (name, json.dumps(value))):
            return
        if link_in_entry(name, value):
            self._add_progress(name, value)
        elif reply_code_in_entry(name, value):
            is_known = get_row(self._connection, "progress", name) is not None
            self.friends_games[MergeOutcome.KNOWN if is_known else MergeOutcome.NEW] += 1
            self._add_progress(name, value)
        elif name.startswith(SCORES_PREFIX) and (scores := FriendScores.from_value(value)):
            self._add_friend_scores(name, scores)

    def _add_friend_scores(self, name: str, incoming: FriendScores) -> None:
        """Combine a friend's scores with any that are stored in the entry of this name."""
        stored = None
        if stored_row := get_row(self._connection, "progress", name):
            _name, stored_text = stored_row
            stored = FriendScores.from_text(stored_text)
        combined = stored.joined(incoming) if stored else incoming
        self._set_row("progress", name, (name, json.dumps(combined.value)))

        stored_scores = stored.scores if stored else {}
        for puzzle in incoming.scores:
            if puzzle not in stored_scores:
                self.friends_games[MergeOutcome.NEW] += 1
            elif stored_scores[puzzle] == combined.scores[puzzle]:
                self.friends_games[MergeOutcome.KNOWN] += 1
            else:
                self.friends_games[MergeOutcome.UPDATED] += 1

    def _add_totals_and_games(self, contents: Contents) -> None:
        """Merge the totals, rounds and results, and count each one's outcome under its table."""
        # The newspaper's totals are a row of the table "progress", but can be deleted like a game.
        totals = contents.progress.get(TOTALS)
        if totals and self._admit_unless_deleted("progress", (TOTALS, json.dumps(totals))):
            outcome = self._add_progress(TOTALS, totals)
            self.outcomes["progress", outcome] += 1
        for record in contents.records:
            if self._admit_unless_deleted("rounds", record_row(record)):
                outcome = self._add_record(record)
                self.outcomes["rounds", outcome] += 1
        for result in contents.results:
            if self._admit_unless_deleted("results", result_row(result)):
                outcome = self._add_result(result)
                self.outcomes["results", outcome] += 1

    def _remove_deleted_rows(self) -> None:
        """Remove the stored rows that the player has deleted "there", in the imported history."""
        for table, key in deletions.stored_but_deleted(self._connection):
            if row := get_row(self._connection, table, key):
                self._count_deleted(table, row, MergeOutcome.DELETED_THERE)
            self._set_row(table, key, row=None)  # which deletes it

    def _count_deleted(self, table: Table, row: Row, outcome: MergeOutcome) -> None:
        """Count a deleted row under an outcome. A friend's entry counts as the games in it."""
        if table == "progress" and key_of(row).startswith(FRIEND_PREFIXES):
            name, text = row
            self.friends_games[outcome] += count_friends_games(name, text)
        else:
            self.outcomes[table, outcome] += 1

    def _admit_unless_deleted(self, table: Table, row: Row) -> bool:
        """Return whether an incoming row may be added, given that the player may have deleted it.

        A row that isn't marked as deleted is always allowed. If it is, and this merge restores
        deleted games, the mark is cancelled and the row is allowed. Otherwise the row is refused,
        and is counted as deleted here.
        """
        if not deletions.is_deleted(self._connection, table, row):
            return True
        if not self._revives_deleted:
            self._count_deleted(table, row, MergeOutcome.DELETED_HERE)
            return False
        undeletion = deletions.undeletion_row(self._connection, table, row)
        # The marks of deletion are kept in the table of progress, so that exports carry them.
        self._set_row("progress", key_of(undeletion), undeletion)
        return True

    def _add_progress(self, name: str, value: Any) -> MergeOutcome:
        """Store a progress entry unless the stored one is as recent, and return the outcome."""
        incoming = json.dumps(value)
        stored_row = get_row(self._connection, "progress", name)
        if stored_row is not None:
            _name, stored = stored_row
            if not self._supersedes(name, incoming, stored):
                return MergeOutcome.KNOWN
        self._set_row("progress", name, (name, incoming))
        return MergeOutcome.NEW

    def _supersedes(self, name: str, incoming: str, stored: str) -> bool:
        """Whether an incoming progress value should replace the stored one. Both are JSON text.

        Counts only grow, so the value with the higher count is the more recent, and wins. Of two
        copies of a friend's game, the one that has been judged wins.
        """
        if incoming == stored or is_judged_copy(name, stored, incoming):
            return False
        if is_judged_copy(name, incoming, stored):
            return True
        incoming_count = _progress_count(incoming)
        stored_count = _progress_count(stored)
        if incoming_count != stored_count:
            return incoming_count > stored_count

        # The counts are equal, but the values differ.
        if self._revives_deleted:  # the player asked for this very data, so it is a correction
            return True
        # Any fixed rule would do. This one makes two machines choose the same value.
        return incoming > stored

    def _add_record(self, record: Record) -> MergeOutcome:
        """Store an incoming round, and return the outcome.

        If a round with the same id is stored, the two are reconciled. When one continues the other,
        they are combined. When they were played differently, one of them keeps the id and counts in
        the statistics, the other is stored as a practice round, and a clash is recorded.
        """
        stored = get_sound_record(self._connection, record.id)
        if stored is None:
            self._set_row("rounds", record.id, record_row(record))
            self._note_clashes(record, self._results_of(record.puzzle))
            return MergeOutcome.NEW

        winner, practice_copy = reconcile(stored, record)
        stored_is_winner = winner == stored
        review_has_changed = winner.verdicts != stored.verdicts  # `==` on records ignores reviews
        if not stored_is_winner or review_has_changed:
            self._set_row("rounds", record.id, record_row(winner))
        # There is a practice copy only if the two were played differently. It is the loser.
        if practice_copy is not None and self._add_practice_copy(practice_copy):
            loser = record if stored_is_winner else stored
            self.clashes.append(Clash(counts=winner, other=loser))
            return MergeOutcome.NEW
        return MergeOutcome.KNOWN if stored_is_winner else MergeOutcome.UPDATED

    def _add_practice_copy(self, practice: Record) -> bool:
        """Store the practice copy of a round that lost a conflict, unless it is marked as deleted.

        Returns whether the copy is new to this history.
        """
        if deletions.is_deleted(self._connection, "rounds", record_row(practice)):
            return False
        return self._add_record(practice) is MergeOutcome.NEW

    def _add_result(self, result: Result) -> MergeOutcome:
        """Store an incoming result, which is a Wordle score without words, and return the outcome.

        It is combined with any stored result of the same puzzle and score. It is already known if
        a stored result or round has that puzzle and score.
        """
        results = self._results_of(result.puzzle)
        rounds = self._rounds_of(result.puzzle)
        # Two results have the same id if they have the same puzzle and score.
        same_result = next((other for other in results if other.id == result.id), None)
        results_of_rounds = [Result.of(record) for record in rounds]
        has_same_round = any(other.id == result.id for other in results_of_rounds)

        combined = result.joined(same_result) if same_result else result
        self._set_row("results", result.id, result_row(combined))
        if same_result or has_same_round:
            return MergeOutcome.KNOWN

        # A full round outranks any result, so the other results matter only if there is no round.
        competing_games = rounds if rounds else results
        self._note_clashes(result, competing_games)
        return MergeOutcome.NEW

    def _note_clashes(self, new: Played, earlier_games: Sequence[Played]) -> None:
        """Record a clash with each earlier game of the same puzzle that has a different score."""
        for earlier in earlier_games:
            if new.result != earlier.result:
                game_that_counts, other_game = sorted((new, earlier), key=_precedence)
                self.clashes.append(Clash(counts=game_that_counts, other=other_game))

    def _results_of(self, puzzle: int | None) -> list[Result]:
        """Return the stored results for this newspaper puzzle number. None matches nothing."""
        rows = select(self._connection, "results", "puzzle = ?", puzzle)
        return [read_result(row) for row in rows]

    def _rounds_of(self, puzzle: int) -> list[Record]:
        """Return the stored rounds for this newspaper puzzle number."""
        rows = select(self._connection, "rounds", "puzzle = ?", puzzle)
        return [read_record(row) for row in rows]

    def _set_row(self, table: Table, key: str, row: Row | None) -> None:
        """Store a row under this key, or delete the key's row if `row` is None.

        The change is recorded in `changes`. If a row changes twice, its original `before` is kept.
        """
        stored = get_row(self._connection, table, key)
        if stored == row:
            return
        set_row(self._connection, table, key, row)
        earlier = self.changes.get((table, key))
        before = earlier.before if earlier else stored
        self.changes[table, key] = Change(table, key, before, row)


def _precedence(game: Played) -> tuple[bool, bool, int]:
    """Return a sort key for conflicting games of one puzzle. The game that counts sorts first.

    A full round comes before a result without words. After that the worse score comes first,
    because a second attempt at a puzzle is likely to be the better one.
    """
    lacks_words = isinstance(game, Result)
    most_guesses_first = -game.turns
    return lacks_words, game.won, most_guesses_first  # False sorts first, so a loss precedes a win


def _progress_count(text: str) -> int:
    """Return the count in a JSON progress value. Of two values, the newer has the higher count.

    A training rating, such as `{"puzzles": 12, ...}`, gives 12.
    Imported totals, such as `{"played": 300, ...}`, give 300.
    A friend's link, such as `{"changes": 3, ...}`, gives 3.
    A deletion counter, such as `2`, gives 2.
    Any other value gives 0. Invalid JSON gives -1, so that any valid value replaces it.
    """
    try:
        value = json.loads(text)
    except (TypeError, ValueError):
        return -1
    if isinstance(value, dict):
        counts = [value[field] for field in ("puzzles", "played", "changes") if field in value]
        value = counts[0] if counts else None
    return value if isinstance(value, int) else 0
