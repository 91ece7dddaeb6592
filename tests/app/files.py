"""Files as people keep them, and what importing one leaves."""

import zipfile
from datetime import date
from io import BytesIO

from app.importing.imports import Import
from app.importing.readers.questions import Answers
from app.storage.history import History
from core import Mode
from core.history.newspaper import number_of, results_that_count
from tests.histories import someone

MISS = "⬛🟨⬛⬛⬛"
WIN = "🟩🟩🟩🟩🟩"


def share(number, guesses, *, hard=False):
    """Return the share text of the newspaper's puzzle, won in so many guesses or lost with "X"."""
    heading = f"Wordle {number:,} {guesses}/6"
    if hard:
        heading += "*"
    rows = [MISS] * 6 if guesses == "X" else [MISS] * (guesses - 1) + [WIN]
    return "\n".join([heading, "", *rows])


def zipped(contents_by_name, compression=zipfile.ZIP_DEFLATED):
    """Return the bytes of a zip of these files, which are the same at any time of day."""
    data = BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, contents in contents_by_name.items():
            archive.writestr(zipfile.ZipInfo(name), contents, compression)
    return data.getvalue()


def puzzle(day):
    """Return the number of the newspaper's puzzle on a day such as "2024-02-01"."""
    return number_of(date.fromisoformat(day))


def bring(contents, *senders, **answers):
    """Import a file's text or bytes into the test's history, and return the import's outcome."""
    data = contents.encode() if isinstance(contents, str) else contents
    pending = Import.read(someone(), BytesIO(data), Answers(**answers))
    return pending.run(senders)


def held():
    """Return each stored puzzle's guesses or else its score, with a star for hard mode."""
    history = History()
    records = history.finished()
    games = {}
    for result in results_that_count(history.results(), records):
        games[result.puzzle] = _starred(result.result, hard=result.hard)
    for record in records:
        guesses = " ".join(record.guesses)
        games[record.puzzle] = _starred(guesses, hard=record.setup.mode is Mode.HARD)
    return games


def _starred(text, *, hard):
    return f"{text}*" if hard else text
