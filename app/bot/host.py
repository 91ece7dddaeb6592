"""Runs each request off the event loop: a player's in turn, and the solver's apart."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from app.bot.cards import Action, Card, SlowCard
from app.bot.pacing import GivingWay
from app.bot.sent_board import SentBoard
from app.session.accounts.member import Caller
from app.session.accounts.player_pool import PlayerPool, StorageError
from core import GameError

T = TypeVar("T")

# More threads would do no more work, and each one competes with the event loop for the GIL.
_QUICK_THREADS, _SOLVER_THREADS = 2, 2
MOST_THOUGHTS = 64
"""That may be with the solver or waiting for it."""
MOST_REQUESTS = 12
"""That one player may have waiting."""
_GRACE = 5  # seconds for the requests in hand, on the way out

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class MemberQueue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    requests: int = 0
    board: SentBoard | None = None
    """The last that they were shown."""
    notice: str = ""
    """What the operator was last told about their history."""


class Host:
    def __init__(self, pool: PlayerPool) -> None:
        self.pool = pool
        self.seats: defaultdict[int, MemberQueue] = defaultdict(MemberQueue)
        self._quick = ThreadPoolExecutor(_QUICK_THREADS, "quick")
        self._solver = ThreadPoolExecutor(_SOLVER_THREADS, "solver")
        self._quick_turns = asyncio.Semaphore(_QUICK_THREADS)
        self._thoughts, self._closing = 0, False
        self._giving_way = GivingWay(asyncio.get_running_loop())
        pool.stop = self._should_stop
        self._in_hand: set[asyncio.Future[None]] = set()

    async def serve(
        self, caller: Caller, action: Action, show: Callable[[Card], Awaitable[object]]
    ) -> None:
        """A player's next request waits until this one is shown, so edits arrive in order."""
        if self._closing:
            await show(Card.refusal("I am shutting down. Please try again when I am back"))
        elif self.seats[caller.id].requests >= MOST_REQUESTS:
            await show(Card.refusal("One moment, please: I am still on your last requests"))
        else:
            async with self._turn_of(caller.id):
                await show(await self._answer(caller, action))

    def is_serving(self, id: int) -> bool:
        return id in self.seats and self.seats[id].requests > 0

    async def on_behalf_of(self, id: int, chore: Callable[[], T]) -> T:
        async with self._turn_of(id):
            return await self.quickly(chore)

    async def quickly(self, work: Callable[[], T]) -> T:
        # The queue is here and not in the pool, so that no work starts while the loop is busy.
        async with self._quick_turns:
            return await asyncio.wrap_future(self._quick.submit(work))

    async def close(self) -> None:
        self._closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_GRACE)
        for threads in (self._solver, self._quick):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        await asyncio.to_thread(self.pool.close)

    def _should_stop(self) -> bool:
        if not self._closing:  # by then, the loop may be gone
            self._giving_way.to_the_loop()
        return self._closing

    @asynccontextmanager
    async def _turn_of(self, id: int) -> AsyncIterator[None]:
        seat, done = self.seats[id], asyncio.Future[None]()
        seat.requests += 1
        self._in_hand.add(done)
        try:
            async with seat.lock:
                yield
        finally:
            seat.requests -= 1
            self._in_hand.remove(done)
            done.set_result(None)
            if not seat.requests and not self.pool.is_present(id):
                del self.seats[id]

    async def _answer(self, caller: Caller, action: Action) -> Card:
        seat = self.seats[caller.id]

        def act() -> Card | SlowCard:
            member = self.pool.member(caller)
            try:
                return action(member)
            finally:
                if member.player.history.notice not in (seat.notice, ""):
                    _log.warning("Player %d: %s", caller.id, member.player.history.notice)
                seat.notice = member.player.history.notice

        try:
            answer = await self.quickly(act)
            return answer if isinstance(answer, Card) else await self._think(answer)
        except GameError as error:
            return Card.refusal(error)
        except StorageError as error:
            _log.error("Player %d: %s", caller.id, error)
            return Card.refusal("I can't get at my files just now. The cause is in my log")
        except Exception:
            _log.exception("A request failed")
            return Card.refusal("Sorry, that went wrong on my side. The cause is in my log")

    async def _think(self, thought: SlowCard) -> Card:
        if self._thoughts >= MOST_THOUGHTS:
            return Card.refusal("Sorry, the solver has a long queue. Please try again in a minute")
        self._thoughts += 1
        try:
            return await asyncio.wrap_future(self._solver.submit(thought))
        finally:
            self._thoughts -= 1
