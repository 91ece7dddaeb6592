"""What one cell of a table can be."""

import re
from enum import Enum, auto

from app.importing.readers.dates import looks_like_a_date
from core.games.squares import HEADING
from core.history.newspaper import LENGTH, TRIES

LOST = TRIES + 1
"""The score of a loss."""

_YES = {
    "yes",
    "y",
    "true",
    "t",
    "1",
    "x",
    "*",
    "✓",
    "✔",
    "✅",
    "on",
    "hard",
    "hard mode",
    "ja",
    "oui",
}
_NO = {
    "no",
    "n",
    "false",
    "f",
    "0",
    "❌",
    "off",
    "normal",
    "easy",
    "regular",
    "standard",
    "nein",
    "non",
}
_WON = {"won", "win", "w", "solved"}
_LOST = {"x", "fail", "failed", "lost", "loss", "lose", "l", "dnf", "bust", "miss", "❌"}
_BLANKS = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan", "?"}
_SCORE = re.compile(r"([0-7x])(?:[.,]0+)?(?: ?(?:/|of) ?6| guess(?:es)?| tries)? ?\*?")
# A spreadsheet takes 4/6 for a day in April or June.
_SCORE_AS_A_DATE = re.compile(r"0?([1-6])-jun|jun-0?([1-6])|0?6-(jan|feb|mar|apr|may)")
_MONTHS = ["jan", "feb", "mar", "apr", "may"]
_NUMBER = re.compile(r"(?:wordle )?#? ?(\d{1,2}[,.'’ \xa0\u202f]\d{3}|\d{1,5})(?:[.,]0)?")
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST = 100


class Kind(Enum):
    SHARE = auto()
    SCORE = auto()
    DATE = auto()
    NUMBER = auto()
    WORDS = auto()
    WORD = auto()
    TEXT = auto()


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def kind_of(cell: str) -> Kind:
    words = read_words(cell)
    if HEADING.search(cell):
        return Kind.SHARE
    if read_score(cell):
        return Kind.SCORE
    if looks_like_a_date(cell):
        return Kind.DATE
    if read_number(cell) is not None:
        return Kind.NUMBER
    if words and 2 * sum(len(word) == LENGTH for word in words) > len(words):
        return Kind.WORDS if words[1:] else Kind.WORD
    return Kind.TEXT


def read_score(cell: str) -> int | None:
    """The guesses, or `LOST`, which people also write as 0 or 7."""
    cell = cell.lower()
    if match := _SCORE.fullmatch(cell):
        return LOST if match[1] in "07x" else int(match[1])
    if match := _SCORE_AS_A_DATE.fullmatch(cell):
        return _MONTHS.index(match[3]) + 1 if match[3] else int(match[1] or match[2])
    return LOST if cell in _LOST else None


def read_number(cell: str) -> int | None:
    match = _NUMBER.fullmatch(cell.lower())
    return match and int(re.sub(r"\D", "", match[1]))


def read_words(cell: str) -> list[str]:
    return _LETTERS.findall(cell[:_LONGEST].lower())


def read_flag(cell: str) -> bool | None:
    return True if cell.lower() in _YES else False if cell.lower() in _NO else None


def is_a_tick(cell: str) -> bool:
    return cell.lower() in ("x", "*", "✓", "✔", "✅")


def read_outcome(cell: str) -> bool | None:
    """Whether it says that the game was won."""
    return True if cell.lower() in _WON else False if cell.lower() in _LOST else read_flag(cell)
