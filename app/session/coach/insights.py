"""Every finished round is analysed without being asked, and the verdicts add up to habits."""

import time
from collections.abc import Iterator
from dataclasses import replace

from app.session.player import Player
from app.session.work import Stop
from core import Game, GameError, Record
from core.ledger import Ledger

_REST = 2  # seconds
_BATCH = 100  # rounds; reading all of a very long history would hold up saving a guess


def analyse(
    player: Player, stop: Stop, game: Game | None = None, most: int | None = None
) -> Iterator[float]:
    """The rounds without verdicts, the latest first. Yields the share done.

    Each is saved as it is finished, so the work resumes where it was stopped.
    """
    waiting = [r for r in player.history.unanalysed(most) if game in (None, r.setup.game)]
    for done, listed in enumerate(waiting, 1):
        if stop() or player.history.problem:
            return
        analyse_round(player, listed, stop)
        yield done / len(waiting)


def analyse_round(player: Player, listed: Record, stop: Stop) -> None:
    """Work out and save a round's verdicts, unless it has had them since it was listed."""
    record = player.history.get(listed.id)
    try:
        if record and record.verdicts is None:
            _judged(player, record, stop)
    except (GameError, LookupError):  # its word list is gone, say: it isn't tried again
        player.save_review(replace(listed, verdicts=()))


def ledger(player: Player, record: Record, stop: Stop) -> Iterator[Ledger]:
    """Of a finished round, if it has a guess."""
    if found := _judged(player, record, stop):
        yield found


def _judged(player: Player, record: Record, stop: Stop) -> Ledger | None:
    from app.session.coach.review import Review  # the coach loads with numpy, after the first frame

    review = Review(player, record)
    list(review.judge_turns(stop))
    return review.ledger


def keep_analysing(player: Player, stop: Stop) -> Iterator[float]:
    """For a thread that lasts as long as the session."""
    seen = None
    while not stop():
        changes = player.history.changes
        if changes != seen:
            seen = changes
            yield from analyse(player, stop, most=_BATCH)
        time.sleep(_REST)
