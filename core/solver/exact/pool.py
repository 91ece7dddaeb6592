"""Costing first guesses in several processes. Each keeps one prover, and so one memo, for all."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from ctypes import c_bool
from itertools import islice
from threading import Thread

from core.errors import GameError
from core.solver.exact.assessor import Assessor, Costing, Recipe
from core.solver.exact.prover import Prover
from core.solver.meter import Meter
from core.solver.table import Table

_POLL = 0.05  # seconds between looks for a cancellation


def in_processes(
    cores: int, recipe: Recipe, guesses: Iterable[int], ceiling: Callable[[], int], meter: Meter
) -> Iterator[Costing]:
    """Each guess is costed under the ceiling that holds when it is handed out."""
    context = multiprocessing.get_context("spawn")  # a fork isn't safe beside other threads
    stopped, waiting = context.RawValue(c_bool), iter(guesses)
    running: set[Future[Costing]] = set()
    with ProcessPoolExecutor(cores, context, _start, (recipe, stopped)) as pool:
        try:
            while True:
                for guess in islice(waiting, 2 * cores - len(running)):
                    running.add(pool.submit(_cost, guess, ceiling()))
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


_assessor: Assessor
"""Of a worker process."""


def _start(recipe: Recipe, stopped: c_bool) -> None:
    global _assessor
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl+C does
    Thread(target=_end_with_parent, daemon=True).start()
    table = Table(recipe.board, Meter(), recipe.memory, vocabulary=recipe.vocabulary)
    _assessor = Assessor(Prover(table, Meter(lambda: stopped.value)), table.start(recipe.tries))


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _cost(guess: int, ceiling: int) -> Costing:
    return _assessor(guess, ceiling)
