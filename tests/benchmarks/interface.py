"""Start-up, typing, idling and memory, beside a bare Textual app.

python -m tests.benchmarks.interface
"""

import tempfile
import time
from statistics import median

from tests.benchmarks.measure import BARE, cpu_seconds, first_frames, key_to_paint, megabytes
from tests.processes import GAME
from tests.terminal.terminal import Terminal

IDLE_SECONDS = 10


def main(env):
    frames = first_frames(
        61,
        {
            "bare app": (BARE, env, "ready"),
            "menu": (GAME, env, "Mastermind"),
            "play with options": ([*GAME, "play", "wordle", "--hard-mode"], env, "Menu"),
            **{
                f"play {game}": ([*GAME, "play", game], env, "Menu")
                for game in ("wordle", "mastermind", "jotto")
            },
        },
    )
    for name, seconds in frames.items():
        print(f"first frame, {name}: {1000 * seconds:.0f} ms, {seconds / frames['bare app']:.2f}×")

    play = [*GAME, "play", "wordle", "--words", "scrabble", "--secret", "buist"]
    with Terminal(BARE, env=env) as bare, Terminal(play, env=env) as game:
        bare.wait_for("ready")
        game.send("milky\rpound\r")
        game.wait_for("guess 3 of")
        game.settle(1)
        terminals = {"bare app": bare, "game": game}
        times = {name: [] for name in terminals}
        for _ in range(100):
            for name, terminal in terminals.items():
                times[name] += key_to_paint(terminal)
        for name, seconds in times.items():
            ratio = median(seconds) / median(times["bare app"])
            print(f"key to paint, {name}: {1000 * median(seconds):.2f} ms, {ratio:.2f}×")

        game.settle(1)
        before = {name: cpu_seconds(terminal) for name, terminal in terminals.items()}
        time.sleep(IDLE_SECONDS)
        for name, terminal in terminals.items():
            used = cpu_seconds(terminal) - before[name]
            print(f"CPU in {IDLE_SECONDS} idle seconds, {name}: {used:.2f} s")

        game.send("buist\r")
        game.wait_for("You won")
        for name, terminal in terminals.items():
            print(f"peak memory, {name}: {megabytes(terminal):.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main({"WORDGAMES_HOME": home})
