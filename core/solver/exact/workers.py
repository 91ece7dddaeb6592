"""Costing first guesses in several processes.

Each worker makes its own copy of the table and keeps one prover, and so one memo, for all its
guesses. The guesses are handed out a few at a time, so that each gets the latest upper bound.
"""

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
from multiprocessing.context import BaseContext
from threading import Thread

from core.errors import GameError
from core.solver.exact.guess_coster import GuessCoster, ProvedCost, TableRecipe
from core.solver.exact.prover import Prover
from core.solver.meter import WorkMeter
from core.solver.tables.reply_table import ReplyTable

_POLL_SECONDS = 0.05  # between looks for a cancellation
_GUESSES_PER_CORE = 2  # handed out at a time, so that a worker always has its next one


def in_processes(
    cores: int,
    recipe: TableRecipe,
    guesses: Iterable[int],
    current_upper_bound: Callable[[], int],
    meter: WorkMeter,
) -> Iterator[ProvedCost]:
    """Cost guesses in a pool of `cores` processes, and yield each result as it arrives.

    Each process builds its own table from `recipe`. Guesses are handed out a few at a time, and
    `current_upper_bound` is called for each, so that later guesses benefit from earlier results.
    `meter` is only polled for cancellation. Raises `GameError` if a process dies.
    """
    context = multiprocessing.get_context("spawn")  # a fork isn't safe beside other threads
    stopped = context.RawValue(c_bool)  # a flag that the workers watch, to abandon their guesses
    shared_recipe = _in_shared_memory(recipe, context)

    waiting = iter(guesses)
    running: set[Future[ProvedCost]] = set()
    with (
        ProcessPoolExecutor(cores, context, _start_worker, (shared_recipe, stopped)) as pool,
        # Ctrl+C interrupts only the main thread, where it could leave a worker half started.
        ThreadPoolExecutor(1) as other_thread,
    ):
        try:
            while True:
                free_slots = _GUESSES_PER_CORE * cores - len(running)
                for guess in islice(waiting, free_slots):
                    submission = other_thread.submit(_submit, pool, guess, current_upper_bound())
                    future_cost = submission.result()  # waits only until the pool has the guess
                    running.add(future_cost)
                if not running:
                    return
                done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
                meter.tick(0)  # which raises if the proof has been cancelled
                yield from (future.result() for future in done)
        except BrokenProcessPool as error:
            raise GameError(
                "A process of the proof was ended, perhaps for want of memory"
            ) from error
        finally:
            stopped.value = True


def _in_shared_memory(recipe: TableRecipe, context: BaseContext) -> "Array[c_char]":
    """Return a recipe as pickled bytes in memory that the worker processes share.

    Sent through a pipe, so large an argument would block this process until each new worker had
    started up and read it.
    """
    pickled = pickle.dumps(recipe)
    shared_recipe = context.RawArray(c_char, len(pickled))
    shared_recipe.raw = pickled
    return shared_recipe


def _submit(pool: ProcessPoolExecutor, guess: int, upper_bound: int) -> Future[ProvedCost]:
    """Submit a guess to the pool for costing, with Ctrl+C blocked.

    Submitting may start a worker process, which inherits the block. Otherwise Ctrl+C would make
    each worker print a traceback. Call this on a thread kept for the purpose: except on Windows,
    that thread's block is never lifted.
    """
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)  # ignore Ctrl+C
        try:
            return pool.submit(_cost_in_worker, guess, upper_bound)
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)  # heed it again
    else:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # for this thread alone
        return pool.submit(_cost_in_worker, guess, upper_bound)


_worker_coster: GuessCoster
"""In a worker process, the coster that serves all its guesses."""


def _start_worker(shared_recipe: "Array[c_char]", stopped: c_bool) -> None:
    """Initialise a worker process, by building the `GuessCoster` that it uses for every guess.

    `shared_recipe` is a pickled `TableRecipe`. The parent sets `stopped` to cancel the work.
    """
    global _worker_coster
    Thread(target=_end_with_parent, daemon=True).start()
    recipe: TableRecipe = pickle.loads(shared_recipe.raw)
    table = ReplyTable(recipe.board, WorkMeter(), recipe.memory, vocabulary=recipe.vocabulary)
    prover = Prover(table, WorkMeter(cancelled=lambda: stopped.value))
    _worker_coster = GuessCoster(prover, table.start(recipe.tries))


def _end_with_parent() -> None:
    """End this worker when its parent ends, or it would wait for work for ever."""
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _cost_in_worker(guess: int, upper_bound: int) -> ProvedCost:
    """Cost one guess with this worker's prover."""
    return _worker_coster(guess, upper_bound)
