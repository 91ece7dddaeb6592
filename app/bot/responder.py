"""Answers to Discord interactions, which are acknowledged at once and filled in when ready."""

import logging
from functools import partial
from io import BytesIO

import aiohttp
import discord
from discord import Interaction

from app.bot import controls
from app.bot.cards import Card, CardMaker, Request, split_into_messages
from app.bot.controls import ANYBODY, CONTROLS, ButtonId
from app.bot.pacing import BurstSpacer
from app.bot.scheduler import Scheduler
from app.bot.sent_board import SentBoard
from app.session.chat.member import Caller, Member

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What sending a message may raise, once the library has given up on it."""
_NOT_TAKEN = "Discord didn't take my message. The cause is in my log"
_CANT_POST = "I can't post in this channel: I need the View Channel and Send Messages permissions"

_log = logging.getLogger(__name__)


class Responder:
    """The handler of commands, buttons and forms, which runs each request and sends its answer."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._burst_spacer = BurstSpacer()

    async def answer_command(
        self, interaction: Interaction, request: Request, *, public: bool = False
    ) -> None:
        """Run a request, and answer with a new message that is private unless `public` is set."""
        await self._burst_spacer.wait_for_turn()
        await interaction.response.defer(ephemeral=not public, thinking=True)
        show = partial(self._deliver, interaction, public=public)
        await self._scheduler.serve(_caller(interaction), request, show)

    async def answer_guess(self, interaction: Interaction, request: Request) -> None:
        """Run a `/guess` request, send the board as a new message, and delete its previous message.

        The old message isn't edited instead, because the user may have dismissed it, and Discord
        doesn't report that.
        """
        await self._burst_spacer.wait_for_turn()
        await interaction.response.defer(ephemeral=True)

        async def replace_board(card: Card) -> None:
            old_board = self._scheduler.queues[interaction.user.id].last_board
            delivered = await self._deliver(interaction, card)
            if delivered and old_board and old_board.round_id == card.round_id:
                await old_board.delete()

        await self._scheduler.serve(_caller(interaction), request, replace_board)

    async def answer_press(self, interaction: Interaction) -> None:
        """Handle a button press, or the submission of the form that a button opened.

        A button that is invalid, or belongs to another user, gets a private refusal.
        """
        await self._burst_spacer.wait_for_turn()
        button_id = ButtonId.parse(interaction.custom_id or "")
        if button_id is None:
            await _refuse_press(interaction, "That button no longer works")
            return
        if button_id.owner not in (interaction.user.id, ANYBODY):
            await _refuse_press(interaction, "That button is somebody else's")
            return
        await self._run_control(interaction, button_id)

    async def _run_control(self, interaction: Interaction, button_id: ButtonId) -> None:
        """Run a button's handler, or first open the button's form if it has one.

        Submitting the form leads here again. The handler is given the button's subject, such as a
        round's id, and then whatever was typed into the form.
        """
        control = CONTROLS[button_id.action]
        is_button_press = interaction.type is discord.InteractionType.component
        if control.form and is_button_press:
            fields = control.form(button_id.subject)
            await interaction.response.send_modal(controls.build_form(button_id, fields))
            return
        arguments = [button_id.subject] if button_id.subject else []
        if control.sends_draft:
            arguments.append(button_id.draft)
        arguments += controls.form_values(interaction)

        def request(member: Member) -> Card | CardMaker:
            return control.handler(member, *arguments)

        if control.in_place:
            await self._answer_in_place(interaction, request)
        else:
            await self.answer_command(interaction, request)

    async def _answer_in_place(self, interaction: Interaction, request: Request) -> None:
        """Answer by editing the message whose button was pressed."""
        await interaction.response.defer()
        show = partial(self._deliver, interaction, in_place=True)
        await self._scheduler.serve(_caller(interaction), request, show)

    async def _deliver(
        self, interaction: Interaction, card: Card, *, in_place: bool = False, public: bool = False
    ) -> bool:
        """Send a card as the answer to an interaction, after posting its public message, if any.

        If Discord doesn't accept the card, send an apology instead and return False. `in_place`
        means that the answer replaces the message whose button was pressed, and `public` that
        everybody in the channel can see it.
        """
        try:
            if card.post:
                posted = await _post_in_channel(interaction, card.post)
                if not posted:
                    card = Card.refusal(_CANT_POST)
            await self._send(interaction, card, in_place=in_place, public=public)
        except DELIVERY_ERRORS as error:
            _log.warning("Can't answer in channel %s: %s", interaction.channel_id, error)
            apology = Card.refusal(_NOT_TAKEN)
            await self._send(interaction, apology, in_place=in_place, public=public)
            return False
        return True

    async def _send(
        self, interaction: Interaction, card: Card, *, in_place: bool, public: bool
    ) -> None:
        """Edit an interaction's response to show a card, sending any overflow as further messages.

        A refusal never replaces the message whose button was pressed, but is sent privately beside
        it. A card that shows a board is remembered, so that `/guess` can delete it later.
        """
        if card.is_refusal and in_place:  # keep the old message and its buttons
            await interaction.followup.send(card.text, ephemeral=True)
            return
        files = []
        if card.attachment:
            files.append(discord.File(BytesIO(card.attachment.data), card.attachment.name))
        first_part, *later_parts = split_into_messages(card.text)
        message = await interaction.edit_original_response(
            content=first_part,
            view=controls.button_row(card.buttons, interaction.user.id),
            attachments=files,
        )
        for part in later_parts:
            await interaction.followup.send(part, ephemeral=not public)
        if card.round_id:
            queue = self._scheduler.queues[interaction.user.id]
            queue.last_board = SentBoard.of(interaction, message, card.round_id)


def _caller(interaction: Interaction) -> Caller:
    return Caller(interaction.user.id, interaction.user.display_name, interaction.guild_id)


async def _refuse_press(interaction: Interaction, reason: str) -> None:
    """Tell a user, in private, why a button does nothing for them."""
    refusal = Card.refusal(f"{reason}. Start a round of your own with /play")
    await interaction.response.send_message(refusal.text, ephemeral=True)


async def _post_in_channel(interaction: Interaction, card: Card) -> bool:
    """Post a card for the whole channel to see, and return False if the bot isn't allowed to.

    It is sent as a separate message, because a public response to the interaction would display the
    user's command, including any secret in it.
    """
    channel_id = interaction.channel_id or 0  # its type allows None, but every command has one
    channel = interaction.client.get_partial_messageable(channel_id)
    try:
        await channel.send(card.text, view=controls.button_row(card.buttons, ANYBODY))
    except discord.Forbidden:
        return False
    return True
