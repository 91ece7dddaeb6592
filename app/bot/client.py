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
from app.bot.replies import Replies
from app.bot.talking import Exchange, Heard
from app.session.club import Club
from app.session.member import Caller
from app.session.talks import Talk

_TIDY_EVERY = 5  # seconds
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,  # which a reply to a message takes
    attach_files=True,
)
_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

_log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    """Dropped connections, shards and rate limits are the library's business."""

    def __init__(self, club: Club, *, read_messages: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.club, self.host = club, Host(club)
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
        # A reply to the bot mentions it without saying so.
        addressed = not server or bool(mentions) or self.user in message.mentions
        needs_mention = bool(server) and not self.intents.message_content
        heard = Heard(text.strip(), channel, message.id, addressed, needs_mention)
        # A talk may be about to begin, if they have typed ahead.
        expected = self.club.talks.find(author.id, channel) or self.host.is_serving(author.id)
        if addressed or (not needs_mention and (heard.is_command or expected)):
            await self.host.serve(
                Caller(author.id, author.display_name, server.id if server else None),
                lambda member: Exchange(member, heard).answer(),
                partial(self._reply, channel, message.id),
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
        for id, talk in self.club.talks.lapsed().items():
            if await self.host.on_behalf_of(id, partial(self._end, id, talk)):
                await self._reply(talk.channel, talk.message, talking.timed_out(talk))
        drops = {id: partial(self.club.drop, id, seen) for id, seen in self.club.idle().items()}
        await asyncio.gather(*starmap(self.host.on_behalf_of, drops.items()))
        await self.host.quickly(self.club.clear_out)

    def _end(self, id: int, talk: Talk) -> bool:
        """Unless a reply has come in the meantime."""
        if lapsed := self.club.talks.find(id, talk.channel) == talk:
            self.club.talks.end(id)
        return lapsed

    async def _reply(self, channel: int, message: int, card: Card) -> None:
        """As a reply, so that each player in a channel can tell their own."""
        asked = discord.MessageReference(
            message_id=message, channel_id=channel, fail_if_not_exists=False
        )
        try:
            for page in filter(None, pages(card.text)):
                await self.get_partial_messageable(channel).send(page, reference=asked)
        except (discord.Forbidden, discord.NotFound) as error:
            _log.warning("Can't reply in channel %d: %s", channel, error.text)
