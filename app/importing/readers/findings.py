"""The things that a reader can find in a file."""

from typing import NamedTuple

from app.importing.readers.roles import TableTop
from app.storage.merging import Contents
from core.history.newspaper import Result, Totals

_LONGEST_QUOTATION = 40
_LONGEST_NAME = 60


class WordGame(NamedTuple):
    """A game of Wordle whose guessed words are known, but haven't been validated yet."""

    puzzle: int | None
    """The New York Times's puzzle number, or None if the file has no dates or numbers."""
    guesses: tuple[str, ...]
    secret: str
    hard: bool


class Exported(NamedTuple):
    """The valid contents of one of this program's own exports, with a message for each fault."""

    contents: Contents
    faults: list[str]


class Skipped(NamedTuple):
    """Something in a file that looked like a game but isn't imported, with the reason."""

    why: str


class Remark(NamedTuple):
    """A note that tells the player how something ambiguous in the file was interpreted."""

    text: str


class OldEncoding(NamedTuple):
    """The name of the legacy encoding, such as Windows-1252, that a file was guessed to be in."""

    name: str


ONLY_SCORE = Remark("a review needs every guess and the answer, so only the score is taken")

Found = WordGame | Result | Totals | Exported | Skipped | Remark | OldEncoding | TableTop
_GAMES = WordGame, Result
_NOTES = Remark, OldEncoding, TableTop


class FoundItem(NamedTuple):
    """One thing that was found in a file, with its place and the name of whoever sent it."""

    place: str
    """Where it is in the file, such as `line 12`. It is empty for the file as a whole."""
    content: Found
    sender: str = ""
    sender_id: str = ""
    """What the chat program knows the sender by, if the file says."""
    is_from_recap: bool = False
    """Whether it is from Discord's daily recap, which may repeat a game that was also shared."""
    sent_at: float | None = None
    """A number by which a chat's messages can be put in order, if the file gives their times."""

    @property
    def is_game(self) -> bool:
        """Whether it is one person's game, with or without its words."""
        return isinstance(self.content, _GAMES)

    @property
    def is_note(self) -> bool:
        """Whether it is only a note on how the file was read, and not a game or a skipped one."""
        return isinstance(self.content, _NOTES)


def in_order_of_sending(items: list[FoundItem]) -> list[FoundItem]:
    """Return the items with the earliest game first. Whatever has no time keeps its place.

    Somebody's first score for a puzzle is the one that counts, and some chats export the latest
    message first.
    """
    times = {
        index: item.sent_at
        for index, item in enumerate(items)
        if item.sent_at is not None and item.is_game
    }
    earliest_first = sorted(times, key=times.__getitem__)
    ordered = list(items)
    for new_index, old_index in zip(times, earliest_first, strict=True):
        ordered[new_index] = items[old_index]
    return ordered


def quoted(text: str) -> str:
    """Return text from a file in quotation marks, truncated and with control characters escaped."""
    if len(text) > _LONGEST_QUOTATION:
        text = text[: _LONGEST_QUOTATION - 1] + "…"
    return repr(text)


def safe_name(name: object) -> str:
    """Return a name from a file, truncated and without control characters or extra spaces."""
    shortened = str(name)[:_LONGEST_NAME]
    printable = shortened
    if not shortened.isprintable():
        with_plain_spaces = " ".join(shortened.split())  # a non-breaking one isn't printable
        printable = "".join(filter(str.isprintable, with_plain_spaces))
    # WhatsApp puts a tilde before the name of somebody who isn't among the contacts.
    words = printable.strip("~ ").split()
    return " ".join(words)


def shortened_list(names: list[str], limit: int) -> list[str]:
    """Return the first `limit` names, followed by an item such as `3 more` if any are left out."""
    if len(names) <= limit:
        return names
    return [*names[:limit], f"{len(names) - limit:,} more"]
