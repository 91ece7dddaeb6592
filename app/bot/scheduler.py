"""Running requests in threads: one at a time per member, with a separate pool for the solver."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from app.bot.cards import Card, CardMaker, Request
from app.bot.pacing import SolverPacer
from app.bot.sent_board import SentBoard
from app.session.accounts.player_pool import StorageError
from app.session.chat.member import Caller, Member, Members
from core import GameError

T = TypeVar("T")

# More threads would do no more work, and each one competes with the event loop for the GIL.
_QUICK_THREADS = 2
_SOLVER_THREADS = 2

MOST_SOLVER_JOBS = 64
"""How many requests may be with the solver or waiting for it."""
MOST_REQUESTS = 12
"""How many requests one member may have waiting."""
_SHUTDOWN_SECONDS = 5
"""How long the requests that are under way get to finish, when the bot stops."""

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class MemberQueue:
    """The lock that runs one member's requests in order, and the state kept between them."""

    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    request_count: int = 0
    """How many of the member's requests are running or waiting."""
    last_board: SentBoard | None = None
    """The latest board that was sent to the member, which the next `/guess` may delete."""
    last_notice: str = ""
    """The latest warning logged about the member's history, kept to avoid repeating it."""


class Scheduler:
    """The threads that serve requests, and the queues for them. Only the event loop calls it."""

    def __init__(self, members: Members) -> None:
        """Set up two pools of threads: one for quick jobs, and one for the solver's slow ones."""
        self._members = members
        self.queues: defaultdict[int, MemberQueue] = defaultdict(MemberQueue)
        """Each member's queue of requests, by member id."""
        self._quick_threads = ThreadPoolExecutor(_QUICK_THREADS, "quick")
        self._free_quick_threads = asyncio.Semaphore(_QUICK_THREADS)
        self._solver_threads = ThreadPoolExecutor(_SOLVER_THREADS, "solver")
        self._solver_job_count = 0
        self._pacer = SolverPacer(asyncio.get_running_loop())
        """Makes the solver's threads pause now and then, so that the event loop gets to run."""
        self._unfinished_turns: set[asyncio.Future[None]] = set()
        """A future for each request that is running or waiting, resolved when it ends."""
        self._is_closing = False
        # The solver calls `stop` often to ask whether to give up, which is a chance to pause it.
        members.pool.stop = self._pace_solver

    async def serve(
        self, caller: Caller, request: Request, show: Callable[[Card], Awaitable[object]]
    ) -> None:
        """Carry out a caller's request in a thread, and pass the resulting card to `show`.

        The member's next request waits until `show` has finished, so that their messages are edited
        in order. The card is a refusal if the bot is stopping, or the member has too many requests
        waiting.
        """
        if self._is_closing:
            await show(Card.refusal("I am shutting down. Please try again when I am back"))
        elif self.queues[caller.id].request_count >= MOST_REQUESTS:
            await show(Card.refusal("One moment, please: I am still on your last requests"))
        else:
            async with self._turn_of(caller.id):
                card = await self._answer(caller, request)
                await show(card)

    def is_serving(self, member_id: int) -> bool:
        """Whether a member has a request that is running or waiting."""
        return member_id in self.queues and self.queues[member_id].request_count > 0

    async def run_in_turn(self, member_id: int, job: Callable[[], T]) -> T:
        """Run a short job in a thread after a member's earlier requests, and return its result."""
        async with self._turn_of(member_id):
            return await self.run_quick(job)

    async def run_quick(self, job: Callable[[], T]) -> T:
        """Run a short job in a thread that the solver never uses, and return its result."""
        # Jobs wait on a semaphore instead of in the executor's queue. Each is then started by the
        # event loop, and so none can start and compete for the GIL while the loop is busy.
        async with self._free_quick_threads:
            return await asyncio.wrap_future(self._quick_threads.submit(job))

    async def close(self) -> None:
        """Stop the solver, let the requests under way be answered, and save everybody's games."""
        self._is_closing = True  # the solver polls this, and gives up
        if self._unfinished_turns:
            await asyncio.wait(self._unfinished_turns, timeout=_SHUTDOWN_SECONDS)
        for threads in self._solver_threads, self._quick_threads:
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        await asyncio.to_thread(self._members.pool.close)

    def _pace_solver(self) -> bool:
        """Pause for the event loop if that is due, and return whether the bot is shutting down.

        The solver's threads call this often, as their check for cancellation.
        """
        if not self._is_closing:  # during shutdown, the loop may no longer be running
            self._pacer.rest_if_due()
        return self._is_closing

    @asynccontextmanager
    async def _turn_of(self, member_id: int) -> AsyncIterator[None]:
        """Run the block when a member's earlier requests are done, and make later ones wait for it.

        Afterwards the member's queue is discarded, if it is empty and their account isn't in
        memory.
        """
        queue = self.queues[member_id]
        queue.request_count += 1
        # At shutdown, `close` waits for these futures, so that each request is answered.
        turn = asyncio.Future[None]()
        self._unfinished_turns.add(turn)
        try:
            async with queue.lock:
                yield
        finally:
            queue.request_count -= 1
            self._unfinished_turns.remove(turn)
            turn.set_result(None)
            if queue.request_count == 0 and not self._members.pool.is_loaded(member_id):
                del self.queues[member_id]

    async def _answer(self, caller: Caller, request: Request) -> Card:
        """Run a request in a thread, and return its card. Any exception becomes a refusal card.

        A request that needs the solver returns a `CardMaker`, a function that makes the card. That
        function is then run in one of the solver's threads.
        """
        queue = self.queues[caller.id]

        def carry_out() -> Card | CardMaker:
            member = self._members.member_for(caller)
            try:
                return request(member)
            finally:
                _log_new_notice(member, queue)

        try:
            answer = await self.run_quick(carry_out)
            if isinstance(answer, Card):
                return answer
            return await self._run_with_solver(answer)
        except GameError as error:
            return Card.refusal(error)
        except StorageError as error:
            _log.error("Player %d: %s", caller.id, error)
            return Card.refusal("I can't get at my files just now. The cause is in my log")
        except Exception:
            _log.exception("A request failed")
            return Card.refusal("Sorry, that went wrong on my side. The cause is in my log")

    async def _run_with_solver(self, make_card: CardMaker) -> Card:
        """Make a card in one of the solver's threads, or refuse if too many are waiting."""
        if self._solver_job_count >= MOST_SOLVER_JOBS:
            return Card.refusal("Sorry, the solver has a long queue. Please try again in a minute")
        self._solver_job_count += 1
        try:
            return await asyncio.wrap_future(self._solver_threads.submit(make_card))
        finally:
            self._solver_job_count -= 1


def _log_new_notice(member: Member, queue: MemberQueue) -> None:
    """Log any warning about a member's history, unless it is the same as the previous one."""
    notice = member.player.history.notice
    if notice and notice != queue.last_notice:
        _log.warning("Player %d: %s", member.caller.id, notice)
    queue.last_notice = notice
