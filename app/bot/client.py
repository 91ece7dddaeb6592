"""The connection to Discord: what comes in, and where it goes."""

import asyncio
import logging
import re
from functools import partial

import discord

from app.bot.cards import Card, SlowCard, split_into_messages
from app.bot.chatting import ChatTurn, IncomingMessage, timeout_notice
from app.bot.commands import add_commands
from app.bot.replies import DELIVERY_ERRORS, Replies
from app.bot.scheduler import Scheduler
from app.session.accounts.player_pool import PlayerPool
from app.session.chat.chat_games import ChatGame
from app.session.chat.member import Caller, Member, Members

_SECONDS_BETWEEN_TIDYING = 5
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,  # which a reply to a message takes
    attach_files=True,
)
_CANT_READ_HISTORY = 160002  # Discord's code for a reply without that permission
_BUTTON_OR_FORM = (discord.InteractionType.component, discord.InteractionType.modal_submit)

_log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    """The bot's client. Dropped connections, shards and rate limits are the library's business."""

    def __init__(self, pool: PlayerPool, *, read_messages: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.members = Members(pool)
        self.scheduler = Scheduler(self.members)
        self._pool = pool
        self._chat_games = self.members.chat_games
        self._replies = Replies(self.scheduler)
        self._tree = discord.app_commands.CommandTree(self)
        add_commands(self._tree, self._replies)

    @property
    def invitation(self) -> str:
        """The link that adds the bot to a server, with the permissions that it needs."""
        return discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)

    async def setup_hook(self) -> None:
        """Tell Discord of the slash commands. The library calls this after logging in."""
        await self._tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button or a form. The library routes slash commands by itself."""
        if interaction.type in _BUTTON_OR_FORM:
            await self._replies.answer_press(interaction)

    # Ordinary messages

    async def on_message(self, message: discord.Message) -> None:
        """Answer a person's message, if it is for the bot or may be a move in a chat game."""
        if message.author.bot or message.is_system() or not self.user:
            return
        server = message.guild.id if message.guild else None
        caller = Caller(message.author.id, message.author.display_name, server)
        incoming = self._read(message, self.user.id)
        if not self._may_need_answer(caller, incoming):
            return

        def request(member: Member) -> Card | SlowCard:
            return ChatTurn(member, incoming).answer()

        await self.scheduler.serve(caller, request, partial(self._show_in_chat, caller, incoming))

    def _read(self, message: discord.Message, bot_id: int) -> IncomingMessage:
        """Return a message without its mentions of the bot, and note whether it had any."""
        # Not `message.mentions`: a reply to the bot's post lists it there, and may be just chat.
        text, mention_count = re.subn(f"<@!?{bot_id}>", " ", message.content)
        is_direct = message.guild is None
        return IncomingMessage(
            text=text.strip(),
            channel=message.channel.id,
            id=message.id,
            addressed=is_direct or mention_count > 0,
            needs_mention=not is_direct and not self.intents.message_content,
        )

    def _may_need_answer(self, caller: Caller, message: IncomingMessage) -> bool:
        """Whether a message is to the bot, starts a game, or comes from somebody who is playing."""
        if message.addressed or message.starts_a_game:
            return True
        if not message.text:
            return False
        if self._chat_games.find(caller.id, message.channel):
            return True
        return self.scheduler.is_serving(caller.id)  # they may have typed ahead of a game's start

    async def _show_in_chat(self, caller: Caller, message: IncomingMessage, card: Card) -> None:
        """Reply to a message. If that fails, end its chat game, or they would guess blind."""
        delivered = await self._reply(caller.id, card, channel=message.channel, message=message.id)
        if not delivered and self._chat_games.find(caller.id, message.channel):
            await self.scheduler.run_quick(partial(self._chat_games.end, caller.id))

    async def _reply(self, member_id: int, card: Card, *, channel: int, message: int) -> bool:
        """Send a card in answer to a member's message, and return whether Discord took it."""
        if not card.text:
            return True
        try:
            await self._reply_or_mention(member_id, card.text, channel=channel, message=message)
        except DELIVERY_ERRORS as error:
            _log.warning("Can't reply in channel %d: %s", channel, error)
            return False
        return True

    async def _reply_or_mention(
        self, member_id: int, text: str, *, channel: int, message: int
    ) -> None:
        """Send text so that a member can tell that it is theirs: as a reply, or else by name."""
        destination = self.get_partial_messageable(channel)
        reference = discord.MessageReference(
            message_id=message, channel_id=channel, fail_if_not_exists=False
        )
        try:
            for part in split_into_messages(text):
                await destination.send(part, reference=reference)
        except discord.Forbidden as error:
            if error.code != _CANT_READ_HISTORY:
                raise
            for part in split_into_messages(f"<@{member_id}>\n{text}"):
                await destination.send(part)

    # Housework

    async def keep_tidy(self) -> None:
        """Tidy up every few seconds, until cancelled."""
        while True:
            try:
                await self.tidy()
            except Exception:
                _log.exception("Tidying up failed")
            await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)

    async def tidy(self) -> None:
        """End the chat games that have timed out, unload idle members, and delete old results."""
        for member_id, game in self._chat_games.timed_out().items():
            await self._time_out(member_id, game)
        unloadings = [
            self.scheduler.run_in_turn(member_id, partial(self.members.unload, member_id, seen))
            for member_id, seen in self._pool.idle_accounts().items()
        ]
        await asyncio.gather(*unloadings)
        await self.scheduler.run_quick(self._pool.remove_expired)

    async def _time_out(self, member_id: int, game: ChatGame) -> None:
        """End a chat game and say so, unless a reply has come in the meantime."""

        def end_if_unchanged() -> bool:
            if self._chat_games.find(member_id, game.channel) != game:
                return False
            self._chat_games.end(member_id)
            return True

        if await self.scheduler.run_in_turn(member_id, end_if_unchanged):
            notice = timeout_notice(game)
            await self._reply(member_id, notice, channel=game.channel, message=game.message)
