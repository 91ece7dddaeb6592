"""How much processor time imports take, as whole processes on an empty history.

python -m tests.benchmarks.imports
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from app.storage.exchange import to_json
from app.storage.merging import Contents
from assets import load_lexicon
from core.history.newspaper import day_of
from tests.app.files import share
from tests.histories import made_up

PUZZLES = 2000


def messages(count):
    """One in every hundred is a share text, until the puzzles run out and are shared again."""
    for n in range(count):
        puzzle = n // 100 % PUZZLES
        text = "What a word that was today, I never saw it coming" if n % 100 else share(puzzle, 4)
        yield f"{day_of(puzzle):%m/%d/%y}, 8:00 AM", text


def chat(count):
    return "\n".join(f"{when} - Ann: {text}" for when, text in messages(count))


def slack(count):
    return json.dumps([{"user": "U1", "ts": when, "text": text} for when, text in messages(count)])


def games():
    rng, words = Random(1), load_lexicon().secrets
    rows = (f"{day_of(n)},{' '.join(rng.sample(words, 4))}" for n in range(PUZZLES))
    return "\n".join(["date,guesses", *rows])


def run_import(name, home, argument):
    command = [sys.executable, "-m", "app", "import", argument]
    environment = os.environ | {"WORDGAMES_HOME": home}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as child:
        said = child.stderr.readline().strip()[-70:]
        child.stderr.read()
        _, _, usage = os.wait4(child.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{name}: {seconds:.2f} s, {usage.ru_maxrss // 1024} MB. {said}")


def measure(name, text, *, undo=False):
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "file")
        file.write_text(text, "utf-8")
        run_import(f"{name}, {file.stat().st_size / 1e6:.1f} MB", home, file)
        if undo:
            run_import("Undoing that", home, "--undo")


if __name__ == "__main__":
    measure("A row and 30,000 spaces", share(5, 3) + " " * 30_000 + "x")
    measure("2,000 games", games())
    measure("An export of 15,000 rounds", to_json(Contents(made_up(15_000))), undo=True)
    for count in 80_000, 800_000:
        measure(f"A chat of {count:,} messages", chat(count))
        measure("The same as JSON", slack(count))
