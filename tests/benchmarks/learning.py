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
from tests.benchmarks.measure import TYPE_AND_ERASE, Launch, first_frames, in_home, key_to_paint
from tests.histories import made_up
from tests.processes import GAME
from tests.terminal.terminal import Terminal

PLAY = [*GAME, "play", "wordle"]
ROUNDS = 1000
LAUNCHES = 11
TYPING_RUNS = 2
KEYS = TYPE_AND_ERASE * 40
SECONDS_BEFORE_TYPING = 4  # by then the analysis is under way
SECONDS_BETWEEN_KEYS = 0.08  # a fast typist's pace, at which the analysis resumes between keys


def report_first_frame(empty_home, full_home):
    launches = {
        "empty": Launch(PLAY, in_home(empty_home), "guess 1 of"),
        "full": Launch(PLAY, in_home(full_home), "guess 1 of"),
    }
    frames = first_frames(launches, LAUNCHES)
    print(f"first frame with {ROUNDS:,} rounds to analyse: {frames['full'] / frames['empty']:.2f}×")


def report_typing(empty_home, full_home):
    idle = time_typing(empty_home)
    busy = time_typing(full_home)
    rounds_left = History(full_home / "history.sqlite3").unanalysed()
    print(
        f"key to paint while analysing: median {median(busy) / median(idle):.2f}× idle, "
        f"95th percentile {percentile_95(busy) / percentile_95(idle):.2f}×, "
        f"slowest {1000 * max(busy):.0f} ms; {len(rounds_left)} rounds left at quitting"
    )


def time_typing(home):
    times = []
    with Terminal(PLAY, env=in_home(home)) as terminal:
        terminal.wait_for("guess 1 of")
        time.sleep(SECONDS_BEFORE_TYPING)
        for key in KEYS:
            times += key_to_paint(terminal, key)
            time.sleep(SECONDS_BETWEEN_KEYS)
    return times


def percentile_95(times):
    rank = len(times) * 95 // 100
    return sorted(times)[rank - 1]


def main():
    with tempfile.TemporaryDirectory() as folder:
        empty_home = Path(folder, "empty")
        full_home = Path(folder, "full")
        History(full_home / "history.sqlite3").merge(made_up(ROUNDS, local_time()))

        # The launches get a copy, so that every round is still to be analysed for the typing.
        copy_of_full_home = shutil.copytree(full_home, Path(folder, "copy"))
        report_first_frame(empty_home, copy_of_full_home)
        for _ in range(TYPING_RUNS):
            report_typing(empty_home, full_home)


if __name__ == "__main__":
    main()
