"""The bot's answers as plain data, and helpers for Discord's Markdown and length limit."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from math import ceil
from typing import NamedTuple, Self

from app.session.chat.member import Member
from core.words.letters import visible

MESSAGE_LIMIT = 2000
"""The most characters that Discord allows in a message."""

# A refusal may quote any amount of typed text before it gives its reason. One with more characters
# than this is therefore shortened in the middle, which keeps the reason.
_LONGEST_REFUSAL = 400
_KEPT_AT_START = 40
_KEPT_AT_END = 200

_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=//)")
_ZERO_WIDTH_SPACE = "\u200b"


class ButtonAction(StrEnum):
    """What a button does. The values are in the ids of posted buttons, so they never change."""

    GUESS = "guess"
    GUESS_ANYWAY = "anyway"
    HINT = "hint"
    OFFER_TO_GIVE_UP = "giveup"
    GIVE_UP = "concede"
    SHOW_BOARD = "show"
    SHARE = "share"
    REVIEW = "review"
    PLAY_AGAIN = "again"
    ACCEPT_CHALLENGE = "accept"
    ENTER_CLUE = "clue"
    UNDO_CLUE = "undo"
    CLEAR_CLUES = "clear"
    FORGET = "forget"
    KEEP_HISTORY = "keep"


class Button(NamedTuple):
    """A button under a message."""

    label: str
    action: ButtonAction
    subject: str = ""
    """The id of the round or challenge, or the name of the consultation, that it acts on."""
    draft: str = ""
    """The text to pre-fill in the form that the button opens, or the guess that it plays."""


class Attachment(NamedTuple):
    """A file that is sent with a message."""

    name: str
    data: bytes


class Card(NamedTuple):
    """The bot's answer to a request: a message, and whatever goes with it."""

    text: str
    buttons: tuple[Button, ...] = ()
    round_id: str = ""
    """The id of the round whose board the card shows, or "" if it shows none."""
    is_refusal: bool = False
    attachment: Attachment | None = None
    post: "Card | None" = None
    """A second message, for the whole channel to see."""

    @classmethod
    def refusal(cls, reason: str | Exception) -> Self:
        """Return a warning card that says why a request wasn't carried out.

        A very long reason is shortened by cutting out its middle.
        """
        text = str(reason)
        if len(text) > _LONGEST_REFUSAL:
            text = f"{text[:_KEPT_AT_START]}…{text[-_KEPT_AT_END:]}"
        return cls(f"⚠️ {escaped(text)}.", is_refusal=True)


CardMaker = Callable[[], Card]
"""A function that makes a card. The scheduler calls it in a thread reserved for the solver."""
Request = Callable[[Member], Card | CardMaker]
"""A function that carries out a member's request, and returns a card or a `CardMaker`."""


def escaped(text: str) -> str:
    """Return text on one line, escaped so that Discord shows no formatting, link or mention."""
    one_line = " ".join(visible(text).split())
    with_backslashes = _MARKUP.sub(lambda markup: "\\" + markup.group(), one_line)
    # An invisible character after the @ stops "@everyone" from being a mention.
    return with_backslashes.replace("@", f"@{_ZERO_WIDTH_SPACE}")


def small(text: str) -> str:
    """Return text marked up as Discord's small print, or "" if the text is empty."""
    return f"-# {text}" if text else ""


def lines(*parts: str) -> str:
    """Join the parts that aren't empty, each on a new line."""
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str) -> str:
    """Join the parts that aren't empty, with a blank line between them."""
    return "\n\n".join(part for part in parts if part)


def message_length(text: str) -> int:
    """Return a text's length in UTF-16 code units, in which most emoji count as two.

    This is the strictest way in which Discord might measure a message against its limit.
    """
    return len(text.encode("utf-16-le", "replace")) // 2


def split_into_messages(text: str) -> Iterator[str]:
    """Yield a text in parts that each fit a message, divided between paragraphs or lines."""
    while message_length(text) > MESSAGE_LIMIT:
        first_part = _up_to_last_break(_start_that_fits(text))
        yield first_part
        text = text.removeprefix(first_part).lstrip("\n")
    yield text


def _start_that_fits(text: str) -> str:
    """Return the longest prefix of a text that fits in one Discord message."""
    start = text[:MESSAGE_LIMIT]
    while message_length(start) > MESSAGE_LIMIT:
        excess = message_length(start) - MESSAGE_LIMIT
        fewest_to_drop = ceil(excess / 2)  # a character is at most two UTF-16 code units
        start = start[:-fewest_to_drop]
    return start


def _up_to_last_break(text: str) -> str:
    """Return the part of a text before its last blank line.

    If it has no blank line, cut at its last line break. If it has neither, return all of it.
    """
    for separator in "\n\n", "\n":
        before, _, _ = text.rpartition(separator)
        if before:
            return before
    return text
