"""Every finished round is analysed without being asked, and the verdicts add up to habits."""

import time
from collections.abc import Iterator
from dataclasses import replace

from app.session.player import Player
from app.session.work import Stop
from core import Game, GameError, Record
from core.ledger import Ledger

_SECONDS_BETWEEN_CHECKS = 2
_ROUNDS_IN_A_BATCH = 100  # reading all of a very long history would hold up saving a guess


def analyse(
    player: Player, stop: Stop, game: Game | None = None, most: int | None = None
) -> Iterator[float]:
    """Analyse the rounds that have no verdicts, the latest first, and yield the share done.

    Each round is saved as it is finished, so the work resumes where it was stopped.
    """
    waiting = player.history.unanalysed(most)
    if game is not None:
        waiting = [record for record in waiting if record.setup.game == game]
    for done, record in enumerate(waiting, 1):
        if stop() or player.history.problem:
            return
        analyse_round(player, record, stop)
        yield done / len(waiting)


def analyse_round(player: Player, listed: Record, stop: Stop) -> None:
    """Work out and save a round's verdicts, unless it has had them since it was listed."""
    record = player.history.get(listed.id)
    if record is None or record.verdicts is not None:
        return
    try:
        _judge_and_save(player, record, stop)
    except (GameError, LookupError):
        # Its word list may be gone. Empty verdicts keep the round from being tried again.
        player.save_review(replace(listed, verdicts=()))


def ledger(player: Player, record: Record, stop: Stop) -> Iterator[Ledger]:
    """Analyse a finished round and yield its ledger. A round without a guess has none."""
    rounds_ledger = _judge_and_save(player, record, stop)
    if rounds_ledger:
        yield rounds_ledger


def _judge_and_save(player: Player, record: Record, stop: Stop) -> Ledger | None:
    """Judge each turn of a finished round, save the verdicts, and return the round's ledger."""
    from app.session.coach.review import Review  # the coach loads with numpy, after the first frame

    review = Review(player, record)
    for _turn in review.judge_turns(stop):
        pass
    return review.ledger


def keep_analysing(player: Player, stop: Stop) -> Iterator[float]:
    """Analyse a batch of rounds whenever the history has changed, until told to stop."""
    changes_seen = None
    while not stop():
        changes = player.history.changes
        if changes != changes_seen:
            changes_seen = changes
            yield from analyse(player, stop, most=_ROUNDS_IN_A_BATCH)
        time.sleep(_SECONDS_BETWEEN_CHECKS)
