"""Files as people keep them, and what importing one leaves."""

from datetime import date
from io import BytesIO

from app.importing.imports import Import
from app.importing.readers.questions import Answers
from app.storage.history import History
from core.history.newspaper import counting, number_of
from tests.histories import someone

MISS, WIN = "⬛🟨⬛⬛⬛", "🟩" * 5


def share(number, guesses, star=""):
    rows = [MISS] * 6 if guesses == "X" else [MISS] * (guesses - 1) + [WIN]
    return "\n".join([f"Wordle {number:,} {guesses}/6{star}", "", *rows])


def puzzle(day):
    return number_of(date.fromisoformat(day))


def bring(data, *senders, **answers):
    data = data.encode() if isinstance(data, str) else data
    return Import.read(someone(), BytesIO(data), Answers(**answers)).run(senders)


def held():
    """Each puzzle's guesses or else its score, with a star for hard mode."""
    records = History().finished()
    found = {r.puzzle: (r.result, r.hard) for r in counting(History().results(), records)}
    found |= {r.puzzle: (" ".join(r.guesses), r.setup.mode == "hard") for r in records}
    return {number: text + "*" * hard for number, (text, hard) in found.items()}
