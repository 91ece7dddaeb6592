"""Plays the app through Textual's pilot, and reads its screen as a person would."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from app.session.play.dealer import Dealer
from app.tui.app import WordGames
from core import Setup
from tests.histories import NOON, someone

_NAMED = {"⏎": "enter", "⌫": "backspace", "⎋": "escape", "⇥": "tab"}
_NAMED |= {"⌦": "delete", "←": "left", "→": "right", "↑": "up", "↓": "down"}


class AppDriver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def type(self, keys):
        """All at once, as a fast typist's keys arrive. The pilot's own `press` waits after each."""
        self.send(keys)
        await self.settle()

    async def press(self, *keys):
        """Press keys in one burst. Each is a character, or a name such as "enter" or "left"."""
        for key in keys:
            self._post_key(key)
        await self.settle()

    async def enter(self, *texts):
        """Type each text and press Enter after it, all in one burst."""
        await self.press(*(key for text in texts for key in (*text, "enter")))

    def _post_key(self, key):
        is_character = len(key) == 1
        event = events.Key(_character_to_key(key), key) if is_character else events.Key(key, None)
        self.app.post_message(event)

    def send(self, keys):
        for key in keys:
            self._post_key(_NAMED.get(key, key))

    async def choose(self, **choices):
        """In the open form, with the arrow keys. A choice of None only goes to its row."""
        for name, value in choices.items():
            fields = self.app.screen.form._fields
            names, field = list(fields), fields[name]
            keys = "↓" * (
                (names.index(name) - names.index(self.app.screen.form._selected)) % len(names)
            )
            if value is not None:
                steps = field.choices.index(value) - field.choices.index(field.value)
                keys += "→" * steps + "←" * -steps
            await self.type(keys)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def click(self, text, button=1):
        """On the last place where this text shows."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        await self.pilot.click(offset=(line.rindex(text) + len(text) // 2, y), button=button)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def drain(self):
        """Wait until the app has taken every key.

        The pilot's pause waits on every widget, and for ever if a queued key removes one.
        """
        reached = asyncio.Event()
        self.app.call_later(reached.set)
        while not reached.is_set() and not self.app._exception:
            await asyncio.sleep(0.001)

    async def settle(self):
        """Wait until the app has nothing left to handle, to work out or to paint."""
        # Handling a message may post another, so only a second quiet pass shows that none is left.
        quiet_passes = 0
        while quiet_passes < 2 and not self.app._exception:
            await self.drain()
            await self.pilot.pause(0)
            if self._is_working() or self._has_more_to_do():
                quiet_passes = 0
            else:
                quiet_passes += 1
            while self._is_working():
                await asyncio.sleep(0.002)

    def _is_working(self):
        return any(not worker.is_finished for worker in self.app.workers)

    def _has_more_to_do(self):
        if not self.app.is_running or self.app._exit:
            return False
        screen = self.app.screen
        nodes = [self.app, *screen.walk_children(with_self=True)]
        has_messages = any(node.message_queue_size for node in nodes)
        awaits_paint = screen._layout_required or screen._dirty_widgets or screen._callbacks
        return bool(has_messages or awaits_paint or self.app._resize_event)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """The screen with runs of spaces closed up, so that tiles read `C R A N E`."""
        lines = (line.replace("▐", " ").replace("▌", " ") for line in self.lines)
        return "\n".join(" ".join(line.split()) for line in lines)

    def styles_of(self, letter):
        """The style of each tile and key that shows this letter, from the top."""
        cells = (segment for strip in self.strips for segment in strip)
        return [cell.style for cell in cells if cell.text.strip() == letter]

    @property
    def record(self):
        return self.app.screen.seat._sitting.record(0)


@asynccontextmanager
async def playing(game=None, secret=None, *, size=(80, 24), now=NOON, animated=False, **options):
    """The app on its menu, or in a game: against `secret` if given, or else resumed or drawn."""
    person, play = someone(now=now, seed=1), None
    if secret:
        play = Dealer(person).chosen(Setup(game, **options), *secret.split(","), listed=True)
    elif game:
        setup = Setup(game, **options)
        waiting = Dealer(person).unfinished(setup.game)
        play = Dealer(person).resume(setup.game, None if waiting else setup)
    app = WordGames(person, play)
    if not animated:
        app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        player = AppDriver(app, pilot)
        await player.settle()
        yield player
