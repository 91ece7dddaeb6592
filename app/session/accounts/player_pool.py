"""All the accounts of a server or a bot. Each is in memory only while its person plays."""

import logging
from datetime import UTC, date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Self

from app.session.accounts.account import Account
from app.session.accounts.leaderboard import first_counted_day, log_storage_errors
from app.session.accounts.quotas import Quotas
from app.session.player import Clock, local_time
from app.session.work import Stop, never
from app.storage.database import default_path
from app.storage.errors import StorageError
from app.storage.privacy import make_file_private
from app.storage.roster import Roster
from core.phrases import counted

# A front end reaches storage only through the session, so two of storage's names are passed on.
__all__ = ["UNLOAD_AFTER", "PlayerPool", "StorageError", "make_file_private"]

UNLOAD_AFTER = timedelta(minutes=15)
"""How long an idle account stays in memory."""
MOST_LOADED = 400
"""How many accounts may be in memory before the least recently used are unloaded early.

Each loaded account lengthens the garbage collector's pauses.
"""

_log = logging.getLogger(__name__)


class PlayerPool:
    """The accounts that are stored in one folder, loaded on demand and unloaded when idle.

    Different accounts may be used from different threads.
    """

    def __init__(self, folder: Path, clock: Clock = local_time) -> None:
        """Open the folder that holds a server's accounts, with none of them loaded yet.

        The folder is created if need be. This may raise `StorageError` or `OSError`.
        """
        self.folder = folder
        self.clock = clock
        self.roster = Roster(folder)
        self.stop: Stop = never
        """A function that returns True to cancel the solver's work for every account."""
        self._accounts: dict[int, Account] = {}
        self._last_seen: dict[int, datetime] = {}
        """When each loaded account was last used, the longest idle first."""
        self._last_expiry_day: date | None = None

    @classmethod
    def local(cls, name: str, zone: tzinfo | None) -> Self:
        """Return the pool in the folder called `name`, next to the local user's history file.

        Each day begins at midnight in `zone`, or in the machine's time zone if that is None.
        """

        def zoned_time() -> datetime:
            return local_time().astimezone(zone)

        folder = default_path().with_name(name)
        return cls(folder, zoned_time if zone else local_time)

    def utc_now(self) -> datetime:
        """Return the current time in UTC, so that daylight saving can't distort a duration."""
        return self.clock().astimezone(UTC)

    def account(self, account_id: int) -> Account:
        """Return an account, loading or creating it if need be, and mark it as just used."""
        if account_id not in self._accounts:
            quotas = Quotas.full(self.utc_now, self.stop)
            self._accounts[account_id] = Account(account_id, self.roster, self.clock, quotas)
        self._last_seen.pop(account_id, None)  # so that it moves to the end
        self._last_seen[account_id] = self.utc_now()
        return self._accounts[account_id]

    def loaded_accounts(self) -> list[Account]:
        return list(self._accounts.values())

    def is_loaded(self, account_id: int) -> bool:
        return account_id in self._accounts

    def idle_accounts(self) -> dict[int, datetime]:
        """Return the accounts that are due to be unloaded, as a map of id to time of last use.

        These are the accounts unused for `UNLOAD_AFTER`, and as many of the least recently used as
        it takes to leave no more than `MOST_LOADED` in memory.
        """
        # `_last_seen` is kept in order of last use.
        longest_idle_first = self._last_seen.copy()
        surplus_count = len(longest_idle_first) - MOST_LOADED
        cutoff = self.utc_now() - UNLOAD_AFTER
        idle = {}
        for position, (account_id, last_seen) in enumerate(longest_idle_first.items()):
            if position < surplus_count or last_seen <= cutoff:
                idle[account_id] = last_seen
        return idle

    def unload(self, account_id: int, last_seen: datetime) -> None:
        """Back up an idle account and remove it from memory, if that is safe.

        `last_seen` is the time of last use that `idle_accounts` reported. The account stays loaded
        if it has been used since then, has unsaved games, or has a quota that is still refilling.
        """
        if self._last_seen.get(account_id) != last_seen:
            return
        account = self._accounts[account_id]
        history = account.player.history
        history.flush()
        if history.has_unsaved:
            return
        # Quotas aren't stored, so unloading and reloading an account would refill them early.
        if not all(quota.is_full for quota in account.quotas):
            return
        del self._last_seen[account_id]
        del self._accounts[account_id]
        account.player.leave()

    def remove_expired(self) -> None:
        """Delete the leaderboard names, results and posted challenges that are too old to show.

        Only the first call of each day does anything.
        """
        today = self.clock().date()
        if today == self._last_expiry_day:
            return
        self._last_expiry_day = today
        with log_storage_errors():
            self.roster.remove_before(first_counted_day(today))

    def close(self) -> None:
        """Try once more to write every account's unsaved games, and log any that still fail.

        No backups are made, since hundreds of them would take too long.
        """
        for account in self.loaded_accounts():
            history = account.player.history
            history.flush(even_if_full=True)
            if history.has_unsaved:
                _log.error("Player %d's games aren't saved: %s", account.id, history.problem)

    def what_was_lost(self) -> str:
        """Return a sentence on how many players' games `close` couldn't save, or "" if none."""
        accounts = self.loaded_accounts()
        unsaved = [account for account in accounts if account.player.history.has_unsaved]
        if not unsaved:
            return ""
        return f"The latest games of {counted(len(unsaved), 'player')} couldn't be saved."
