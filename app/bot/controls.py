"""Buttons and forms. Each keeps all its state in its id, and so still works after a restart."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import discord
from discord import ButtonStyle

from app.bot import personal_data, playing, reviews, solving
from app.bot.cards import Button, ButtonAction, Card, CardMaker
from app.text.games import WORDINGS
from core import LENGTHS, Game

ANYBODY = 0
"""The owner of a button that everybody in a channel may press."""

_LONGEST_INPUT = 60  # characters in a field of a form
_LONGEST_DRAFT = max(LENGTHS) + 1
"""The most characters of pre-filled text in a button's id, whose length Discord limits.

It allows for the longest word, mistyped with one extra letter.
"""


class ModalField(NamedTuple):
    """A text field of a form."""

    label: str
    placeholder: str | None = None


class Control(NamedTuple):
    """How one kind of button looks, and what pressing it does."""

    handler: Callable[..., Card | CardMaker]
    """The function to call with the member, the button's subject if any, and each field's text."""
    style: ButtonStyle = ButtonStyle.secondary
    in_place: bool = True
    """Whether the answer replaces the message that has the button."""
    form: Callable[[str], list[ModalField]] | None = None
    """For a button that opens a form, a function from the button's subject to the form's fields."""
    sends_draft: bool = False
    """Whether the handler is given the button's draft, as if a form had been sent with it."""


def _guess_form(round_id: str) -> list[ModalField]:
    return [ModalField("Your guess")]


def _clue_form(consultation_name: str) -> list[ModalField]:
    """Return the fields of the form for entering a guess and its feedback.

    A consultation is a game played elsewhere, for which the bot gives advice. Its name starts with
    the name of the game, and that decides the placeholder in the feedback field.
    """
    feedback_help = None  # a name that starts with no game gets no placeholder
    for game in Game:
        if consultation_name.startswith(game):
            feedback_help = WORDINGS[game].emoji.feedback_help
    return [ModalField("You played"), ModalField("Its feedback", feedback_help)]


CONTROLS = {
    ButtonAction.GUESS: Control(playing.guess, ButtonStyle.primary, form=_guess_form),
    ButtonAction.GUESS_ANYWAY: Control(playing.guess_anyway, sends_draft=True),
    ButtonAction.HINT: Control(playing.hint),
    ButtonAction.OFFER_TO_GIVE_UP: Control(playing.offer_to_give_up),
    ButtonAction.GIVE_UP: Control(playing.give_up, ButtonStyle.danger),
    ButtonAction.SHOW_BOARD: Control(playing.show_board),
    ButtonAction.SHARE: Control(playing.share, ButtonStyle.primary),
    ButtonAction.REVIEW: Control(reviews.review_round, in_place=False),
    ButtonAction.PLAY_AGAIN: Control(playing.play_again, in_place=False),
    ButtonAction.ACCEPT_CHALLENGE: Control(
        playing.accept_challenge, ButtonStyle.primary, in_place=False
    ),
    ButtonAction.ENTER_CLUE: Control(solving.enter_clue, ButtonStyle.primary, form=_clue_form),
    ButtonAction.UNDO_CLUE: Control(solving.undo_clue),
    ButtonAction.CLEAR_CLUES: Control(solving.clear_clues),
    ButtonAction.FORGET: Control(personal_data.forget, ButtonStyle.danger),
    ButtonAction.KEEP_HISTORY: Control(personal_data.keep_history),
}


class ButtonId(NamedTuple):
    """The data that is encoded in the custom id of a button, and of any form that it opens."""

    action: ButtonAction
    owner: int
    """The id of the one user who may press it, or `ANYBODY`."""
    subject: str
    """The id of the round or challenge, or the name of the consultation, that it acts on."""
    draft: str
    """The text to pre-fill in the form, or the guess that the button plays."""

    def __str__(self) -> str:
        """Serialize the id as `action:owner:subject:draft`.

        The draft is dropped if it is too long, or has characters other than letters and digits.
        """
        draft_is_safe = self.draft.isalnum() and len(self.draft) <= _LONGEST_DRAFT
        draft = self.draft if draft_is_safe else ""
        return f"{self.action}:{self.owner}:{self.subject}:{draft}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Parse an `action:owner:subject:draft` id, or return None if it is not a valid one."""
        match text.split(":"):
            case action, owner, subject, draft if action in CONTROLS and owner.isdecimal():
                return cls(ButtonAction(action), int(owner), subject, draft)
        return None


def button_row(buttons: Sequence[Button], owner: int) -> discord.ui.View:
    """Return a discord.py view of these buttons, which only the user `owner` may press.

    If `owner` is `ANYBODY`, everybody may press them.
    """
    row = discord.ui.View()
    for button in buttons:
        button_id = ButtonId(button.action, owner, button.subject, button.draft)
        style = CONTROLS[button.action].style
        row.add_item(discord.ui.Button(label=button.label, custom_id=str(button_id), style=style))
    row.stop()  # or the library would keep it in memory, to wait for a press
    return row


def build_form(button_id: ButtonId, fields: Sequence[ModalField]) -> discord.ui.Modal:
    """Return the form that a button opens, with the button's draft in its first field."""
    form = discord.ui.Modal(title="Your turn", custom_id=str(button_id))
    for position, field in enumerate(fields):
        has_draft = position == 0 and button_id.draft
        text_input = discord.ui.TextInput[discord.ui.Modal](
            custom_id=str(position),
            placeholder=field.placeholder,
            default=button_id.draft if has_draft else None,
            max_length=_LONGEST_INPUT,
        )
        form.add_item(discord.ui.Label(text=field.label, component=text_input))
    form.stop()  # or the library would keep it in memory, to wait for it to be sent
    return form


def form_values(interaction: discord.Interaction) -> list[str]:
    """Return the text of each field of a submitted form, or [] for a plain button press."""
    data: Any = interaction.data  # the library's types differ for each kind of interaction
    fields = data.get("components", ())
    return [field["component"]["value"].strip() for field in fields]
