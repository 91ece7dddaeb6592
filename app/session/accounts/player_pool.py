"""Many players in one process, each with a history of their own, and in memory while they play."""

import logging
from datetime import UTC, date, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Self

from app.session.accounts.chat_games import ChatGames
from app.session.accounts.leaderboard import first_day, log_storage_errors
from app.session.accounts.member import Caller, Member
from app.session.accounts.quotas import Quotas
from app.session.player import Clock, local_time
from app.session.work import Stop, never
from app.storage.database import StorageError, default_path
from app.storage.privacy import make_file_private
from app.storage.roster import Roster
from core.phrases import counted

__all__ = ["IDLE", "PlayerPool", "StorageError", "make_file_private"]

IDLE = timedelta(minutes=15)
MOST_PRESENT = 400
"""Beyond this many, the longest idle go sooner: each lengthens the garbage collector's pauses."""

_log = logging.getLogger(__name__)


class PlayerPool:
    """Different members may be served by different threads."""

    def __init__(self, folder: Path, clock: Clock = local_time) -> None:
        """Raises `StorageError` or `OSError`."""
        self.folder, self.clock, self.roster = folder, clock, Roster(folder)
        self.chat_games = ChatGames(self.roster, self._utc)
        self.stop: Stop = never
        """Asked throughout the solver's work, besides each member's quota."""
        self._members: dict[int, Member] = {}
        self._seen: dict[int, datetime] = {}
        """The longest idle first."""
        self._cleared: date | None = None

    @classmethod
    def local(cls, name: str, zone: tzinfo | None) -> Self:
        """Beside the operator's own history. Its days turn over in `zone`, or in the machine's."""

        def zoned_time() -> datetime:
            return local_time().astimezone(zone)

        return cls(default_path().with_name(name), zoned_time if zone else local_time)

    def member(self, caller: Caller) -> Member:
        if caller.id not in self._members:
            quotas = Quotas.fresh(self._utc, self.stop)
            self._members[caller.id] = Member(
                caller, self.roster, self.clock, self.chat_games, quotas
            )
        self._seen.pop(caller.id, None)
        self._seen[caller.id] = self._utc()
        self._members[caller.id].caller = caller
        return self._members[caller.id]

    def present(self, id: int) -> Member | None:
        return self._members.get(id)

    def members(self) -> list[Member]:
        """Return those who are in memory."""
        return list(self._members.values())

    def is_present(self, id: int) -> bool:
        return id in self._members

    def idle(self) -> dict[int, datetime]:
        """Who should leave memory, and when they were last seen."""
        seen, limit = self._seen.copy(), self._utc() - IDLE
        extra = len(seen) - MOST_PRESENT
        return {id: at for n, (id, at) in enumerate(seen.items()) if n < extra or at <= limit}

    def drop(self, id: int, seen: datetime) -> None:
        """Take an idle member out of memory, with a backup, unless something would be lost."""
        if self._seen.get(id) != seen:
            return
        member = self._members[id]
        history = member.player.history
        history.flush()
        if history.has_unsaved or member.analysis.under_way:
            return
        if not all(quota.whole for quota in member.quotas):  # or coming back would renew it
            return
        del self._seen[id]
        del self._members[id]
        member.player.leave()

    def clear_out(self) -> None:
        """Once a day, the names, results and challenges that are too old to be shown."""
        if self._cleared != (today := self.clock().date()):
            self._cleared = today
            with log_storage_errors():
                self.roster.remove_before(first_day(today))

    def close(self) -> None:
        """A last try at saving whatever couldn't be. Thousands of backups would take too long."""
        for member in self.members():
            history = member.player.history
            history.flush(even_if_full=True)
            if history.has_unsaved:
                _log.error("Player %d's games aren't saved: %s", member.caller.id, history.problem)

    def what_was_lost(self) -> str:
        """Tell the operator, once the pool is closed, of any games that are lost."""
        losers = sum(member.player.history.has_unsaved for member in self.members())
        if losers:
            return f"The latest games of {counted(losers, 'player')} couldn't be saved."
        return ""

    def _utc(self) -> datetime:
        """For lengths of time, which a clock change mustn't stretch."""
        return self.clock().astimezone(UTC)
