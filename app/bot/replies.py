"""Answers to interactions: acknowledged at once, and filled in when they are ready."""

import logging
from functools import partial
from io import BytesIO

import aiohttp
import discord
from discord import Interaction

from app.bot import controls
from app.bot.cards import Action, Card, pages
from app.bot.controls import ANYBODY, CONTROLS, Tag
from app.bot.host import Host
from app.bot.pacing import BurstSpacer
from app.bot.sent_board import SentBoard
from app.session.accounts.member import Caller

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What sending a message may raise, once the library has given up on it."""
_NOT_TAKEN = "Discord didn't take my message. The cause is in my log"
_CANT_POST = "I can't post in this channel: I need the View Channel and Send Messages permissions"

_log = logging.getLogger(__name__)


class Replies:
    def __init__(self, host: Host) -> None:
        self._host, self._turnstile = host, BurstSpacer()

    async def command(self, asked: Interaction, action: Action, *, public: bool = False) -> None:
        await self._turnstile.admit()
        await asked.response.defer(ephemeral=not public, thinking=True)
        await self._host.serve(_caller(asked), action, partial(self._fill, asked, public=public))

    async def guess(self, asked: Interaction, action: Action) -> None:
        """A whole new board replaces the old, which may have been dismissed without a sign."""
        await self._turnstile.admit()
        await asked.response.defer(ephemeral=True)

        async def show(card: Card) -> None:
            old = self._host.seats[asked.user.id].board
            if await self._fill(asked, card) and old and old.round == card.round:
                await old.delete()

        await self._host.serve(_caller(asked), action, show)

    async def press(self, asked: Interaction) -> None:
        """A button, or the form that it opened."""
        await self._turnstile.admit()
        tag = Tag.read(asked.custom_id or "")
        if tag is None or tag.owner not in (asked.user.id, ANYBODY):
            why = "That button is somebody else's" if tag else "That button no longer works"
            text = Card.refusal(f"{why}. Start a round of your own with /play").text
            await asked.response.send_message(text, ephemeral=True)
            return
        control = CONTROLS[tag.action]
        if control.form and asked.type is discord.InteractionType.component:
            await asked.response.send_modal(controls.modal(tag, control.form(tag.subject)))
            return
        given = [*filter(None, [tag.subject]), *controls.typed(asked.data)]
        if not control.in_place:
            await self.command(asked, lambda member: control.act(member, *given))
            return
        await asked.response.defer()
        show = partial(self._fill, asked, in_place=True)
        await self._host.serve(_caller(asked), lambda member: control.act(member, *given), show)

    async def _fill(
        self, asked: Interaction, card: Card, *, in_place: bool = False, public: bool = False
    ) -> bool:
        """Whether Discord took the card. If it didn't, they are told, and not left waiting."""
        try:
            if card.post and not await _post(asked, card.post):
                card = Card.refusal(_CANT_POST)
            await self._show(asked, card, in_place, public)
        except UNDELIVERED as error:
            _log.warning("Can't answer in channel %s: %s", asked.channel_id, error)
            await self._show(asked, Card.refusal(_NOT_TAKEN), in_place, public)
            return False
        return True

    async def _show(self, asked: Interaction, card: Card, in_place: bool, public: bool) -> None:
        if card.refused and in_place:  # what is there stays, with its buttons
            await asked.followup.send(card.text, ephemeral=True)
            return
        first, *rest = pages(card.text)
        reply = await asked.edit_original_response(
            content=first,
            view=controls.view(card.buttons, asked.user.id),
            attachments=[discord.File(BytesIO(card.file[1]), card.file[0])] if card.file else [],
        )
        for page in rest:
            await asked.followup.send(page, ephemeral=not public)
        if card.round:
            self._host.seats[asked.user.id].board = SentBoard.of(asked, reply, card.round)


def _caller(asked: Interaction) -> Caller:
    return Caller(asked.user.id, asked.user.display_name, asked.guild_id)


async def _post(asked: Interaction, card: Card) -> bool:
    """As a message of its own: a public reply would show the command, and any secret in it."""
    channel = asked.client.get_partial_messageable(asked.channel_id or 0)
    try:
        await channel.send(card.text, view=controls.view(card.buttons, ANYBODY))
    except discord.Forbidden:
        return False
    return True
