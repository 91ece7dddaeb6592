"""Background analysis of a visitor's past rounds, using only the spare part of their quota."""

from contextlib import suppress
from threading import Lock

from app.session.accounts.quotas import Quota, TooBusy
from app.session.coach.insights import analyse_round
from app.session.player import Player
from app.session.work import Stop
from core import Cancelled, Record

_RESERVED_SHARE = 2 / 3
"""Analysis pauses while less than this fraction of the quota is left for hints and reviews."""


class SlowAnalysis:
    """The background analysis of one player's history. Its `step` is called over and over."""

    def __init__(self, player: Player, quota: Quota) -> None:
        """Prepare to analyse a player's rounds, charging the solver's time to `quota`."""
        self._player = player
        self._quota = quota
        self._skipped_ids: set[str] = set()
        """The rounds that took too long or failed, which mustn't hold up the others."""
        self._change_count_when_caught_up: int | None = None
        """The history's change counter when no round was left, which saves needless queries."""
        self._has_ended = False
        """Whether `end` has cancelled the analysis for good."""
        self._step_lock = Lock()
        """Held during each `step`, so that `end` can wait for it."""

    def step(self, stop: Stop) -> bool:
        """Analyse the most recent unanalysed round, if enough of the player's quota is left.

        Return True if a round was attempted, whether or not that succeeded. `stop` returns True to
        cancel the analysis.
        """
        with self._step_lock:
            if self._has_ended or self._is_caught_up:
                return False
            can_spare_time = self._quota.share_left >= _RESERVED_SHARE
            record = self._next_round() if can_spare_time else None
            if record is None:
                return False
            self._analyse(record, stop)
            return True

    def end(self) -> None:
        """Cancel the analysis permanently, and wait for any running step to finish.

        Nothing is written to the history after this returns.
        """
        self._has_ended = True
        with self._step_lock:  # a running step holds this, so taking it waits for that step
            pass

    @property
    def _is_caught_up(self) -> bool:
        """Whether no round was left at the last search, and the history hasn't changed since."""
        return self._player.history.changes == self._change_count_when_caught_up

    def _next_round(self) -> Record | None:
        """Return the most recent round that is neither analysed nor skipped, or None.

        It is also None while the history has a storage problem.
        """
        history = self._player.history
        change_count = history.changes
        if history.problem:
            return None
        enough_to_pass_the_skipped = len(self._skipped_ids) + 1
        for record in history.unanalysed(enough_to_pass_the_skipped):
            if record.id not in self._skipped_ids:
                return record
        self._change_count_when_caught_up = change_count
        return None

    def _analyse(self, record: Record, stop: Stop) -> None:
        """Analyse one round within the quota. If that doesn't succeed, skip it from now on."""
        self._skipped_ids.add(record.id)  # in advance, so that any exception leaves it skipped
        # A spent quota or a cancellation isn't an error here: the round just stays skipped.
        with suppress(TooBusy, Cancelled), self._quota.spending() as out_of_time:

            def should_stop() -> bool:
                return self._has_ended or stop() or out_of_time()

            analyse_round(self._player, record, should_stop)
        stored = self._player.history.get(record.id)
        analysis_was_stored = stored is not None and stored.verdicts is not None
        if analysis_was_stored:
            self._skipped_ids.remove(record.id)
