"""The history as a whole, as a file's text."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from app.session.history.friends import Friends
from app.session.player import Player
from app.storage import exchange, spreadsheet
from app.storage.database import StorageError
from app.storage.merging import Contents
from app.storage.replies import stored_reply
from app.storage.rows import TOTALS
from app.words.textfile import decode
from core import GameError
from core.history.newspaper import counting
from core.phrases import counted, listed

__all__ = ["Export", "StorageError", "reading_all", "require_history"]


def require_history(player: Player) -> None:
    """For an answer that would be wrong without it. Raises `StorageError`."""
    if player.history.problem:
        raise StorageError(player.history.problem)


@contextmanager
def reading_all(player: Player) -> Iterator[None]:
    """Raise `StorageError` if any read in the block fails. A history that is only full passes."""
    history = player.history
    failed_before = history.failed_reads
    yield
    if history.failed_reads > failed_before:
        raise StorageError(history.problem or "the history couldn't be read")


class Export:
    """It includes whatever waits in memory to be saved."""

    def __init__(self, player: Player, *, with_live_secrets: bool = True) -> None:
        """Raises `StorageError`."""
        with reading_all(player):
            whole = player.history.contents()
            self._contents = whole if with_live_secrets else _without_live_secrets(player, whole)
        self.records = self._contents.records
        self.results = counting(self._contents.results, self.records)
        self._rounds_left_out = len(whole.records) - len(self.records)
        self._replies_left_out = len(whole.progress) - len(self._contents.progress)

    @property
    def is_empty(self) -> bool:
        return not any(self._contents)

    def json(self) -> str:
        return exchange.to_json(self._contents)

    def csv(self) -> str:
        text = spreadsheet.to_csv([*self.results, *self.records])
        # Excel takes a file for UTF-8 only if it begins with a mark, which ASCII can do without.
        return text if text.isascii() else f"\ufeff{text}"

    def summary(self, *, csv: bool) -> str:
        """Say what the file holds, and what it leaves out."""
        progress = self._contents.progress
        extras = []
        if TOTALS in progress:
            extras.append("your totals")
        if progress.keys() - {TOTALS}:
            extras.append("your progress")

        held = [counted(len(self.records), "round")]
        if self.results:
            held.append(counted(len(self.results), "result"))
        if not csv:
            held += extras
        sentences = [f"Exported {listed(held)}."]
        if csv and extras:
            sentences.append(f"Only a JSON export has {listed(extras)}.")

        secret = []
        if self._rounds_left_out:
            secret.append(counted(self._rounds_left_out, "unfinished round"))
        if self._replies_left_out:
            secret.append(counted(self._replies_left_out, "reply code"))
        if secret:
            sentences.append(f"Left out {listed(secret)}, which would give a secret away.")
        return " ".join(sentences)

    def faults(self) -> list[str]:
        """What an import will object to."""
        return exchange.from_export(json.loads(self.json()))[1]

    def why_keep(self, old: bytes) -> str:
        """Why an earlier file mustn't just be replaced by this export, if it mustn't."""
        theirs = None
        with suppress(GameError):
            theirs = exchange.guesses_by_id(text := decode(old).text)
            theirs = spreadsheet.guesses_by_id(text) if theirs is None else theirs
        if theirs is None:
            return "isn't an export that can be read" if old.strip() else ""
        ours: dict[str, tuple[str, ...]] = {result.id: () for result in self._contents.results}
        ours |= {record.id: record.guesses for record in self.records}
        lacking = sum(
            id not in ours or ours[id][: len(guesses)] != guesses for id, guesses in theirs.items()
        )
        return f"holds {counted(lacking, 'round')} that this history lacks" if lacking else ""


def _without_live_secrets(player: Player, whole: Contents) -> Contents:
    """Leave out the rounds under way, and friends' games of puzzles that are still to be played."""
    friends = Friends(player)
    progress = {}
    for name, value in whole.progress.items():
        reply = stored_reply(name, value)
        if reply is None or friends.may_see(reply):
            progress[name] = value
    finished = [record for record in whole.records if record.over]
    return whole._replace(records=finished, progress=progress)
