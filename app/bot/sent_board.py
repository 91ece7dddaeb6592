"""A board that was sent earlier, and can be deleted for a while."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import discord

_DELETABLE_FOR = timedelta(minutes=14)  # Discord allows fifteen


class SentBoard(NamedTuple):
    """A handle on a sent message that shows a board, with just enough data to delete it.

    The whole interaction isn't kept, because thousands of them would slow garbage collection enough
    to stall the event loop.
    """

    webhook: discord.Webhook
    message_id: int
    round_id: str
    deletable_until: datetime

    @classmethod
    def of(cls, interaction: discord.Interaction, reply: discord.Message, round_id: str) -> Self:
        """Return a handle on the message `reply`, which answered an interaction with a board."""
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
