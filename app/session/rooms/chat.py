"""What is said in a room. It is kept only in memory."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import category, normalize

from app.session.accounts import limits
from core import Refusal

_LINES_KEPT = 50
_MOST_MARKS_ON_A_LETTER = 2  # a taller pile of accents spills into other rows


class ChatLine(NamedTuple):
    """Something that was said, as one reader sees it."""

    name: str
    text: str
    you: bool
    """Whether the reader said it."""
    held: bool
    """Whether it is kept from those who don't know the secret, until the race is over."""


@dataclass
class _Said:
    member: int
    name: str
    text: str
    held: bool


class Chat:
    """A room's latest lines. A `member` is an account's id."""

    def __init__(self) -> None:
        self._lines = deque[_Said](maxlen=_LINES_KEPT)

    def add(self, member: int, name: str, text: str, *, held: bool) -> None:
        self._lines.append(_Said(member, name, text, held))

    def release_held_lines(self) -> None:
        for line in self._lines:
            line.held = False

    def forget(self, member: int) -> None:
        kept = [line for line in self._lines if line.member != member]
        self._lines = deque(kept, maxlen=_LINES_KEPT)

    @property
    def speakers(self) -> set[int]:
        return {line.member for line in self._lines}

    def read_by(self, reader: int, *, knows_every_secret: bool) -> list[ChatLine]:
        """Return the lines that somebody may read, oldest first."""
        lines = []
        for line in self._lines:
            is_own = line.member == reader
            if is_own or knows_every_secret or not line.held:
                lines.append(ChatLine(line.name, line.text, you=is_own, held=line.held))
        return lines


def tidy_line(typed: str) -> str:
    """Return text that is safe to print on any terminal, or raise `Refusal` if it won't do.

    Control characters go, and so do invisible ones, such as those that reverse the text.
    """
    single_spaced = " ".join(normalize("NFC", typed).split())
    printable = "".join(filter(str.isprintable, single_spaced))
    text = _without_piles_of_marks(printable).strip()
    if not text:
        raise Refusal("Type something to say")
    if len(text) > limits.CHAT_CHARACTERS:
        raise Refusal(f"A line has at most {limits.CHAT_CHARACTERS} characters, not {len(text)}")
    return text


def _without_piles_of_marks(text: str) -> str:
    kept = []
    marks_in_a_row = 0
    for character in text:
        is_mark = category(character).startswith("M")
        marks_in_a_row = marks_in_a_row + 1 if is_mark else 0
        if marks_in_a_row <= _MOST_MARKS_ON_A_LETTER:
            kept.append(character)
    return "".join(kept)
