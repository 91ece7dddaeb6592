"""The connection to Discord: what comes in, and where it goes."""

import asyncio
import logging
import re
from functools import partial
from itertools import starmap

import discord

from app.bot import commands, talking
from app.bot.cards import Card, pages
from app.bot.host import Host
from app.bot.replies import UNDELIVERED, Replies
from app.bot.talking import Exchange, IncomingMessage
from app.session.accounts.chat_games import Talk
from app.session.accounts.member import Caller
from app.session.accounts.player_pool import PlayerPool

_TIDY_EVERY = 5  # seconds
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,  # which a reply to a message takes
    attach_files=True,
)
_CANT_READ_HISTORY = 160002  # Discord's code for a reply without that permission
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

_log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    """Dropped connections, shards and rate limits are the library's business."""

    def __init__(self, pool: PlayerPool, *, read_messages: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.pool, self.host = pool, Host(pool)
        self._replies = Replies(self.host)
        self._tree = discord.app_commands.CommandTree(self)
        commands.register(self._tree, self._replies)

    @property
    def invitation(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)

    async def setup_hook(self) -> None:
        await self._tree.sync()

    async def on_interaction(self, asked: discord.Interaction) -> None:
        if asked.type in _PRESSES:
            await self._replies.press(asked)

    async def on_message(self, message: discord.Message) -> None:
        author, channel, server = message.author, message.channel.id, message.guild
        if author.bot or message.is_system() or not self.user:
            return
        text, mentions = re.subn(f"<@!?{self.user.id}>", " ", message.content)
        # Not `message.mentions`: a reply to the bot's post lists it there, and may be just chat.
        addressed = not server or bool(mentions)
        needs_mention = bool(server) and not self.intents.message_content
        heard = IncomingMessage(text.strip(), channel, message.id, addressed, needs_mention)
        # A talk may be about to begin, if they have typed ahead.
        expected = self.pool.chat_games.find(author.id, channel) or self.host.is_serving(author.id)

        async def show(card: Card) -> None:
            shown = await self._reply(author.id, channel, message.id, card)
            if not shown and self.pool.chat_games.find(
                author.id, channel
            ):  # or they would guess blind
                await self.host.quickly(partial(self.pool.chat_games.end, author.id))

        if addressed or heard.is_command or (heard.text and expected):
            await self.host.serve(
                Caller(author.id, author.display_name, server.id if server else None),
                lambda member: Exchange(member, heard).answer(),
                show,
            )

    async def keep_tidy(self) -> None:
        while True:
            try:
                await self.tidy()
            except Exception:
                _log.exception("Tidying up failed")
            await asyncio.sleep(_TIDY_EVERY)

    async def tidy(self) -> None:
        """Ends the talks that have lapsed, and drops idle players from memory."""
        for id, talk in self.pool.chat_games.lapsed().items():
            if await self.host.on_behalf_of(id, partial(self._end, id, talk)):
                await self._reply(id, talk.channel, talk.message, talking.timed_out(talk))
        drops = {id: partial(self.pool.drop, id, seen) for id, seen in self.pool.idle().items()}
        await asyncio.gather(*starmap(self.host.on_behalf_of, drops.items()))
        await self.host.quickly(self.pool.clear_out)

    def _end(self, id: int, talk: Talk) -> bool:
        """Unless a reply has come in the meantime."""
        if lapsed := self.pool.chat_games.find(id, talk.channel) == talk:
            self.pool.chat_games.end(id)
        return lapsed

    async def _reply(self, player: int, channel: int, message: int, card: Card) -> bool:
        """Whether it was shown. It is a reply, so that each player can tell their own."""
        send = self.get_partial_messageable(channel).send
        asked = discord.MessageReference(
            message_id=message, channel_id=channel, fail_if_not_exists=False
        )
        try:
            try:
                for page in filter(None, pages(card.text)):
                    await send(page, reference=asked)
            except discord.Forbidden as error:
                if error.code != _CANT_READ_HISTORY:
                    raise
                for page in pages(f"<@{player}>\n{card.text}"):
                    await send(page)
        except UNDELIVERED as error:
            _log.warning("Can't reply in channel %d: %s", channel, error)
            return False
        return True
