"""What a reader finds in a file."""

from typing import NamedTuple

from app.storage.merging import Contents
from core.history.newspaper import Result, Totals


class WordGame(NamedTuple):
    """A Wordle with its guesses, which haven't been checked yet."""

    puzzle: int | None
    guesses: tuple[str, ...]
    secret: str
    hard: bool


class Exported(NamedTuple):
    contents: Contents
    faults: list[str]


class Skipped(NamedTuple):
    """Something that looked like a game, and isn't taken."""

    why: str


class Remark(NamedTuple):
    """How something was understood, where the file left room for doubt."""

    text: str


class OldEncoding(NamedTuple):
    """The encoding that a file was taken to be in, when that isn't Unicode."""

    name: str


ONLY_SCORE = Remark("a review needs every guess and the answer, so only the score is taken")

Found = WordGame | Result | Totals | Exported | Skipped | Remark | OldEncoding


class Finding(NamedTuple):
    place: str
    """Such as `line 12`."""
    what: Found
    sender: str = ""


def quoted(text: str) -> str:
    """A piece of somebody's file, short and safe to show."""
    return repr(text if len(text) <= 40 else f"{text[:39]}…")


def name_of(sender: object) -> str:
    """Short, and without any code that a terminal would obey."""
    return " ".join("".join(filter(str.isprintable, str(sender)[:60])).strip("~ ").split())
