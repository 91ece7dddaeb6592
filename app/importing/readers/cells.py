"""Reading one cell of a table: as a score, a number, words, or a yes or no."""

import re
from enum import Enum, auto
from functools import lru_cache

from app.importing.readers.dates import looks_like_a_date, puzzles_by_order
from core.games.squares import HEADING
from core.history.newspaper import LENGTH, TRIES, day_of

LOST = TRIES + 1
"""The score of a loss."""

_TICK_MARKS = {"x", "*", "✓", "✔", "✅"}
_YES_WORDS = _TICK_MARKS | {"yes", "y", "true", "t", "1", "on", "ja", "oui"} | {"hard", "hard mode"}
_EASY_MODES = {"normal", "easy", "regular", "standard"}
_NO_WORDS = _EASY_MODES | {"no", "n", "false", "f", "0", "❌", "off", "nein", "non"}
_WINS = {"won", "win", "w", "solved"}
_LOSSES = {"x", "fail", "failed", "lost", "loss", "lose", "l", "dnf", "bust", "miss", "❌"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan", "?"}
_BLANKS |= {"--", "dnp", "skip", "skipped", "absent", "#div/0!"}

_SCORE = re.compile(
    r"""
    (?P<guesses> [0-7x] )
    (?: [.,]0+ )?                 # 4.0
    (?: [ ]? (?: / | of ) [ ]? 6  # 4/6, or 4 of 6
      | [ ] guess (?:es)?
      | [ ] tries
    )?
    [ ]? \*?                      # the star of hard mode
    """,
    re.VERBOSE,
)
# A spreadsheet takes 4/6 for the 4th of June or the 6th of April, and saves it as that.
_SCORE_AS_A_DATE = re.compile(
    r"""
      0? (?P<day_before_june> [1-6] ) -jun
    | jun- 0? (?P<day_after_june> [1-6] )
    | 0?6- (?P<month> jan | feb | mar | apr | may )
    """,
    re.VERBOSE,
)
_MONTH_NUMBERS = {"jan": 1, "feb": 2, "mar": 3, "apr": 4, "may": 5}
_NUMBER = re.compile(
    r"""
    (?: wordle[ ] )? \#? [ ]?
    (?P<digits>
        \d{1,2} [,.'’ \xa0\u202f] \d{3}  # 1,234, with any country's separator
      | \d{1,5}
    )
    (?: [.,]0 )?
    """,
    re.VERBOSE,
)
_FRACTION = re.compile(r"\d[.,]\d*[1-9]0*")
_LETTERS = re.compile(r"[^\W\d_]+")
_CHARACTERS_READ_FOR_WORDS = 100
_CELLS_CACHED = 256  # a long table repeats the same few scores


class CellKind(Enum):
    """What a cell appears to hold."""

    SHARE = auto()
    """A share text, with its heading."""
    SCORE = auto()
    DATE = auto()
    NUMBER = auto()
    WORDS = auto()
    """Several words, most of which have five letters."""
    WORD = auto()
    """One word of five letters."""
    TEXT = auto()
    """Anything else."""


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or has only a placeholder such as `-` or `n/a`."""
    return cell.lower() in _BLANKS


def is_a_fraction(cell: str) -> bool:
    """Whether a cell is a figure such as `3.5`, as an average of scores is."""
    return bool(_FRACTION.fullmatch(cell))


def is_a_tick(cell: str) -> bool:
    """Whether a cell has only a check mark, or an `x` or `*` that stands for one."""
    return cell.lower() in _TICK_MARKS


@lru_cache(maxsize=_CELLS_CACHED)
def kind_of(cell: str) -> CellKind:
    """Classify a table's cell by what it appears to hold, such as a score, a date or a word.

    A cell that could be several things gets the first that matches, so `4` is a score and not a
    number. Text counts as a word or words only if more than half of its words have five letters.
    """
    if HEADING.search(cell):
        return CellKind.SHARE
    if read_score(cell) is not None:
        return CellKind.SCORE
    if looks_like_a_date(cell):
        return CellKind.DATE
    if read_number(cell) is not None:
        return CellKind.NUMBER
    words = read_words(cell)
    five_letter_words = [word for word in words if len(word) == LENGTH]
    if len(five_letter_words) <= len(words) / 2:
        return CellKind.TEXT
    return CellKind.WORD if len(words) == 1 else CellKind.WORDS


@lru_cache(maxsize=_CELLS_CACHED)
def read_score(cell: str) -> int | None:
    """Return the Wordle score in a cell: the guesses that a win took, or `LOST` for a loss.

    It accepts forms such as `4`, `4/6`, `X` and `fail`, and also `4-Jun`, which is what a
    spreadsheet makes of `4/6`. Return None if the cell isn't a score.
    """
    cell = cell.lower()
    if score := _SCORE.fullmatch(cell):
        if score["guesses"] in ("x", "0", "7"):  # People write a loss in all three ways.
            return LOST
        return int(score["guesses"])
    if date := _SCORE_AS_A_DATE.fullmatch(cell):
        if date["month"]:  # a spreadsheet that puts the month first turns `4/6` into `6-Apr`
            return _MONTH_NUMBERS[date["month"]]
        return int(date["day_before_june"] or date["day_after_june"])
    if cell in _LOSSES:
        return LOST
    return None


def score_that_became_a_date(cell: str) -> str | None:
    """Return the score, such as `4/6`, that a spreadsheet saves as this whole date, or None."""
    for puzzle in puzzles_by_order(cell).values():
        day = day_of(puzzle)
        guesses, tries = sorted([day.day, day.month])
        if tries == TRIES:
            return f"{guesses}/{tries}"
    return None


@lru_cache(maxsize=_CELLS_CACHED)
def read_number(cell: str) -> int | None:
    """Return the whole number in a cell such as `1,234` or `Wordle #56`, or None."""
    number = _NUMBER.fullmatch(cell.lower())
    if not number:
        return None
    digits = re.sub(r"\D", "", number["digits"])
    return int(digits)


def read_words(cell: str) -> list[str]:
    """Return the words in a cell, in lower case. Only the start of a long cell is read."""
    return _LETTERS.findall(cell[:_CHARACTERS_READ_FOR_WORDS].lower())


def read_flag(cell: str) -> bool | None:
    """Return True if a cell says yes, False if it says no, and otherwise None."""
    if cell.lower() in _YES_WORDS:
        return True
    if cell.lower() in _NO_WORDS:
        return False
    return None


def read_outcome(cell: str) -> bool | None:
    """Return True if a cell says that a game was won, False if lost, and otherwise None."""
    if cell.lower() in _WINS:
        return True
    if cell.lower() in _LOSSES:
        return False
    return read_flag(cell)
