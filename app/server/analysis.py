"""One thread analyses every visitor's past rounds in turn, whether or not they are connected."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import thread_time

from app.server.pacing import Pacing
from app.session.accounts.account import Account
from app.session.accounts.player_pool import PlayerPool

_LOOK = 1  # seconds between looks for rounds that wait

_log = logging.getLogger(__name__)


@contextmanager
def analysing(pool: PlayerPool, pacing: Pacing) -> Iterator[None]:
    """Keep analysing in the background until the block ends."""
    stopped = Event()

    def keep_analysing() -> None:
        rest: float = _LOOK
        while not stopped.wait(rest):
            worked = [analyse_one(account) for account in pool.loaded_accounts()]
            rest = 0 if any(worked) else _LOOK

    def analyse_one(account: Account) -> bool:
        if stopped.is_set():
            return False
        start = thread_time()
        step = pacing.paced(lambda stop: [account.analysis.step(stop)])
        try:
            [worked] = step(stopped.is_set)
        except Exception:
            _log.exception("Visitor %d's analysis failed", account.id)
            return False
        # However many histories wait, they get at most half of the processor's time.
        stopped.wait(thread_time() - start)
        return worked

    thread = Thread(target=keep_analysing, name="analysis", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
