"""A board that was sent earlier, and can be deleted for a while."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import discord

_DELETABLE_FOR = timedelta(minutes=14)  # Discord allows fifteen


class SentBoard(NamedTuple):
    """All that it takes to delete a board's message.

    Its whole interaction isn't kept: collecting garbage among thousands would hold up the loop.
    """

    webhook: discord.Webhook
    message_id: int
    round_id: str
    deletable_until: datetime

    @classmethod
    def of(cls, interaction: discord.Interaction, reply: discord.Message, round_id: str) -> Self:
        """Return the board that was sent as the reply to an interaction."""
        return cls(
            webhook=interaction.followup,
            message_id=reply.id,
            round_id=round_id,
            deletable_until=interaction.created_at + _DELETABLE_FOR,
        )

    async def delete(self) -> None:
        """Delete the message, if it is still there and Discord still allows that."""
        if discord.utils.utcnow() < self.deletable_until:
            with suppress(discord.HTTPException):
                await self.webhook.delete_message(self.message_id)
