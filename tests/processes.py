"""How tests start the program as a process of its own."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
GAME = [sys.executable, "-m", "app"]
PATIENCE = 30  # seconds; only a failing test waits this long
