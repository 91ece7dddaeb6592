"""The history as a whole: out to a file's text, and back."""

from app.session.player import Player
from app.storage import exchange
from app.storage.database import StorageError
from app.storage.history import Merged
from core import Record

__all__ = ["StorageError", "export", "import_rounds", "require_history"]


def require_history(player: Player) -> None:
    """For an answer that would be wrong without it. Raises `StorageError`."""
    if player.history.problem:
        raise StorageError(player.history.problem)


def export(player: Player, *, csv: bool) -> tuple[str, list[Record]]:
    """The text, and the rounds that are in it. Raises `StorageError`."""
    history = player.history
    records = history.finished() + history.unfinished()
    used = {record.setup.own_words for record in records}
    lists = {key: words for key, words in history.values("word_lists").items() if key in used}
    require_history(player)
    return exchange.to_csv(records) if csv else exchange.to_json(records, lists), records


def import_rounds(player: Player, data: bytes) -> Merged:
    """All of them or none. Raises `GameError` or `StorageError`."""
    return player.history.merge(*exchange.from_json(data))
