"""The history as a whole: out to a file's text, and back."""

from typing import Any

from app.session.player import Player
from app.storage import exchange, spreadsheet
from app.storage.database import StorageError
from app.storage.history import Merged
from core import GameError
from core.phrases import counted

__all__ = ["BadRounds", "Export", "StorageError", "import_rounds", "is_export", "require_history"]


class BadRounds(GameError):
    """An export of which only some can be imported."""


def require_history(player: Player) -> None:
    """For an answer that would be wrong without it. Raises `StorageError`."""
    if player.history.problem:
        raise StorageError(player.history.problem)


class Export:
    def __init__(self, player: Player) -> None:
        """Raises `StorageError`."""
        self.records = player.history.everything()
        used, lists = {r.setup.own_words for r in self.records}, player.history.values("word_lists")
        self._lists = {key: words for key, words in lists.items() if key in used}
        self._progress = player.history.values("progress")
        require_history(player)

    def json(self) -> str:
        return exchange.to_json(self.records, self._lists, self._progress)

    def csv(self) -> str:
        return spreadsheet.to_csv(self.records)

    def faults(self) -> list[str]:
        """What an import will object to."""
        return exchange.from_json(self.json().encode()).faults

    def why_keep(self, old: bytes) -> str:
        """Why an earlier file mustn't just be replaced by this export, if it mustn't."""
        theirs = exchange.guesses_by_id(old)
        theirs = spreadsheet.guesses_by_id(old) if theirs is None else theirs
        if theirs is None:
            return "isn't an export that can be read" if old.strip() else ""
        ours = {record.id: record.guesses for record in self.records}
        lacking = sum(
            id not in ours or ours[id][: len(guesses)] != guesses for id, guesses in theirs.items()
        )
        lacking += sum(
            n.startswith("shared:") for n in exchange.progress_names(old) - self._progress.keys()
        )
        return f"holds {counted(lacking, 'round')} that this history lacks" if lacking else ""


def import_rounds(player: Player, data: bytes, *, skip_bad: bool) -> tuple[Merged, list[str]]:
    """What was added, and what was skipped. Raises `GameError` or `StorageError`."""
    records, word_lists, faults, progress = exchange.from_json(data)
    if faults and not skip_bad:
        more = f" (and {counted(len(faults) - 1, 'more fault')})" if faults[1:] else ""
        raise (BadRounds if records else GameError)(faults[0] + more)
    merged = player.history.merge(
        records, word_lists, _newer(progress, player.history.values("progress"))
    )
    player.history.back_up()
    return merged, faults


def is_export(text: str) -> bool:
    """Or meant for one, as opposed to results from elsewhere."""
    return "wordgames-tui history" in text[:200] or not (
        "gamesPlayed" in text or "wordle " in text.lower() or "wordle\xa0" in text.lower()
    )


def _newer(theirs: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    """What this history lacks, and ratings and totals that rest on more than its own do."""

    def extent(value: Any) -> int:
        count = value.get("puzzles", value.get("played")) if isinstance(value, dict) else 0
        return count if isinstance(count, int) else 0

    return {k: v for k, v in theirs.items() if k not in ours or extent(v) > extent(ours[k])}
