"""How tests start the program as a process of its own."""

import compileall
import sys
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
