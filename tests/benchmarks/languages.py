"""The solver against every secret of each built-in language, and each one's first frame.

python -m tests.benchmarks.languages
"""

import json
import tempfile
from pathlib import Path

from app.session.settings import Settings
from app.storage.history import History
from assets import languages
from tests.benchmarks.measure import Launch, first_frames, in_home, run_to_end
from tests.processes import GAME, ROOT, compile_program

GAMES = ("wordle", "wordle --hard-mode", "wordle --vocabulary everyday", "jotto")
LAUNCHES = 15


def report_solver(language, game):
    command = [*GAME, "solve", *game.split(), "--all", "--language", language, "--json"]
    run = run_to_end(command, ROOT)
    result = json.loads(run.output)
    figures = f"mean {result['mean']}, worst {result['worst']}, lost {result['lost']}"
    print(f"{language}, {game}: {figures}, {run.cpu_seconds:.1f} s", flush=True)


def report_first_frames(name, command, homes):
    launches = {code: Launch(command, in_home(home), "Help") for code, home in homes.items()}
    frames = first_frames(launches, LAUNCHES)
    english = frames["en"]
    ratios = ", ".join(f"{code} {seconds / english:.2f}×" for code, seconds in frames.items())
    print(f"first frame, {name}: {1000 * english:.0f} ms; {ratios}")


def main():
    compile_program()
    for language in languages():
        for game in GAMES:
            report_solver(language, game)

    with tempfile.TemporaryDirectory() as folder:
        homes = {language: Path(folder, language) for language in languages()}
        for language, home in homes.items():
            settings = Settings(History(home / "history.sqlite3"))
            settings.language = language
        report_first_frames("menu", GAME, homes)
        report_first_frames("play wordle", [*GAME, "play", "wordle"], homes)


if __name__ == "__main__":
    main()
