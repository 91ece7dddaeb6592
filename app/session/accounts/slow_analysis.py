"""A visitor's past rounds, analysed one at a time with the part of their quota that they spare."""

from contextlib import suppress
from threading import Lock

from app.session.accounts.quotas import Quota, TooBusy
from app.session.coach.insights import analyse_round
from app.session.player import Player
from app.session.work import Stop
from core import Cancelled, Record

_RESERVED_SHARE = 2 / 3
"""The share of the quota that must be left, for hints and reviews, before a round is begun."""


class SlowAnalysis:
    """The background analysis of one player's history. A server calls `step` over and over."""

    def __init__(self, player: Player, quota: Quota) -> None:
        self._player = player
        self._quota = quota
        self.under_way = False
        """Whether a round was waiting when it last looked."""
        self._skipped_ids: set[str] = set()
        """The rounds that took too long or failed, which mustn't hold up the others."""
        self._changes_when_done: int | None = None
        """The history's count of changes when no round was left to analyse."""
        self._ended = False
        self._working = Lock()

    def step(self, stop: Stop) -> bool:
        """Analyse the latest round that waits, if the quota allows. Return whether it tried one."""
        with self._working:
            if self._ended:
                return False
            can_spare_time = self._quota.share_left >= _RESERVED_SHARE
            if self.under_way and not can_spare_time:
                return False
            record = self._next_round()
            self.under_way = record is not None
            if record is None or not can_spare_time:
                return False
            self._analyse(record, stop)
            return True

    def end(self) -> None:
        """Stop for good. Nothing is written to the history once this has returned."""
        self._ended = True
        with self._working:
            self.under_way = False

    def _next_round(self) -> Record | None:
        """Return the latest round that is neither analysed nor skipped, if there is one."""
        history = self._player.history
        changes = history.changes
        if history.problem or changes == self._changes_when_done:
            return None
        for record in history.unanalysed(len(self._skipped_ids) + 1):
            if record.id not in self._skipped_ids:
                return record
        self._changes_when_done = changes
        return None

    def _analyse(self, record: Record, stop: Stop) -> None:
        """Analyse one round within the quota. If that doesn't succeed, skip it from now on."""
        self._skipped_ids.add(record.id)
        with suppress(TooBusy, Cancelled), self._quota.spending() as out_of_time:
            analyse_round(self._player, record, lambda: self._ended or stop() or out_of_time())
        stored = self._player.history.get(record.id)
        if stored and stored.verdicts is not None:
            self._skipped_ids.remove(record.id)
