"""The history as a whole, as a file's text."""

import json
from contextlib import suppress

from app.session.player import Player
from app.storage import exchange, spreadsheet
from app.storage.database import StorageError
from app.words.textfile import decode
from core import GameError
from core.history.newspaper import counting
from core.phrases import counted

__all__ = ["Export", "StorageError", "require_history"]


def require_history(player: Player) -> None:
    """For an answer that would be wrong without it. Raises `StorageError`."""
    if player.history.problem:
        raise StorageError(player.history.problem)


class Export:
    def __init__(self, player: Player) -> None:
        """Raises `StorageError`."""
        self._contents = player.history.contents()
        self.records = self._contents.records
        self.results = counting(self._contents.results, self.records)
        require_history(player)

    def json(self) -> str:
        return exchange.to_json(self._contents._replace(records=self.records))

    def csv(self) -> str:
        return spreadsheet.to_csv([*self.results, *self.records])

    def faults(self) -> list[str]:
        """What an import will object to."""
        return exchange.from_export(json.loads(self.json()))[1]

    def why_keep(self, old: bytes) -> str:
        """Why an earlier file mustn't just be replaced by this export, if it mustn't."""
        theirs = None
        with suppress(GameError):
            theirs = exchange.guesses_by_id(text := decode(old))
            theirs = spreadsheet.guesses_by_id(text) if theirs is None else theirs
        if theirs is None:
            return "isn't an export that can be read" if old.strip() else ""
        ours: dict[str, tuple[str, ...]] = {result.id: () for result in self._contents.results}
        ours |= {record.id: record.guesses for record in self.records}
        lacking = sum(
            id not in ours or ours[id][: len(guesses)] != guesses for id, guesses in theirs.items()
        )
        return f"holds {counted(lacking, 'round')} that this history lacks" if lacking else ""
