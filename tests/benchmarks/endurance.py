"""Memory and key latency over many rounds, and over many trips between screens.

python -m tests.benchmarks.endurance
"""

import tempfile
from statistics import median

from tests.benchmarks.measure import compile_all, key_to_paint, megabytes, seconds_until
from tests.processes import GAME
from tests.terminal.terminal import Terminal

# What is typed, and what it brings to the screen.
ROUND = [("crane\r!y", "Play again"), ("\r", "guess 1 of")]
TRIP = [
    ("#", "Guess distribution"),
    ("#?", "How to play"),
    ("\r/", "New Wordle round"),
    ("\x1b", "Give up"),
    ("\x1b", "Calendar"),
    ("a\r..", "to go"),
    ("\x1b", "Calendar"),
    ("1", "guess 1 of"),
]


def repeat(name, steps, times):
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(
            [*GAME, "play", "wordle", "--seed", "1"], env={"WORDGAMES_HOME": home}
        ) as terminal,
    ):
        seconds_until(terminal, "guess 1 of")
        for done in range(1, times + 1):
            for keys, text in steps:
                terminal.settle(0)
                terminal.send(keys)
                seconds_until(terminal, text)
            terminal.output = b""
            if done in (times // 10, times // 2, times):
                terminal.settle(1)
                latency = 1000 * median(key_to_paint(terminal, "q\x7f" * 30))
                size = megabytes(terminal, "VmRSS")
                print(
                    f"after {done} {name}: {size:.0f} MB, key to paint {latency:.2f} ms", flush=True
                )


if __name__ == "__main__":
    compile_all()
    repeat("rounds", ROUND, 1000)
    repeat("trips", TRIP, 200)
