"""Memory and key latency over many rounds, and over many trips between screens.

python -m tests.benchmarks.endurance
"""

import tempfile
from statistics import median
from typing import NamedTuple

from tests.benchmarks.measure import (
    TYPE_AND_ERASE,
    current_megabytes,
    in_home,
    key_to_paint,
    seconds_until,
)
from tests.processes import GAME, compile_program
from tests.terminal.terminal import ENTER, ESCAPE, Terminal, entered

ROUNDS = 1000
TRIPS = 200


class Step(NamedTuple):
    keys: str
    shows: str


GIVE_UP = "!y"
TWO_HINTS = ".."
ROUND = [
    Step(entered("crane") + GIVE_UP, shows="Play again"),
    Step(ENTER, shows="guess 1 of"),
]
TRIP = [
    Step("#", shows="Guess distribution"),  # the dashboard
    Step("#?", shows="How to play"),  # back, and to the help
    Step(ENTER + "/", shows="New Wordle round"),  # back, and to the set-up
    Step(ESCAPE, shows="Give up"),  # the round
    Step(ESCAPE, shows="Calendar"),  # the menu
    Step("a" + ENTER + TWO_HINTS, shows="to go"),  # the assistant
    Step(ESCAPE, shows="Calendar"),  # the menu
    Step("1", shows="guess 1 of"),  # the round
]


def repeat(name, steps, times):
    """Go through the steps so many times, with a report after a tenth, a half and all of them."""
    command = [*GAME, "play", "wordle", "--seed", "1"]
    checkpoints = (times // 10, times // 2, times)
    with tempfile.TemporaryDirectory() as home, Terminal(command, env=in_home(home)) as terminal:
        seconds_until(terminal, "guess 1 of")
        for done in range(1, times + 1):
            take_steps(terminal, steps)
            if done in checkpoints:
                report(f"after {done} {name}", terminal)


def take_steps(terminal, steps):
    for step in steps:
        terminal.settle(0)
        terminal.send(step.keys)
        seconds_until(terminal, step.shows)
    terminal.output = b""  # or adding to it would get ever slower


def report(title, terminal):
    terminal.settle(1)
    latency = median(key_to_paint(terminal, TYPE_AND_ERASE * 30))
    megabytes = current_megabytes(terminal.process)
    print(f"{title}: {megabytes:.0f} MB, key to paint {1000 * latency:.2f} ms", flush=True)


def main():
    compile_program()
    repeat("rounds", ROUND, ROUNDS)
    repeat("trips", TRIP, TRIPS)


if __name__ == "__main__":
    main()
