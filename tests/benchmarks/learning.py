"""What analysing a long history in the background costs the player.

python -m tests.benchmarks.learning
"""

import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from app.session.player import local_time
from app.storage.history import History
from tests.benchmarks.measure import compile_all, first_frames, key_to_paint
from tests.histories import made_up
from tests.processes import GAME
from tests.terminal.terminal import Terminal

PLAY = [*GAME, "play", "wordle"]


def typing(home):
    """At a fast typist's pace, so that the analysis gets going again between keys."""
    with Terminal(PLAY, env={"WORDGAMES_HOME": str(home)}) as terminal:
        terminal.wait_for("guess 1 of")
        time.sleep(4)
        times = []
        for key in "q\x7f" * 40:
            times += key_to_paint(terminal, key)
            time.sleep(0.08)
        return sorted(times)


def analysis(folder):
    history = History(folder / "long/history.sqlite3")
    history.merge(made_up(1000, local_time()))
    shutil.copytree(folder / "long", folder / "fresh")
    envs = {name: {"WORDGAMES_HOME": str(folder / name)} for name in ("none", "fresh")}
    frames = first_frames(11, {name: (PLAY, env, "guess 1 of") for name, env in envs.items()})
    print(f"first frame with 1,000 rounds to analyse: {frames['fresh'] / frames['none']:.2f}×")
    for _ in range(2):
        idle, busy = typing(folder / "none"), typing(folder / "long")
        print(
            f"key to paint while analysing: median {median(busy) / median(idle):.2f}× idle, "
            f"95th percentile {busy[75] / idle[75]:.2f}×, slowest {1000 * busy[-1]:.0f} ms; "
            f"{len(history.unanalysed())} rounds left at quitting"
        )


if __name__ == "__main__":
    compile_all()
    with tempfile.TemporaryDirectory() as folder:
        analysis(Path(folder))
