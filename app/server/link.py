"""Calls from a visitor's process to an object in the server's process, and their answers.

Both ends are this program, run by one user, so the values are simply pickled. Nothing that a
visitor types is ever unpickled.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from threading import Lock
from typing import Any, NamedTuple, Protocol

from core import GameError

_log = logging.getLogger(__name__)


class PipeEnd(Protocol):
    """One end of a `multiprocessing.Pipe`, whose class differs between systems."""

    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


class ServerGone(GameError):
    """The server's process has ended, and so can't answer."""


class _Call(NamedTuple):
    method: str
    arguments: tuple[object, ...]


class Proxy:
    """Has the methods of the object at the other end of a pipe. Any thread may call them."""

    def __init__(self, pipe: PipeEnd) -> None:
        self._pipe = pipe
        self._lock = Lock()

    def __getattr__(self, method: str) -> Callable[..., object]:
        return partial(self._call, method)

    def _call(self, method: str, *arguments: object) -> object:
        try:
            with self._lock:
                self._pipe.send(_Call(method, arguments))
                answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ServerGone("The server has stopped") from error
        if isinstance(answer, GameError):
            raise answer
        return answer


def answer_calls(pipe: PipeEnd, target: object, process_sentinel: int) -> None:
    """Carry out a process's calls on `target`, until that process ends."""
    sources: list[Any] = [pipe, process_sentinel]
    with suppress(EOFError, OSError):
        while pipe in wait(sources):
            pipe.send(_answer(pipe.recv(), target))


def _answer(call: _Call, target: object) -> object:
    try:
        return getattr(target, call.method)(*call.arguments)
    except GameError as refusal:
        return refusal
    except Exception:
        _log.exception("A visitor's request to %s failed", call.method)
        return GameError("That went wrong on the server")
