"""What the server hands to a new process, so that it can open one visitor's account."""

from pathlib import Path
from typing import NamedTuple

from app.session.accounts.account import Account
from app.session.accounts.quotas import QuotaLevels, Quotas
from app.session.player import Clock
from app.session.work import never
from app.storage.backlog import Backlog
from app.storage.roster import HOST_ID, Roster


class Arrival(NamedTuple):
    """Where an account is stored, and the part of it that is only in the server's memory."""

    folder: Path
    account_id: int
    is_guest: bool
    has_key: bool
    """Whether they offered an SSH key. They are still a guest if it couldn't be stored."""
    quotas: QuotaLevels
    unsaved: Backlog

    @property
    def is_host(self) -> bool:
        return self.account_id == HOST_ID

    def open_account(self, clock: Clock) -> Account:
        """Return the account, or raise `StorageError`."""
        quotas = Quotas.full(clock, never)
        for quota, level in zip(quotas, self.quotas, strict=True):
            quota.level = level
        account = Account(self.account_id, Roster(self.folder), clock, quotas, self.unsaved)
        account.limit_stored_bytes()
        return account
