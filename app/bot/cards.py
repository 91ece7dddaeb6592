"""What the bot has to say, in Discord's Markdown and within its limits."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from app.session.accounts.member import Member
from core.words.letters import visible

LIMIT = 2000
_LONGEST_REFUSAL = 400  # it may quote whatever was typed
_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|:(?=//)")


class Button(NamedTuple):
    label: str
    action: str
    subject: str = ""
    """A round, a consultation or a challenge."""
    draft: str = ""
    """What the button's form starts with."""


class Card(NamedTuple):
    text: str
    buttons: tuple[Button, ...] = ()
    round: str = ""
    """On a board, the id of its round."""
    refused: bool = False
    file: tuple[str, bytes] | None = None
    post: "Card | None" = None
    """For the whole channel to see."""

    @classmethod
    def refusal(cls, why: object) -> Self:
        text = str(why)
        if len(text) > _LONGEST_REFUSAL:  # the cause comes after the quotation
            text = f"{text[:40]}…{text[-_LONGEST_REFUSAL // 2 :]}"
        return cls(f"⚠️ {plain(text)}.", refused=True)


SlowCard = Callable[[], Card]
"""A card that takes the solver, and so waits for one of the solver's threads."""
Action = Callable[[Member], Card | SlowCard]


def plain(text: str) -> str:
    """On one line, and with no formatting, link or mention in it."""
    one_line = " ".join(visible(text).split())
    return _MARKUP.sub(r"\\\g<0>", one_line).replace("@", "@\u200b")


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def size(text: str) -> int:
    """By the strictest count, in which most emoji are two characters."""
    return len(text.encode("utf-16-le", "replace")) // 2


def pages(text: str) -> Iterator[str]:
    """A message for each, divided between paragraphs if it can be."""
    while size(text) > LIMIT:
        head = text[:LIMIT]
        while size(head) > LIMIT:
            head = head[: -((size(head) - LIMIT + 1) // 2)]
        page = head.rpartition("\n\n")[0] or head.rpartition("\n")[0] or head
        yield page
        text = text[len(page) :].lstrip("\n")
    yield text
