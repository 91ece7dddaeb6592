"""Exporting the whole history, as the text of a JSON or a CSV file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from app.session.history.friends import Friends
from app.session.player import Player
from app.storage import exchange, spreadsheet
from app.storage.errors import StorageError
from app.storage.friend_entries import FRIEND_PREFIXES, reply_code_in_entry
from app.storage.merging import Contents
from app.storage.tables import TOTALS
from app.words.textfile import decode
from core import GameError
from core.history.newspaper import results_that_count
from core.phrases import counted, listed

__all__ = ["Export", "StorageError", "reading_all", "require_history"]

_BYTE_ORDER_MARK = "\ufeff"


def require_history(player: Player) -> None:
    """Raise `StorageError` if the history has a problem, which could make an answer wrong."""
    if player.history.problem:
        raise StorageError(player.history.problem)


@contextmanager
def reading_all(player: Player) -> Iterator[None]:
    """Raise `StorageError` after the block if any read of the history failed inside it.

    A failure to write, as when the history is full, doesn't raise.
    """
    history = player.history
    failed_before = history.failed_reads
    yield
    if history.failed_reads > failed_before:
        raise StorageError(history.problem or "the history couldn't be read")


class Export:
    """A snapshot of a player's history, including any changes that aren't on disk yet.

    If `with_live_secrets` is false, it leaves out whatever would reveal the secret of a puzzle that
    the player hasn't finished. Creating it raises `StorageError` if any of the history can't be
    read.
    """

    def __init__(self, player: Player, *, with_live_secrets: bool = True) -> None:
        """Read the player's history, ready to be written out as JSON or CSV.

        If `with_live_secrets` is false, anything that would reveal the secret of an unfinished
        round is left out.
        """
        with reading_all(player):
            whole = player.history.contents()
            self._contents = whole if with_live_secrets else _without_live_secrets(player, whole)
        self.records = self._contents.records
        self.results = results_that_count(self._contents.results, self.records)
        self._rounds_left_out = len(whole.records) - len(self.records)
        # Friends' games are stored in `progress`, and nothing else is ever dropped from it.
        self._friends_games_left_out = len(whole.progress) - len(self._contents.progress)

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing at all to export."""
        records, results, word_lists, progress = self._contents
        return not (records or results or word_lists or progress)

    def json(self) -> str:
        """Return the text of a JSON file, which has everything."""
        return exchange.to_json(self._contents)

    def csv(self) -> str:
        """Return the text of a CSV file, which has a row for each result and each round."""
        text = spreadsheet.to_csv([*self.results, *self.records])
        # Excel reads a file as UTF-8 only if it begins with a byte order mark. ASCII needs none.
        return text if text.isascii() else _BYTE_ORDER_MARK + text

    def summary(self, *, csv: bool) -> str:
        """Return a few sentences on what the file holds, and what it leaves out."""
        held = [counted(len(self.records), "round")]
        if self.results:
            held.append(counted(len(self.results), "result"))
        json_only = self._json_only_parts()
        if not csv:
            held += json_only

        sentences = [f"Exported {listed(held)}."]
        if csv and json_only:
            sentences.append(f"Only a JSON export has {listed(json_only)}.")
        left_out = self._parts_left_out()
        if left_out:
            sentences.append(f"Left out {listed(left_out)}, which would give a secret away.")
        return " ".join(sentences)

    def _json_only_parts(self) -> list[str]:
        """Return a phrase for each part of the history that a CSV file can't hold."""
        entry_names = self._contents.progress.keys()
        friends_entry_names = {name for name in entry_names if name.startswith(FRIEND_PREFIXES)}
        other_entry_names = entry_names - friends_entry_names - {TOTALS}
        parts = []
        if TOTALS in entry_names:
            parts.append("your totals")
        if other_entry_names:
            parts.append("your progress")
        if friends_entry_names:
            parts.append("your friends' games")
        return parts

    def _parts_left_out(self) -> list[str]:
        """Return a phrase for each part of the history that was left out to protect a secret."""
        parts = []
        if self._rounds_left_out:
            parts.append(counted(self._rounds_left_out, "unfinished round"))
        if self._friends_games_left_out:
            # Players know a friend's shared game as a "reply code".
            parts.append(counted(self._friends_games_left_out, "reply code"))
        return parts

    def faults(self) -> list[str]:
        """Return a message for each problem that importing this export as JSON would report."""
        _contents, faults = exchange.from_export(json.loads(self.json()))
        return faults

    def why_keep(self, old: bytes) -> str:
        """Return why an existing file mustn't be overwritten by this export, or "" if it may be.

        `old` is the file's content. It may be overwritten if it is blank, or if it is an export
        whose rounds are all in this one. The reason is worded to follow the file's name.
        """
        if not old.strip():
            return ""
        old_rounds = _guesses_in_file(old)
        if old_rounds is None:
            return "isn't an export that can be read"
        missing_count = self._count_missing_rounds(old_rounds)
        if missing_count:
            return f"holds {counted(missing_count, 'round')} that this history lacks"
        return ""

    def _count_missing_rounds(self, guesses_by_id: dict[str, tuple[str, ...]]) -> int:
        """Return how many of the given rounds are missing or incomplete in this export.

        `guesses_by_id` maps each round's id to its guesses. A round is complete if this export's
        copy begins with all of those guesses.
        """
        # A result is an imported score, which has no guesses.
        exported: dict[str, tuple[str, ...]] = {result.id: () for result in self._contents.results}
        exported |= {record.id: record.guesses for record in self.records}
        missing_count = 0
        for id, guesses in guesses_by_id.items():
            is_complete = id in exported and exported[id][: len(guesses)] == guesses
            if not is_complete:
                missing_count += 1
        return missing_count


def _guesses_in_file(content: bytes) -> dict[str, tuple[str, ...]] | None:
    """Return the guesses of each round in an exported file, by the round's id.

    Return None if the content is neither a JSON export nor a CSV export.
    """
    try:
        text = decode(content).text
        from_json = exchange.guesses_by_id(text)
        if from_json is not None:
            return from_json
        return spreadsheet.guesses_by_id(text)
    except GameError:
        return None


def _without_live_secrets(player: Player, whole: Contents) -> Contents:
    """Return a history's contents without anything that would reveal a secret to the player.

    That removes their unfinished rounds, and friends' games of puzzles that they haven't finished.
    """
    friends = Friends(player)
    # `progress` is a store of named values, and some of those are games that friends have shared.
    progress = {}
    for name, value in whole.progress.items():
        friends_game = reply_code_in_entry(name, value)  # None for any other sort of entry
        if friends_game is None or friends.may_see(friends_game):
            progress[name] = value
    finished = [record for record in whole.records if record.over]
    return whole._replace(records=finished, progress=progress)
