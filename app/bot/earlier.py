"""A reply that was sent earlier, and can be changed for a while."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import discord

_EDITABLE = timedelta(minutes=14)  # Discord allows fifteen


class Earlier(NamedTuple):
    """Not its whole interaction: collecting garbage among thousands would hold up the loop."""

    webhook: discord.Webhook
    message: int
    channel: int | None
    until: datetime

    @classmethod
    def of(cls, asked: discord.Interaction, reply: discord.Message) -> Self:
        return cls(asked.followup, reply.id, asked.channel_id, asked.created_at + _EDITABLE)

    async def edit(self, text: str, view: discord.ui.View) -> bool:
        """Whether it worked. They may have dismissed the message."""
        if discord.utils.utcnow() < self.until:
            with suppress(discord.HTTPException):
                await self.webhook.edit_message(self.message, content=text, view=view)
                return True
        return False

    async def delete(self) -> None:
        if discord.utils.utcnow() < self.until:
            with suppress(discord.HTTPException):
                await self.webhook.delete_message(self.message)
