"""How tests start the program as a process of its own."""

import compileall
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
GAME = [sys.executable, "-m", "app"]
PATIENCE = 30  # seconds; only a failing test waits this long


def compile_program():
    """Compile the source to bytecode, as an installer does.

    Where Python is told not to write bytecode, each process would otherwise compile it again.
    """
    for package in ("app", "assets", "core"):
        compileall.compile_dir(ROOT / package, quiet=1)


def children_of(process_id):
    """Return the ids of a process's children, on Linux."""
    children = []
    for thread in Path(f"/proc/{process_id}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # the thread has just ended
            children += map(int, (thread / "children").read_text().split())
    return children


def descendants_of(process_id):
    children = children_of(process_id)
    return children + [each for child in children for each in descendants_of(child)]
