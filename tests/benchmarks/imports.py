"""How much processor time imports take, as whole processes on an empty history.

python -m tests.benchmarks.imports
"""

import json
import tempfile
from pathlib import Path
from random import Random

from app.storage.exchange import to_json
from app.storage.merging import Contents
from assets import load_lexicon
from core.history.newspaper import day_of
from tests.app.files import share
from tests.benchmarks.measure import in_home, run_to_end
from tests.histories import made_up
from tests.processes import GAME, ROOT

PUZZLES = 2000
EXPORTED_ROUNDS = 15_000
CHAT_SIZES = (80_000, 800_000)
MESSAGES_A_PUZZLE = 100
SMALL_TALK = "What a word that was today, I never saw it coming"
CHARACTERS_QUOTED = 70  # from the end of the import's first line


def messages(count):
    """Yield the time and text of each message. The first about each puzzle is a share text."""
    for number in range(count):
        day, place_in_day = divmod(number, MESSAGES_A_PUZZLE)
        puzzle = day % PUZZLES  # once they run out, they are shared again
        text = share(puzzle, 4) if place_in_day == 0 else SMALL_TALK
        yield f"{day_of(puzzle):%m/%d/%y}, 8:00 AM", text


def chat_as_text(count):
    return "\n".join(f"{when} - Ann: {text}" for when, text in messages(count))


def chat_as_json(count):
    return json.dumps([{"user": "U1", "ts": when, "text": text} for when, text in messages(count)])


def table_of_games():
    rng = Random(1)
    words = load_lexicon().secrets
    rows = ["date,guesses"]
    for puzzle in range(PUZZLES):
        guesses = " ".join(rng.sample(words, 4))
        rows.append(f"{day_of(puzzle)},{guesses}")
    return "\n".join(rows)


def report_command(title, home, argument):
    run = run_to_end([*GAME, "import", argument], ROOT, env=in_home(home), check=False)
    first_line = run.errors.partition("\n")[0].strip()
    quotation = first_line[-CHARACTERS_QUOTED:]
    print(f"{title}: {run.cpu_seconds:.2f} s, {run.peak_megabytes:.0f} MB. {quotation}")


def report_import(title, text, *, undo=False):
    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "file")
        file.write_text(text, "utf-8")
        megabytes = file.stat().st_size / 1e6
        report_command(f"{title}, {megabytes:.1f} MB", home, file)
        if undo:
            report_command("Undoing that", home, "--undo")


def main():
    report_import("A row and 30,000 spaces", share(5, 3) + " " * 30_000 + "x")
    report_import(f"{PUZZLES:,} games", table_of_games())
    export = to_json(Contents(made_up(EXPORTED_ROUNDS)))
    report_import(f"An export of {EXPORTED_ROUNDS:,} rounds", export, undo=True)
    for count in CHAT_SIZES:
        report_import(f"A chat of {count:,} messages", chat_as_text(count))
        report_import("The same as JSON", chat_as_json(count))


if __name__ == "__main__":
    main()
