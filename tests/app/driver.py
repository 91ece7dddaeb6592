"""Plays the app through Textual's pilot, and reads its screen as a person would."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor

from app.session.play.dealer import Dealer
from app.session.play.options import for_coach
from app.tui.app import WordGames
from app.tui.internals import key_name
from app.tui.screens.assistant import AssistantScreen
from core import Setup
from tests.histories import NOON, someone

_CRASH_CHECK_SECONDS = 0.1  # an app that has crashed never answers


def spaced(word):
    """Return a word as a row of tiles reads in `AppDriver.text`, such as `C R A N E`."""
    return " ".join(word.upper())


class AppDriver:
    """A person at the app. Each step returns once the app has finished answering it.

    A step's keys arrive all at once, as a fast typist's do. The pilot's own `press` waits after
    each key, which is slow, and hides keys that are handled out of order.
    """

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self._is_in_burst = False

    # The keyboard

    async def press(self, *keys):
        """Press keys. Each is a character, or a name such as "enter" or "left"."""
        self.post_keys(*keys)
        await self._end_step()

    async def type(self, text):
        """Type text, without pressing Enter."""
        await self.press(*text)

    async def enter(self, *texts):
        """Type each text, and press Enter after it."""
        for text in texts:
            self.post_keys(*text, "enter")
        await self._end_step()

    async def erase(self, characters=1):
        await self.press(*["backspace"] * characters)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self._end_step()

    @asynccontextmanager
    async def in_one_burst(self):
        """Send the keys of several steps together, without waiting for the app between them."""
        was_in_burst = self._is_in_burst
        self._is_in_burst = True
        try:
            yield
        finally:
            self._is_in_burst = was_in_burst
        await self._end_step()

    def post_keys(self, *keys):
        """Put keys in the app's queue, and don't wait for them to be handled."""
        for key in keys:
            is_character = len(key) == 1
            event = events.Key(key_name(key), key) if is_character else events.Key(key, None)
            self.app.post_message(event)

    # Forms

    async def choose(self, **choices):
        """Make choices in the open form, with the arrow keys."""
        for name, value in choices.items():
            form = await self._go_to_field(name)
            field = form._fields[name]
            steps = field.choices.index(value) - field.choices.index(field.value)
            self._post_arrows(steps, len(field.choices), forward="right", back="left")
        await self._end_step()

    async def go_to_field(self, name):
        """Select a field of the open form, with the arrow keys."""
        await self._go_to_field(name)
        await self._end_step()

    async def _go_to_field(self, name):
        await self.drain()  # earlier keys may open the form, or change which fields it has
        form = self.app.screen.form
        names = list(form._fields)
        steps = names.index(name) - names.index(form._selected)
        self._post_arrows(steps, len(names), forward="down", back="up")
        return form

    def _post_arrows(self, steps, ring_size, *, forward, back):
        """Move by some steps in a list whose ends are joined, going the shorter way round."""
        presses_forward = [forward] * (steps % ring_size)
        presses_back = [back] * (-steps % ring_size)
        self.post_keys(*min(presses_forward, presses_back, key=len))

    # Steps that many journeys take

    async def start_round(self, **choices):
        """Open the set-up form, make these choices, and press Enter."""
        await self._fill_in_form("/", choices)

    async def start_coach(self, **choices):
        """Open the coach's form from the menu, make these choices, and press Enter."""
        await self._fill_in_form("a", choices)

    async def _fill_in_form(self, opening_key, choices):
        async with self.in_one_burst():
            await self.press(opening_key)
            await self.choose(**choices)
            await self.press("enter")

    async def mark_letters(self, letters):
        """In Jotto, mark each letter: once puts it out, and twice puts it in."""
        await self.press(" ", *letters, " ")

    async def give_up(self):
        """Give up the round, and confirm it."""
        await self.press("!", "y")

    # The mouse and the window

    async def click(self, text, button=1):
        """Click the middle of this text, at the last place where it shows."""
        lines = self.lines
        y = max(y for y, line in enumerate(lines) if text in line)
        x = lines[y].rindex(text) + len(text) // 2
        await self._click_at(x, y, button)

    async def click_tile(self, letter, *, in_row):
        """Click a letter's tile in the first line that has the text `in_row`."""
        y = next(y for y, line in enumerate(self.text.splitlines()) if in_row in line)
        x = self.lines[y].index(letter)
        await self._click_at(x, y)

    async def _click_at(self, x, y, button=1):
        await self.pilot.click(offset=(x, y), button=button)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    # Waiting

    async def _end_step(self):
        if not self._is_in_burst:
            await self.settle()

    async def drain(self):
        """Wait until the app has taken every key.

        The pilot's pause waits on every widget, and for ever if a queued key removes one.
        """
        reached = asyncio.get_running_loop().create_future()
        self.app.call_later(lambda: reached.set_result(None))
        with _skipping_frames(self.app):
            while not reached.done() and not self.app._exception:
                await asyncio.wait([reached], timeout=_CRASH_CHECK_SECONDS)

    async def settle(self):
        """Wait until the app has nothing left to handle, to work out or to paint."""
        # Handling a message may post another, so only a second quiet pass shows that none is left.
        quiet_passes = 0
        while quiet_passes < 2 and not self.app._exception:
            await self.drain()
            with _skipping_frames(self.app):
                await self.pilot.pause(0)
            if self._has_more_to_do():
                quiet_passes = 0
                continue
            self._paint()
            quiet_passes += 1
            while work := self._unfinished_work():
                quiet_passes = 0
                await asyncio.wait(work)

    def _paint(self):
        """Paint whatever has changed since the last frame."""
        if self._is_open():
            with self.app._context():
                self.app.screen._compositor_refresh()

    def _is_open(self):
        return self.app.is_running and not self.app._exit

    def _unfinished_work(self):
        """Return the task of each worker that is still running."""
        tasks = [worker._task for worker in self.app.workers]
        return [task for task in tasks if task and not task.done()]

    def _has_more_to_do(self):
        if not self._is_open():
            return False
        screen = self.app.screen
        nodes = [self.app, *screen.walk_children(with_self=True)]
        has_messages = any(node.message_queue_size for node in nodes)
        awaits_paint = screen._layout_required or screen._dirty_widgets or screen._callbacks
        return bool(has_messages or awaits_paint or self.app._resize_event)

    # What can be seen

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
        """Return the style of each tile and key that shows this letter, from the top."""
        cells = (segment for strip in self.strips for segment in strip)
        return [cell.style for cell in cells if cell.text.strip() == letter]

    @property
    def draft(self):
        """What has been typed into the row of the round on the screen."""
        return self.app.screen.draft.guess

    @property
    def record(self):
        """The record of the round on the screen, with its secrets."""
        return self.app.screen.seat._sitting.record(0)


