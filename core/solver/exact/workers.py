"""Costing first guesses in several processes. Each keeps one prover, and so one memo, for all."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from ctypes import Array, c_bool, c_char
from itertools import islice
from threading import Thread

from core.errors import GameError
from core.solver.exact.guess_coster import Costing, GuessCoster, TableRecipe
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable

_POLL = 0.05  # seconds between looks for a cancellation


def in_processes(
    cores: int,
    recipe: TableRecipe,
    guesses: Iterable[int],
    ceiling: Callable[[], int],
    meter: WorkMeter,
) -> Iterator[Costing]:
    """Each guess is costed under the ceiling that holds when it is handed out."""
    context = multiprocessing.get_context("spawn")  # a fork isn't safe beside other threads
    stopped = context.RawValue(c_bool)
    # In shared memory, so that starting a worker needn't wait until it has read the recipe.
    pickled = pickle.dumps(recipe)
    shared_recipe = context.RawArray(c_char, len(pickled))
    shared_recipe.raw = pickled

    waiting = iter(guesses)
    running: set[Future[Costing]] = set()
    with (
        ProcessPoolExecutor(cores, context, _start, (shared_recipe, stopped)) as pool,
        # Ctrl+C interrupts only the main thread, where it could leave a worker half started.
        ThreadPoolExecutor(1) as other_thread,
    ):
        try:
            while True:
                for guess in islice(waiting, 2 * cores - len(running)):
                    submission = other_thread.submit(_submit, pool, guess, ceiling())
                    running.add(submission.result())
                if not running:
                    return
                done, running = wait(running, _POLL, FIRST_COMPLETED)
                meter.tick(0)
                yield from (future.result() for future in done)
        except BrokenProcessPool as error:
            raise GameError(
                "A process of the proof was ended, perhaps for want of memory"
            ) from error
        finally:
            stopped.value = True


def _submit(pool: ProcessPoolExecutor, guess: int, ceiling: int) -> Future[Costing]:
    """This may start a worker, which must be deaf to Ctrl+C from its first moment.

    A new process inherits that from whoever starts it. Otherwise it would print a traceback.
    """
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            return pool.submit(_cost, guess, ceiling)
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # for this thread alone
        return pool.submit(_cost, guess, ceiling)


_assessor: GuessCoster
"""Of a worker process."""


def _start(shared_recipe: "Array[c_char]", stopped: c_bool) -> None:
    global _assessor
    Thread(target=_end_with_parent, daemon=True).start()
    recipe: TableRecipe = pickle.loads(shared_recipe.raw)
    table = ReplyTable(recipe.board, WorkMeter(), recipe.memory, vocabulary=recipe.vocabulary)
    _assessor = GuessCoster(
        Prover(table, WorkMeter(lambda: stopped.value)), table.start(recipe.tries)
    )


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cost(guess: int, ceiling: int) -> Costing:
    return _assessor(guess, ceiling)
