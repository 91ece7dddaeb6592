"""The Discord client, which receives events and passes each to the code that answers it."""

import asyncio
import logging
import re
from functools import partial

import discord

from app.bot.cards import Card, CardMaker, split_into_messages
from app.bot.chatting import ChatTurn, IncomingMessage, timeout_notice
from app.bot.commands import add_commands
from app.bot.responder import DELIVERY_ERRORS, Responder
from app.bot.scheduler import Scheduler
from app.session.accounts.player_pool import PlayerPool
from app.session.chat.chat_games import ChatGame
from app.session.chat.member import Caller, Member, Members

_SECONDS_BETWEEN_TIDYING = 5
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,  # Discord requires this for replying to a message
    attach_files=True,
)
_CANT_READ_HISTORY = 160002  # Discord's code for a reply without that permission
_BUTTON_OR_FORM = (discord.InteractionType.component, discord.InteractionType.modal_submit)

_log = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    """The bot's Discord client. discord.py handles reconnection, shards and rate limits."""

    def __init__(self, pool: PlayerPool, *, read_messages: bool) -> None:
        """Set up the bot and its slash commands, without connecting to Discord yet.

        With `read_messages`, it asks Discord for the text of messages that don't mention it.
        """
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=read_messages),
            allowed_mentions=discord.AllowedMentions.none(),  # its posts ping nobody
            max_messages=None,  # turns off discord.py's cache of messages
        )
        self.members = Members(pool)
        self.scheduler = Scheduler(self.members)
        self._pool = pool
        self._chat_games = self.members.chat_games
        self._responder = Responder(self.scheduler)
        self._tree = discord.app_commands.CommandTree(self)
        add_commands(self._tree, self._responder)

    @property
    def invitation(self) -> str:
        """The link that adds the bot to a server, with the permissions that it needs."""
        # The id is None until the bot has logged in, so the link is of no use before then.
        application_id = self.application_id or 0
        return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS)

    async def setup_hook(self) -> None:
        """Register the slash commands with Discord. discord.py calls this after logging in."""
        await self._tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button press or a submitted form. discord.py routes slash commands itself."""
        if interaction.type in _BUTTON_OR_FORM:
            await self._responder.answer_press(interaction)

    # Ordinary messages

    async def on_message(self, message: discord.Message) -> None:
        """Answer a person's message, if it is for the bot or may be a move in a chat game."""
        if message.author.bot or message.is_system() or not self.user:
            return
        server = message.guild.id if message.guild else None
        caller = Caller(message.author.id, message.author.display_name, server)
        incoming = self._parse_message(message, self.user.id)
        if not self._may_need_answer(caller, incoming):
            return

        def request(member: Member) -> Card | CardMaker:
            return ChatTurn(member, incoming).answer()

        await self.scheduler.serve(caller, request, partial(self._show_in_chat, caller, incoming))

    def _parse_message(self, message: discord.Message, bot_id: int) -> IncomingMessage:
        """Convert a Discord message to an `IncomingMessage`, removing any mentions of the bot."""
        # `message.mentions` won't do. It lists the bot whenever somebody replies to one of the
        # bot's posts, even if they are only chatting about it.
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
        # The command that starts their game may still be in the queue.
        return self.scheduler.is_serving(caller.id)

    async def _show_in_chat(self, caller: Caller, message: IncomingMessage, card: Card) -> None:
        """Send a card as the reply to a chat message.

        If it can't be delivered, end the caller's chat game in that channel, so that they don't go
        on spending guesses without seeing the feedback.
        """
        delivered = await self._send_card(
            caller.id, card, channel=message.channel, message=message.id
        )
        if not delivered and self._chat_games.find(caller.id, message.channel):
            await self.scheduler.run_quick(partial(self._chat_games.end, caller.id))

    async def _send_card(self, member_id: int, card: Card, *, channel: int, message: int) -> bool:
        """Send a card's text in reply to a message, and return False if that failed.

        `channel` and `message` are Discord ids. An empty card isn't sent, and counts as a success.
        """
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
        """Send text to a channel as a reply to a member's message, split into parts if it is long.

        If the bot lacks the permission to reply, it sends a plain message that starts with a
        mention of the member.
        """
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
        unloadings = []
        for member_id, last_seen in self._pool.idle_accounts().items():
            unload = partial(self.members.unload, member_id, last_seen)
            unloadings.append(self.scheduler.run_in_turn(member_id, unload))
        await asyncio.gather(*unloadings)
        await self.scheduler.run_quick(self._pool.remove_expired)

    async def _time_out(self, member_id: int, game: ChatGame) -> None:
        """End a chat game that has timed out and notify its player, unless they have just moved."""

        def end_if_unchanged() -> bool:
            # If the player has moved or stopped meanwhile, the stored game no longer equals this.
            if self._chat_games.find(member_id, game.channel) != game:
                return False
            self._chat_games.end(member_id)
            return True

        if await self.scheduler.run_in_turn(member_id, end_if_unchanged):
            notice = timeout_notice(game)
            await self._send_card(member_id, notice, channel=game.channel, message=game.message)
