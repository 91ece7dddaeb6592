"""Buttons and forms. Each carries all that it needs in its id, and so outlives a restart."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import discord
from discord import ButtonStyle

from app.bot import playing, reports, solving
from app.bot.cards import Button, Card, SlowCard
from app.bot.games import LOOKS
from core import LENGTHS, Game

ANYBODY = 0
LONGEST_INPUT = 60


class ModalField(NamedTuple):
    label: str
    placeholder: str | None = None


class Control(NamedTuple):
    act: Callable[..., Card | SlowCard]
    """Takes the member, any subject, and what was typed in each field."""
    style: ButtonStyle = ButtonStyle.secondary
    in_place: bool = True
    """Whether the answer replaces the message that has the button."""
    form: Callable[[str], list[ModalField]] | None = None
    """For a subject, what to ask first."""


def _clue_form(consultation: str) -> list[ModalField]:
    game = next((each for each in Game if consultation.startswith(each)), Game.WORDLE)
    return [ModalField("You played"), ModalField("Its feedback", LOOKS[game].feedback)]


CONTROLS = {
    "guess": Control(playing.guess, ButtonStyle.primary, form=lambda _: [ModalField("Your guess")]),
    "hint": Control(playing.hint),
    "giveup": Control(playing.offer_to_give_up),
    "concede": Control(playing.give_up, ButtonStyle.danger),
    "show": Control(playing.show),
    "share": Control(playing.share, ButtonStyle.primary),
    "review": Control(reports.review_round, in_place=False),
    "again": Control(playing.again, in_place=False),
    "accept": Control(playing.accept, ButtonStyle.primary, in_place=False),
    "clue": Control(solving.take, ButtonStyle.primary, form=_clue_form),
    "undo": Control(solving.undo),
    "clear": Control(solving.clear),
    "forget": Control(reports.forget, ButtonStyle.danger),
    "keep": Control(reports.keep),
}


class Tag(NamedTuple):
    """What a button's id says."""

    action: str
    owner: int
    subject: str
    draft: str

    def __str__(self) -> str:
        fits = self.draft.isalnum() and len(self.draft) <= LENGTHS[-1] + 1
        return f"{self.action}:{self.owner}:{self.subject}:{self.draft if fits else ''}"

    @classmethod
    def read(cls, id: str) -> Self | None:
        match id.split(":"):
            case action, owner, subject, draft if action in CONTROLS and owner.isdecimal():
                return cls(action, int(owner), subject, draft)
        return None


def view(buttons: Sequence[Button], owner: int) -> discord.ui.View:
    row = discord.ui.View()
    for label, action, subject, draft in buttons:
        id, style = str(Tag(action, owner, subject, draft)), CONTROLS[action].style
        row.add_item(discord.ui.Button(label=label, custom_id=id, style=style))
    row.stop()  # or the library would keep it in memory, to wait for a press
    return row


def modal(tag: Tag, fields: Sequence[ModalField]) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Your turn", custom_id=str(tag))
    for number, (label, placeholder) in enumerate(fields):
        box = discord.ui.TextInput[discord.ui.Modal](
            custom_id=str(number),
            placeholder=placeholder,
            default=tag.draft if tag.draft and not number else None,
            max_length=LONGEST_INPUT,
        )
        form.add_item(discord.ui.Label(text=label, component=box))
    form.stop()
    return form


def typed(data: Any) -> list[str]:
    """What a form came back with."""
    return [label["component"]["value"].strip() for label in data.get("components", ())]
