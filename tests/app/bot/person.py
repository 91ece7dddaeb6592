"""Somebody at a Discord client."""

import asyncio
from contextlib import nullcontext

from tests.app.bot import payloads
from tests.app.bot.mock import MESSAGE_CONTENT, Asked
from tests.app.bot.payloads import BOT, SERVERS

PATIENCE = 60  # seconds, after which a test that hangs fails
_COMMAND, _BUTTON, _FORM = 2, 3, 5


class Person:
    def __init__(self, discord, id, name="Ann", server=SERVERS[0], settled=nullcontext):
        """Without a server, in direct messages. `settled` waits for the bot to do all it will."""
        self.discord, self.id, self.name, self.server = discord, id, name, server
        self.channel, self._settled = server + 1 if server else id + 1_000_000, settled

    async def slash(self, name, **options):
        offered = {option["name"]: option for option in self.discord.commands[name]["options"]}
        for option, value in options.items():
            choices = [choice["value"] for choice in offered[option].get("choices", ())]
            assert not choices or value in choices, f"Discord doesn't offer {value}"
        given = [{"name": o, "type": offered[o]["type"], "value": v} for o, v in options.items()]
        data = {"id": "1", "name": name, "type": 1, "options": given}
        return (await self._interact(_COMMAND, data)).answer

    async def press(self, message, label, *typed):
        """And fills in the form, if one opens."""
        asked = await self.open(message, label)
        if asked.modal:
            boxes = (label["component"] for label in asked.modal["components"])
            filled = [
                {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": text}}
                for box, text in zip(boxes, typed, strict=True)
            ]
            data = {"custom_id": asked.modal["custom_id"], "components": filled}
            asked = await self._interact(_FORM, data, message)
        return asked.answer

    async def open(self, message, label):
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return await self._interact(_BUTTON, data, message)

    async def say(self, text, *, mention=False, reply=False):
        """Returns the text of the replies that have come by the time that the bot has settled.

        A `reply` to the bot is readable, and lists it among the mentions without naming it.
        """
        id, readable = self.discord.new_id(), self.discord.intents & MESSAGE_CONTENT
        if mention:
            text = f"<@{BOT}> {text}"
        elif self.server and not (readable or reply):
            text = ""
        mentions = [BOT] if mention or reply else []
        data = payloads.message(id, self.channel, self.id, text, self.name, self.server, mentions)
        async with self._settled("message"):
            await self.discord.dispatch("MESSAGE_CREATE", data)
        return "\n".join(each.text for each in self.discord.messages if each.reply_to == id)

    async def _interact(self, kind, data, message=None):
        event = payloads.interaction(self.discord.new_id(), kind, data, self)
        self.discord.asked[event["token"]] = asked = Asked(self.id, self.channel, message)
        async with asyncio.timeout(PATIENCE):
            async with self._settled("interaction"):
                await self.discord.dispatch("INTERACTION_CREATE", event)
            await asked.answered.wait()
        return asked


async def tables(person, **options):
    """The lines of each part of a leaderboard."""
    card = await person.slash("leaderboard", **options)
    assert card.viewer is None
    return [part.splitlines() for part in card.text.partition("\n")[2].split("\n\n")]
