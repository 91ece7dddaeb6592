"""How long imports take, as whole processes on an empty history.

python -m tests.benchmarks.imports
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

from assets import load_lexicon
from core.history.newspaper import day_of
from tests.app.files import share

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


def measure(name, text):
    with tempfile.TemporaryDirectory() as home:
        (file := Path(home, "file")).write_text(text, "utf-8")
        command = [sys.executable, "-m", "app", "import", file]
        start, environment = perf_counter(), os.environ | {"WORDGAMES_HOME": home}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as child:
            said = child.stderr.readline().strip()[-70:]
            child.stderr.read()
            usage = os.wait4(child.pid, 0)[2]
        size, seconds = file.stat().st_size / 1e6, perf_counter() - start
        print(f"{name}, {size:.1f} MB: {seconds:.2f} s, {usage.ru_maxrss >> 10} MB. {said}")


if __name__ == "__main__":
    measure("A row and 30,000 spaces", share(5, 3) + " " * 30_000 + "x")
    measure("2,000 games", games())
    for count in 80_000, 800_000:
        measure(f"A chat of {count:,} messages", chat(count))
        measure("The same as JSON", slack(count))
