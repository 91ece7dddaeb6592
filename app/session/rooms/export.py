"""Exporting a visitor's history, which is done in a process of its own and needs no visit."""

import logging
from typing import NamedTuple, Self

from app.session.player import Clock, local_time
from app.session.rooms.arrival import Arrival
from app.session.rooms.server_state import ServerState
from app.storage.errors import StorageError
from core import GameError

_log = logging.getLogger(__name__)


class ExportResult(NamedTuple):
    """An exported file with its summary, or else no file and the reason."""

    data: bytes | None
    message: str
    quota_left: float


class ExportOrder(NamedTuple):
    """All that another process needs to export one history."""

    arrival: Arrival
    rooms_note: str
    csv: bool

    @classmethod
    def for_key(cls, server: ServerState, fingerprint: str | None, *, csv: bool) -> Self:
        """Prepare the export of an SSH key's history, or raise `GameError` if it has none."""
        if not fingerprint:
            raise GameError("Without a key, you have no history here")
        account = server.account_of_key(fingerprint)
        if account is None:
            raise GameError("This server has no history for your key")
        account.quotas.exports.refuse_if_overspent()  # before that costs a process
        held_games = server.rooms.describe_held_games(account.id)
        return cls(server.arrival_of(account, has_key=True), held_games, csv)

    def carry_out(self, clock: Clock = local_time) -> ExportResult:
        """Export the history. This is slow for a long one."""
        quota_left = self.arrival.quotas.exports
        try:
            account = self.arrival.open_account(clock)
            try:
                data, message = account.export(csv=self.csv, rooms_note=self.rooms_note)
            finally:
                quota_left = account.quotas.exports.level
        except GameError as error:
            return ExportResult(None, f"{error}.", quota_left)
        except StorageError as error:
            _log.error("%s", error)
            return ExportResult(None, "The server can't get at your history just now.", quota_left)
        return ExportResult(data, message, quota_left)

    def charge(self, server: ServerState, result: ExportResult) -> None:
        """Have the server remember the time that the export took."""
        server.pool.account(self.arrival.account_id).quotas.exports.level = result.quota_left
