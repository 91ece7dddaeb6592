"""A visitor's past rounds, analysed one at a time with the part of their quota that they spare."""

from contextlib import suppress
from threading import Lock

from app.session.accounts.quotas import Quota, TooBusy
from app.session.coach.insights import analyse_round
from app.session.player import Player
from app.session.work import Stop
from core import Cancelled, Record

_RESERVED = 2 / 3
"""The share of the quota that must be left, for hints and reviews, before a round is begun."""


class SlowAnalysis:
    def __init__(self, player: Player, quota: Quota) -> None:
        self._player = player
        self._quota = quota
        self.under_way = False
        """Whether a round was waiting when it last looked."""
        self._passed_over: set[str] = set()
        """The rounds that took too long or failed, which mustn't hold up the others."""
        self._finished_at: int | None = None
        """The history's count of changes when no round was left."""
        self._ended = False
        self._working = Lock()

    def step(self, stop: Stop) -> bool:
        """Analyse the latest round that waits, if the quota allows. Return whether it tried one."""
        with self._working:
            can_spare = self._quota.share_left >= _RESERVED
            if self._ended or (self.under_way and not can_spare):
                return False
            record = self._next_round()
            self.under_way = record is not None
            if record is None or not can_spare:
                return False
            self._analyse(record, stop)
            return True

    def end(self) -> None:
        """Stop for good. Nothing is written to the history once this has returned."""
        self._ended = True
        with self._working:
            self.under_way = False

    def _next_round(self) -> Record | None:
        history = self._player.history
        changes = history.changes
        if history.problem or changes == self._finished_at:
            return None
        for record in history.unanalysed(len(self._passed_over) + 1):
            if record.id not in self._passed_over:
                return record
        self._finished_at = changes
        return None

    def _analyse(self, record: Record, stop: Stop) -> None:
        self._passed_over.add(record.id)
        with suppress(TooBusy, Cancelled), self._quota.spending() as spent:
            analyse_round(self._player, record, lambda: self._ended or stop() or spent())
        stored = self._player.history.get(record.id)
        if stored and stored.verdicts is not None:
            self._passed_over.remove(record.id)
