"""What a long history costs.

python -m tests.benchmarks.history
"""

import tempfile
from pathlib import Path
from statistics import median

from app.session.player import local_time
from app.storage.history import History
from tests.benchmarks.measure import (
    TYPE_AND_ERASE,
    Launch,
    first_frames,
    in_home,
    key_to_paint,
    peak_megabytes,
    seconds_until,
)
from tests.histories import made_up
from tests.processes import GAME
from tests.terminal.terminal import Terminal, entered

SIZES = (0, 10_000, 100_000)
LAUNCHES = 15
DASHBOARD_OPENINGS = 7


def report_first_frames(name, command, text, envs_by_size):
    launches = {size: Launch(command, env, text) for size, env in envs_by_size.items()}
    frames = first_frames(launches, LAUNCHES)
    for size, seconds in frames.items():
        ratio = seconds / frames[0]
        print(f"{size:>7,} rounds: first frame, {name}: {1000 * seconds:.0f} ms, {ratio:.2f}×")


def report_dashboard(size, env):
    times = []
    peaks = []
    for _ in range(DASHBOARD_OPENINGS):
        with Terminal(GAME, env=env) as terminal:
            terminal.wait_for("daily")
            terminal.settle()
            terminal.send("s")
            times.append(seconds_until(terminal, "mean " if size else "No rounds yet"))
            peaks.append(peak_megabytes(terminal.process))

    keys = time_typing(env)
    print(
        f"{size:>7,} rounds: dashboard {1000 * median(times):.0f} ms, {median(peaks):.0f} MB; "
        f"key to paint {1000 * median(keys):.1f} ms, slowest {1000 * max(keys):.0f} ms"
    )


def time_typing(env):
    """Time keys in a round while the dashboard is still counting, and after a guess is saved."""
    with Terminal([*GAME, "play", "jotto", "--secret", "crane"], env=env) as terminal:
        terminal.wait_for("guess 1 of")
        terminal.send("##")  # opens the dashboard, and closes it at once
        terminal.settle(0.1)
        times = key_to_paint(terminal, TYPE_AND_ERASE * 25 + entered("slate"))
        terminal.settle()
        times += key_to_paint(terminal, TYPE_AND_ERASE * 25)
    return times


def main():
    with tempfile.TemporaryDirectory() as folder:
        envs_by_size = {}
        for size in SIZES:
            home = Path(folder, str(size))
            History(home / "history.sqlite3").merge(made_up(size, local_time()))
            envs_by_size[size] = in_home(home)

        report_first_frames("menu", GAME, "Mastermind", envs_by_size)
        report_first_frames("play", [*GAME, "play", "wordle"], "guess 1 of", envs_by_size)
        for size, env in envs_by_size.items():
            report_dashboard(size, env)


if __name__ == "__main__":
    main()
