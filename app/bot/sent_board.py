"""A board that was sent earlier, and can be deleted for a while."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import discord

_DELETABLE = timedelta(minutes=14)  # Discord allows fifteen


class SentBoard(NamedTuple):
    """Not its whole interaction: collecting garbage among thousands would hold up the loop."""

    webhook: discord.Webhook
    message: int
    round: str
    until: datetime

    @classmethod
    def of(cls, asked: discord.Interaction, reply: discord.Message, round: str) -> Self:
        return cls(asked.followup, reply.id, round, asked.created_at + _DELETABLE)

    async def delete(self) -> None:
        if discord.utils.utcnow() < self.until:
            with suppress(discord.HTTPException):
                await self.webhook.delete_message(self.message)
