"""Reviewing finished rounds in the background, so that the player's habits can be found."""

import time
from collections.abc import Iterator
from dataclasses import replace

from app.session.player import Player
from app.session.work import Stop
from core import Game, GameError, Record
from core.ledger import Ledger

_SECONDS_BETWEEN_CHECKS = 2
_EXPLAINED_LEDGERS = 3
_LEDGERS_SEEN = "ledgers seen"  # the name under which their number is stored
_ROUNDS_IN_A_BATCH = 100  # reading all of a very long history would hold up saving a guess


def analyse(
    player: Player, stop: Stop, game: Game | None = None, limit: int | None = None
) -> Iterator[float]:
    """Review the rounds that haven't been reviewed, the newest first, and yield the progress.

    After each round this yields the fraction that is done, from 0 to 1. Each review is saved at
    once, so the work can be cancelled by `stop` and resumed later.

    With a `limit`, only that many of the newest rounds are considered. With a `game`, those of
    other games are then left out. The work also ends if the history has a storage problem.
    """
    unreviewed = player.history.unanalysed(limit)
    if game is not None:
        unreviewed = [record for record in unreviewed if record.setup.game == game]
    for done_count, record in enumerate(unreviewed, 1):
        if stop() or player.history.problem:
            return
        analyse_round(player, record, stop)
        yield done_count / len(unreviewed)


def analyse_round(player: Player, listed: Record, stop: Stop) -> None:
    """Review a round and save the results.

    `listed` comes from an earlier listing, so the round is read again first. It is skipped if it
    has been deleted or reviewed in the meantime.
    """
    current = player.history.get(listed.id)
    if current is None:
        return
    is_reviewed = current.verdicts is not None
    if is_reviewed:
        return
    try:
        _judge_and_save(player, current, stop)
    except (GameError, LookupError):
        # The review failed, perhaps because the round's word list is gone. Storing empty verdicts
        # marks the round as reviewed, so that it isn't tried again.
        player.save_review(replace(listed, verdicts=()))


def review_for_ledger(player: Player, record: Record, stop: Stop) -> Iterator[Ledger]:
    """Review a finished round, save the results, and yield the round's `Ledger`.

    A ledger splits the score into par, the cost of the player's decisions, and luck. Nothing is
    yielded for a round without any guess. This is a generator so that it can run as background
    work.
    """
    ledger = _judge_and_save(player, record, stop)
    if ledger:
        yield ledger


def take_ledger_explanation(player: Player) -> bool:
    """Use up one of the explanations that a player's first few ledgers get.

    Return False if none is left.
    """
    stored = player.settings.stored(_LEDGERS_SEEN)
    seen_count = stored if isinstance(stored, int) else 0
    if seen_count >= _EXPLAINED_LEDGERS:
        return False
    player.settings.store(_LEDGERS_SEEN, seen_count + 1)
    return True


def _judge_and_save(player: Player, record: Record, stop: Stop) -> Ledger | None:
    """Review every guess of a finished round, and save the results.

    Return the breakdown of the round's score, or None if it has no guesses.
    """
    from app.session.coach.review import Review  # the coach loads with numpy, after the first frame

    review = Review(player, record)
    list(review.judge_turns(stop))  # the review saves itself once every turn has been judged
    return review.ledger


def keep_analysing(player: Player, stop: Stop) -> Iterator[float]:
    """Poll the history until `stop()` returns True, and review some rounds after each change.

    This yields the fraction of the current batch of rounds that has been reviewed.
    """
    changes_seen = None
    while not stop():
        changes = player.history.changes
        if changes != changes_seen:
            changes_seen = changes
            yield from analyse(player, stop, limit=_ROUNDS_IN_A_BATCH)
        time.sleep(_SECONDS_BETWEEN_CHECKS)
