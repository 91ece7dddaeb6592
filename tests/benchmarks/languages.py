"""The solver against every secret of each built-in language, and each one's first frame.

python -m tests.benchmarks.languages
"""

import json
import tempfile
from pathlib import Path

from app.session.settings import Settings
from app.storage.history import History
from assets import languages
from tests.benchmarks.measure import compile_all, first_frames
from tests.benchmarks.solver import timed
from tests.processes import GAME, ROOT

JOBS = ("wordle", "wordle --hard-mode", "wordle --vocabulary everyday", "jotto")


def main(folder):
    compile_all()
    for code in languages():
        for job in JOBS:
            command = [*GAME, "solve", *job.split(), "--all", "--language", code, "--json"]
            seconds, _, output = timed(command, ROOT)
            figures = "mean {mean}, worst {worst}, lost {lost}".format_map(json.loads(output))
            print(f"{code}, {job}: {figures}, {seconds:.1f} s", flush=True)
        Settings(History(folder / code / "history.sqlite3")).language = code

    for name, command in (("menu", GAME), ("play wordle", [*GAME, "play", "wordle"])):
        starts = {c: (command, {"WORDGAMES_HOME": str(folder / c)}, "Help") for c in languages()}
        frames = first_frames(15, starts)
        ratios = (f"{code} {seconds / frames['en']:.2f}×" for code, seconds in frames.items())
        print(f"first frame, {name}: {1000 * frames['en']:.0f} ms; {', '.join(ratios)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
