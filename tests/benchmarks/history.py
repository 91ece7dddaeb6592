"""What a long history costs.

python -m tests.benchmarks.history
"""

import tempfile
from pathlib import Path
from statistics import median

from app.session.player import local_time
from app.storage.history import History
from tests.benchmarks.measure import first_frames, key_to_paint, megabytes, seconds_until
from tests.histories import made_up
from tests.processes import GAME
from tests.terminal.terminal import Terminal

SIZES = (0, 10_000, 100_000)


def open_dashboard(env, size):
    with Terminal(GAME, env=env) as terminal:
        terminal.wait_for("daily")
        terminal.settle()
        terminal.send("s")
        return seconds_until(terminal, "mean " if size else "No rounds yet"), megabytes(terminal)


def typing(env):
    """In a round opened while the dashboard was still counting, with some guesses saved."""
    with Terminal([*GAME, "play", "jotto", "--secret", "crane"], env=env) as terminal:
        terminal.wait_for("guess 1 of")
        terminal.send("##")
        terminal.settle(0.1)
        times = key_to_paint(terminal, "q\x7f" * 25 + "slate\r")
        terminal.settle()
        return times + key_to_paint(terminal, "q\x7f" * 25)


def main(folder):
    envs = {size: {"WORDGAMES_HOME": str(folder / str(size))} for size in SIZES}
    for size in SIZES:
        History(folder / str(size) / "history.sqlite3").merge(made_up(size, local_time()))
    for name, command, text in (
        ("menu", GAME, "Mastermind"),
        ("play", [*GAME, "play", "wordle"], "guess 1 of"),
    ):
        frames = first_frames(15, {size: (command, env, text) for size, env in envs.items()})
        for size, seconds in frames.items():
            ratio = seconds / frames[0]
            print(f"{size:>7,} rounds: first frame, {name}: {1000 * seconds:.0f} ms, {ratio:.2f}×")
    for size, env in envs.items():
        seconds, peak = map(
            median, zip(*(open_dashboard(env, size) for _ in range(7)), strict=True)
        )
        keys = typing(env)
        print(
            f"{size:>7,} rounds: dashboard {1000 * seconds:.0f} ms, {peak:.0f} MB; "
            f"key to paint {1000 * median(keys):.1f} ms, slowest {1000 * max(keys):.0f} ms"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
