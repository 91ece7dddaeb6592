"""Start-up, typing, idling and memory, beside a bare Textual app.

python -m tests.benchmarks.interface
"""

import tempfile
import time
from statistics import median

from core import Game
from tests.benchmarks.measure import (
    BARE_APP,
    TYPE_AND_ERASE,
    Launch,
    cpu_seconds,
    first_frames,
    in_home,
    key_to_paint,
    peak_megabytes,
)
from tests.processes import GAME
from tests.terminal.terminal import Terminal

LAUNCHES = 61
TYPING_TURNS = 100
IDLE_SECONDS = 10
BARE = "bare app"
SECRET = "buist"


def report_first_frames(env):
    launches = {
        BARE: Launch(BARE_APP, env, "ready"),
        "menu": Launch(GAME, env, "Mastermind"),
        "play with options": Launch([*GAME, "play", "wordle", "--hard-mode"], env, "Menu"),
    }
    for game in Game:
        launches[f"play {game}"] = Launch([*GAME, "play", game], env, "Menu")

    frames = first_frames(launches, LAUNCHES)
    for name, seconds in frames.items():
        print(f"first frame, {name}: {1000 * seconds:.0f} ms, {seconds / frames[BARE]:.2f}×")


def report_typing(terminals):
    times = {name: [] for name in terminals}
    for _ in range(TYPING_TURNS):
        for name, terminal in terminals.items():
            times[name] += key_to_paint(terminal, TYPE_AND_ERASE)

    for name, seconds in times.items():
        ratio = median(seconds) / median(times[BARE])
        print(f"key to paint, {name}: {1000 * median(seconds):.2f} ms, {ratio:.2f}×")


def report_idling(terminals):
    used_before = {name: cpu_seconds(terminal.process) for name, terminal in terminals.items()}
    time.sleep(IDLE_SECONDS)
    for name, terminal in terminals.items():
        used = cpu_seconds(terminal.process) - used_before[name]
        print(f"CPU in {IDLE_SECONDS} idle seconds, {name}: {used:.2f} s")


def report_memory(terminals):
    for name, terminal in terminals.items():
        print(f"peak memory, {name}: {peak_megabytes(terminal.process):.0f} MB")


def report_a_round(env):
    play = [*GAME, "play", "wordle", "--words", "scrabble", "--secret", SECRET]
    with Terminal(BARE_APP, env=env) as bare, Terminal(play, env=env) as game:
        terminals = {BARE: bare, "game": game}
        bare.wait_for("ready")
        game.enter("milky", "pound")
        game.wait_for("guess 3 of")

        game.settle(1)
        report_typing(terminals)
        game.settle(1)
        report_idling(terminals)

        game.enter(SECRET)
        game.wait_for("You won")
        report_memory(terminals)


def main():
    with tempfile.TemporaryDirectory() as home:
        report_first_frames(in_home(home))
        report_a_round(in_home(home))


if __name__ == "__main__":
    main()
