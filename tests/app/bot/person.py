"""Somebody at a Discord client."""

import asyncio
from contextlib import nullcontext
from typing import NamedTuple

from tests.app.bot import payloads
from tests.app.bot.mock import Asked
from tests.app.bot.payloads import BOT, HOME_SERVER

PATIENCE = 60  # seconds, after which a test that hangs fails
NOBODY_YET = ["-# Nobody yet"]
"""The rows of an empty table on a leaderboard."""

# Discord's numbers for the kinds of interaction, and for the kinds of component.
_COMMAND = 2
_PRESS = 3
_FILLED_FORM = 5
_BUTTON = 2
_TEXT_BOX = 4
_LABEL = 18


class Leaderboard(NamedTuple):
    """The rows of a leaderboard's tables, without their titles."""

    today: list[str]
    dailies: list[str]
    random_rounds: list[str] | None = None
    """This table is left out until somebody has played one."""


class Person:
    def __init__(self, discord, id, name="Ann", server=HOME_SERVER, until_handled=nullcontext):
        """A person who has no server is in direct messages."""
        self.discord = discord
        self.id = id
        self.name = name
        self.server = server
        self.channel = server + 1 if server else id + 1_000_000
        self._until_handled = until_handled

    # Commands and buttons

    async def slash(self, command, **options):
        """Use a slash command, and return the bot's first message in answer."""
        given = [self._option(command, name, value) for name, value in options.items()]
        data = {"id": "1", "name": command, "type": 1, "options": given}
        asked = await self._interact(_COMMAND, data)
        return asked.answer

    def _option(self, command, name, value):
        options = self.discord.commands[command]["options"]
        [offered] = [option for option in options if option["name"] == name]
        choices = [choice["value"] for choice in offered.get("choices", ())]
        assert not choices or value in choices, f"Discord doesn't offer {value}"
        return {"name": name, "type": offered["type"], "value": value}

    async def press(self, message, label, *typed):
        """Press a button, fill in its form if it has one, and return the bot's answer."""
        asked = await self._click(message, label)
        if asked.modal:
            asked = await self._interact(_FILLED_FORM, _filled_in(asked.modal, typed), message)
        return asked.answer

    async def draft_in_form(self, message, label):
        """Open a button's form, and return the text that its first box starts with."""
        asked = await self._click(message, label)
        return _boxes(asked.modal)[0]["value"]

    async def _click(self, message, label):
        data = {"custom_id": message.buttons[label], "component_type": _BUTTON}
        return await self._interact(_PRESS, data, message)

    async def _interact(self, kind, data, message=None):
        event = payloads.interaction(self.discord.new_id(), kind, data, self)
        asked = Asked(self.id, self.channel, message)
        self.discord.asked[event["token"]] = asked
        async with asyncio.timeout(PATIENCE):
            async with self._until_handled("interaction"):
                await self.discord.dispatch("INTERACTION_CREATE", event)
            await asked.answered.wait()
        return asked

    # Ordinary messages

    async def say(self, text, *, mention=False, reply=False):
        """Send a message, and return the text of the bot's replies to it.

        The bot can read a `reply` to it, which lists it among the mentions without naming it.
        """
        addressed_to_bot = mention or reply
        readable = addressed_to_bot or not self.server or self.discord.bot_reads_messages
        if mention:
            text = f"<@{BOT}> {text}"
        id = self.discord.new_id()
        data = payloads.message(
            id,
            self.channel,
            author=self.id,
            text=text if readable else "",
            name=self.name,
            server=self.server,
            mentions=[BOT] if addressed_to_bot else [],
        )
        async with self._until_handled("message"):
            await self.discord.dispatch("MESSAGE_CREATE", data)
        replies = [message.text for message in self.discord.messages if message.reply_to == id]
        return "\n".join(replies)

    # Steps that many tests take

    async def guess(self, board, *guesses):
        for guess in guesses:
            await self.press(board, "Guess", guess)

    async def give_up(self, board):
        await self.press(board, "Give up")
        await self.press(board, "Yes, give up")

    async def delete_their_data(self):
        question = await self.slash("forget")
        await self.press(question, "Delete it all")

    async def post_result(self, board):
        """Share a finished round with the channel, and return the post."""
        await self.press(board, "Post result")
        return self.discord.last_message

    async def post_challenge(self, secret, **options):
        """Challenge the channel, and return the post."""
        await self.slash("challenge", word=secret, who="channel", **options)
        return self.discord.last_message

    async def take_challenge(self, post):
        return await self.press(post, "Take the challenge")

    async def leaderboard_tables(self, **options):
        """Return the lines of each of a leaderboard's tables, of which the first is its title."""
        first = await self.slash("leaderboard", **options)
        messages = self.discord.messages[self.discord.messages.index(first) :]
        assert all(message.is_public for message in messages)
        text = "\n\n".join(message.text for message in messages)  # a long one takes several
        _heading, body = text.split("\n", maxsplit=1)
        *tables, _footnote = body.split("\n\n")
        return [table.splitlines() for table in tables]

    async def leaderboard(self, **options):
        tables = await self.leaderboard_tables(**options)
        return Leaderboard(*[rows for _title, *rows in tables])


def _boxes(form):
    return [label["component"] for label in form["components"]]


def _filled_in(form, texts):
    components = []
    for box, text in zip(_boxes(form), texts, strict=True):
        filled_box = {"type": _TEXT_BOX, "custom_id": box["custom_id"], "value": text}
        components.append({"type": _LABEL, "component": filled_box})
    return {"custom_id": form["custom_id"], "components": components}