def _skipping_frames(app):
    """Return a context in which an app without animations saves its changes for a later frame.

    Textual paints a new screen several times while it is laid out, and no test reads those frames.
    """
    if app.animation_level != "none":
        return nullcontext()
    return patch.object(Compositor, "render_update", lambda *arguments, **options: None)


def playing(game=None, secret=None, *, size=(80, 24), now=NOON, animated=False, **options):
    """Run the app on its menu, or in a game: against `secret` if given, or else resumed or drawn.

    The secrets of several boards have commas between them, and `options` are those of a `Setup`.
    """
    person = someone(now=now, seed=1)
    seat = _seat_for(person, Setup(game, **options), secret) if game else None
    return _running(WordGames(person, seat), size, animated)


def assisting(game="wordle", *, size=(80, 24), **options):
    """Run the app on the assistant, without going through the menu and the coach's form."""

    class AssistantApp(WordGames):
        def first_page(self):
            return AssistantScreen(for_coach(Setup(game, **options)))

    return _running(AssistantApp(someone(seed=1)), size)


@asynccontextmanager
async def _running(app, size, animated=False):
    if not animated:
        app.animation_level = "none"
    async with AsyncExitStack() as stack:
        with _skipping_frames(app):
            pilot = await stack.enter_async_context(app.run_test(size=size, notifications=True))
        player = AppDriver(app, pilot)
        await player.settle()
        yield player


def _seat_for(person, setup, secret):
    dealer = Dealer(person)
    if secret:
        return dealer.chosen(setup, *secret.split(","), listed=True)
    if dealer.unfinished(setup.game):
        return dealer.resume(setup.game)
    return dealer.resume(setup.game, setup)
