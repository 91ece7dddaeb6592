"""As much of Discord as the bot uses. It notes whatever the real one would refuse."""

import asyncio
import json
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count
from time import perf_counter

from aiohttp import WSMsgType, web
from discord.utils import time_snowflake, utcnow

from tests.app.bot import payloads
from tests.app.bot.loopback import HOST
from tests.app.bot.payloads import BOT, TOKEN

_MESSAGE_CONTENT_INTENT = 1 << 15
_EPHEMERAL_FLAG = 64


class _Acknowledgement(IntEnum):
    SHOW_MESSAGE = 4
    THINK = 5
    UPDATE_LATER = 6
    OPEN_FORM = 9


class _Opcode(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    HELLO = 10
    HEARTBEAT_RECEIVED = 11


class _CloseCode(IntEnum):
    UNKNOWN_ERROR = 4000
    DISALLOWED_INTENTS = 4014


@dataclass(eq=False)
class Message:
    id: int
    channel: int
    viewer: int | None
    """The only one who can see it, if it is private."""
    text: str = ""
    buttons: dict = field(default_factory=dict)
    file: bytes | None = None
    reply_to: int | None = None

    @property
    def is_public(self):
        return self.viewer is None

    @property
    def labels(self):
        return list(self.buttons)


@dataclass(eq=False)
class Asked:
    """A command, a press or a filled form, and what the bot has done about it."""

    user: int
    channel: int
    original: Message | None
    sent: float = field(default_factory=perf_counter)
    acknowledged: float | None = None
    modal: dict | None = None
    answer: Message | None = None
    """The first message that the bot wrote in answer."""
    answered: asyncio.Event = field(default_factory=asyncio.Event)


class Discord:
    def __init__(self):
        self.messages = []
        self.asked = {}
        """Each interaction, by its token."""
        self.commands = {}
        self.faults = []
        self.received = []
        """The body of every request, as text."""
        self.bot_reads_messages = False
        self.resumes = 0
        self.connected = asyncio.Event()
        self.posted = asyncio.Queue()
        self._ids = count(time_snowflake(utcnow()))
        self._sequence = count(1)

        # A test sets these to make Discord less obliging.
        self.grants_content = True
        self.may_post = True
        self.may_read_history = True
        self.requests_to_throttle = 0
        self.blocked_text = None
        """A message with this text in it is turned down, as a server's filter might."""

    @property
    def last_message(self):
        return self.messages[-1]

    def new_id(self):
        return next(self._ids)

    async def __aenter__(self):
        app = web.Application(middlewares=[self._check_request])
        original = "/api/webhooks/{app}/{token}/messages/{message}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", _constant(lambda: payloads.user(BOT))),
                web.get("/api/oauth2/applications/@me", _constant(payloads.application)),
                web.get("/api/gateway/bot", _constant(lambda: payloads.gateway(self._url))),
                web.put("/api/applications/{app}/commands", self._sync),
                web.post("/api/interactions/{id}/{token}/callback", self._acknowledge),
                web.patch(original, self._edit),
                web.delete(original, self._delete),
                web.post("/api/webhooks/{app}/{token}", self._follow_up),
                web.post("/api/channels/{channel}/messages", self._post),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._url = f"ws://{HOST}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # The gateway

    async def dispatch(self, event, data):
        frame = {"op": _Opcode.DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        await self._socket.send_json(frame)

    async def drop_connection(self):
        self.connected.clear()
        await self._socket.close(code=_CloseCode.UNKNOWN_ERROR)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        self._socket = socket
        await socket.prepare(request)
        await socket.send_json({"op": _Opcode.HELLO, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                continue
            match json.loads(frame.data):
                case {"op": _Opcode.HEARTBEAT}:
                    await asyncio.sleep(0.05)  # discord.py takes an instant reply for a late one
                    await socket.send_json({"op": _Opcode.HEARTBEAT_RECEIVED})
                case {"op": _Opcode.IDENTIFY, "d": {"intents": intents}}:
                    wants_content = bool(intents & _MESSAGE_CONTENT_INTENT)
                    if wants_content and not self.grants_content:
                        await socket.close(code=_CloseCode.DISALLOWED_INTENTS)
                        break
                    self.bot_reads_messages = wants_content
                    await self.dispatch("READY", payloads.ready(self._url))
                    self.connected.set()
                case {"op": _Opcode.RESUME}:
                    self.resumes += 1
                    await self.dispatch("RESUMED", {})
                    self.connected.set()
        return socket

    # The web API

    @web.middleware
    async def _check_request(self, request, handler):
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if request.content_type == "application/json":
            self.received.append(await request.text())
        if self.requests_to_throttle:
            self.requests_to_throttle -= 1
            return _json({"retry_after": 0.001, "global": False}, 429, Via="1.1 mock")
        if self.blocked_text and self.blocked_text in await _content(request):
            return _json({"message": "Message was blocked", "code": 200000}, 400)
        try:
            return await handler(request)
        except (AssertionError, web.HTTPException) as fault:
            self.faults.append(f"{request.method} {request.path}: {fault!r}")
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)

    async def _sync(self, request):
        self.commands = {command["name"]: command for command in await request.json()}
        for command in self.commands.values():
            for part in (command, *command["options"]):
                assert 1 < len(part["description"]) <= 100, part
                assert len(part.get("choices", part.get("options", ()))) <= 25, part
        return _json([])

    async def _acknowledge(self, request):
        asked = self.asked[request.match_info["token"]]
        body = await request.json()
        assert asked.acknowledged is None, "acknowledged twice"
        asked.acknowledged = perf_counter()
        data = body.get("data") or {}
        if body["type"] == _Acknowledgement.OPEN_FORM:
            assert len(data["custom_id"]) <= 100, data
            asked.modal = data
            asked.answered.set()
        elif body["type"] in (_Acknowledgement.SHOW_MESSAGE, _Acknowledgement.THINK):
            asked.original = self._new_message(asked.channel, _viewer(asked, data))
            if body["type"] == _Acknowledgement.SHOW_MESSAGE:
                self._write(asked.original, data, asked)
        else:
            assert body["type"] == _Acknowledgement.UPDATE_LATER, body
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _edit(self, request):
        asked = self._interaction_of(request)
        if asked.original not in self.messages:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        if request.content_type == "application/json":
            return self._write(asked.original, await request.json(), asked)
        form = await request.post()
        with form["files[0]"].file as file:
            asked.original.file = file.read()
        return self._write(asked.original, json.loads(form["payload_json"]), asked)

    async def _delete(self, request):
        message = self._interaction_of(request).original
        if message not in self.messages:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        self.messages.remove(message)
        return web.Response(status=204)

    def _interaction_of(self, request):
        """Return the interaction whose original message a request names."""
        asked = self.asked[request.match_info["token"]]
        assert asked.acknowledged, "not acknowledged"
        assert request.match_info["message"] in ("@original", str(asked.original.id))
        return asked

    async def _follow_up(self, request):
        asked = self.asked[request.match_info["token"]]
        body = await request.json()
        message = self._new_message(asked.channel, _viewer(asked, body))
        return self._write(message, body, asked)

    async def _post(self, request):
        if not self.may_post:
            return _json({"message": "Missing Permissions", "code": 50013}, 403)
        body = await request.json()
        if "message_reference" in body and not self.may_read_history:
            return _json({"message": "Cannot reply without permission", "code": 160002}, 403)
        message = self._new_message(int(request.match_info["channel"]))
        message.reply_to = int(body.get("message_reference", {}).get("message_id", 0))
        self.posted.put_nowait(message)
        return self._write(message, body)

    def _new_message(self, channel, viewer=None):
        message = Message(self.new_id(), channel, viewer)
        self.messages.append(message)
        return message

    def _write(self, message, body, asked=None):
        message.text = body["content"]
        if asked and not asked.answer:
            asked.answer = message
            asked.answered.set()
        utf16_length = len(message.text.encode("utf-16-le")) // 2
        assert 0 < utf16_length <= 2000, message.text
        assert body.get("allowed_mentions", {}).get("parse") == [], "mentions are live"
        assert not body["allowed_mentions"].get("replied_user"), "the reply pings"
        if "components" in body:
            buttons = [button for row in body["components"] for button in row["components"]]
            message.buttons = {button["label"]: button["custom_id"] for button in buttons}
            assert len(buttons) <= 5, buttons
            assert len(set(message.buttons.values())) == len(buttons), "two buttons share an id"
            assert all(len(id) <= 100 for id in message.buttons.values()), buttons
        return _json(payloads.message(message.id, message.channel, BOT, message.text))


async def _content(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        form["files[0]"].file.close()
        return form["payload_json"]
    return await request.text()


def _viewer(asked, body):
    return asked.user if body.get("flags", 0) & _EPHEMERAL_FLAG else None


def _json(body, status=200, **headers):
    """discord.py reads it as JSON only if the type names no character set."""
    data = json.dumps(body).encode()
    return web.Response(body=data, status=status, headers=headers, content_type="application/json")


def _constant(make):
    async def handler(_request):
        return _json(make())

    return handler
