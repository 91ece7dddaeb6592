"""The things that a reader can find in a file."""

from typing import NamedTuple

from app.storage.merging import Contents
from core.history.newspaper import Result, Totals

_LONGEST_QUOTATION = 40
_LONGEST_NAME = 60


class WordGame(NamedTuple):
    """A Wordle with its guesses, which haven't been checked yet."""

    puzzle: int | None
    guesses: tuple[str, ...]
    secret: str
    hard: bool


class Exported(NamedTuple):
    """The sound part of one of our own exports, with a message for each part that isn't."""

    contents: Contents
    faults: list[str]


class Skipped(NamedTuple):
    """Something that looked like a game, and isn't taken."""

    why: str


class Remark(NamedTuple):
    """A note on how something was understood, where the file left room for doubt."""

    text: str


class OldEncoding(NamedTuple):
    """The encoding that a file was taken to be in, when that isn't Unicode."""

    name: str


ONLY_SCORE = Remark("a review needs every guess and the answer, so only the score is taken")

Found = WordGame | Result | Totals | Exported | Skipped | Remark | OldEncoding


class Finding(NamedTuple):
    """One thing that was found in a file, with its place and the name of whoever sent it."""

    place: str
    """Where it is in the file, such as `line 12`. It is empty for the file as a whole."""
    what: Found
    sender: str = ""

    @property
    def is_game(self) -> bool:
        """Whether it is one person's game, with or without its words."""
        return isinstance(self.what, WordGame | Result)

    @property
    def is_note(self) -> bool:
        """Whether it only tells how the file was read."""
        return isinstance(self.what, Remark | OldEncoding)


def quoted(text: str) -> str:
    """Return a piece of somebody's file in quotation marks, short and safe to show."""
    if len(text) > _LONGEST_QUOTATION:
        text = text[: _LONGEST_QUOTATION - 1] + "…"
    return repr(text)


def safe_name(name: object) -> str:
    """Return a name from a file, shortened and without any code that a terminal would obey."""
    shortened = str(name)[:_LONGEST_NAME]
    printable = "".join(filter(str.isprintable, shortened))
    # WhatsApp puts a tilde before the name of somebody who isn't among the contacts.
    words = printable.strip("~ ").split()
    return " ".join(words)


def shortened_list(names: list[str], most: int) -> list[str]:
    """Return at most this many of the names, followed by a count of any that are left out."""
    if len(names) <= most:
        return names
    return [*names[:most], f"{len(names) - most:,} more"]
