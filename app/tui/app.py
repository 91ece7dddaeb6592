"""The full-screen app: its look, its keyboard, and the ways between its screens."""

import gc
import os
import sys
import time
from collections.abc import AsyncGenerator, Iterable, Iterator, Mapping
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from math import inf
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen
from textual.widget import AwaitMount

from app.session.coach.insights import keep_analysing
from app.session.play.dealer import Dealer
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.settings import SETTINGS
from app.session.work import Work
from app.tui.background import WorkFailed, results
from app.tui.internals import PatchedApp, colour_depth
from app.tui.keys import normal, quits
from app.tui.palette import COMMANDS
from app.tui.screens import screen
from app.tui.screens.page import Page, key
from app.tui.themes import THEMES, missing_colours
from app.tui.widgets.canvas.inks import Inks
from core import Game, GameError, Record, Setup, Variant

if TYPE_CHECKING:
    from app.session.coach.finder import Finder
    from app.session.coach.review import Review
    from app.session.coach.training import Trainer
    from core.history.reply_code import ReplyCode

T = TypeVar("T")

_SHADES = "256", "truecolor"
_PAINT = 0.015  # seconds
_SETTLED = 2  # seconds after the first frame, when a backup will be in nobody's way


class WordGames(PatchedApp):
    """Opens on the menu, or on the round or the training that it is given."""

    TITLE = "wordgames-tui"
    BINDINGS = [key("ctrl+c", "quit"), key("colon", "command_palette")]

    environment: Mapping[str, str] = os.environ
    """That of the player's terminal."""

    def __init__(
        self, player: Player, opening: "Seat | Trainer | None" = None, *, analysing: bool = False
    ) -> None:
        """If `analysing`, it works through the finished rounds whenever the keyboard is quiet."""
        self.player, self._first, self.analysing = player, opening, analysing
        self._quiet_from = 0.0
        super().__init__()
        self.show_colour(not self.environment.get("NO_COLOR"))
        # In sixteen colours, any green and grey of our own would become the same colour.
        self.few_colours = self.no_color or colour_depth(self.environment) not in _SHADES
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning the theme would have Textual parse and apply every style a second time.
        self.set_reactive(App.theme, self._chosen_theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._mix_inks()

    def get_default_screen(self) -> Page:
        self.make_switchable(page := self.first_page())
        return page

    def first_page(self) -> Page:
        if not self._first:
            return self.menu(Game.WORDLE)
        page: Page = screen("play" if isinstance(self._first, Seat) else "training", self._first)
        return page

    def menu(self, game: Game) -> Page:
        page: Page = screen("menu", game)
        return page

    async def on_mount(self) -> None:
        self.player.announce_waits(self._announce)
        await AwaitMount(self.screen, [self.screen])  # keys typed ahead must find it ready

    def on_ready(self) -> None:
        self.settle_in()

    def settle_in(self) -> None:
        # The command turns collection off for a quicker start, and what that made is here to stay.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        # A key passes through three threads, and each may have to wait this long for a worker.
        sys.setswitchinterval(0.0002)
        self.set_timer(_SETTLED, Thread(target=self.player.back_up, daemon=True).start)
        if self.analysing:
            self.set_timer(_SETTLED, lambda: self.run_worker(self._analyse()))

    async def _analyse(self) -> None:
        work = partial(keep_analysing, self.player)
        with suppress(WorkFailed):  # nobody asked for it: the insights page will tell why
            async with aclosing(self.results(work)) as progress:
                async for _ in progress:
                    pass

    def _announce(self, text: str) -> None:
        """Straight to the terminal, since the wait may hold up the very loop that paints."""
        self.write_at_once(f"\x1b[H\x1b[0;7m {text} \x1b[0m")
        self.call_later(self._restyle)

    # The keyboard

    async def on_event(self, event: events.Event) -> None:
        """Typing is handled here, in the same queue as the bindings, so keys stay in order."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return await super().on_event(event)
        self._quiet_from = inf
        try:
            with self._refusals():
                await self._take(normal(event) if isinstance(event, events.Key) else event)
        finally:
            self._quiet_from = time.monotonic() + _PAINT

    async def _take(self, event: events.Key | events.Paste) -> None:
        if self._pages[-1].has_class("-tiny") and not quits(event):
            return None  # nothing is played that can't be seen
        if isinstance(page := self.screen, Page):
            if isinstance(event, events.Paste):
                return page.paste(event.text)
            if event.is_printable and event.character and page.type(event.character):
                return None
        return await super().on_event(event)

    async def on_callback(self, event: events.Callback) -> None:
        """Clicks and the palette's commands come this way."""
        event.prevent_default()
        with self._refusals():
            await super().on_callback(event)

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except GameError as error:
            self._pages[-1].refuse(error)

    # Moves and slow work

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        return seat.submit(move)

    def results(self, work: Work[T]) -> AsyncGenerator[T, None]:
        return results(work, self.give_way)

    def give_way(self) -> None:
        """For a worker to call often: it rests while a key is handled and painted."""
        while time.monotonic() < self._quiet_from:
            time.sleep(_PAINT)

    # The look

    @property
    def animated(self) -> bool:
        return self.player.settings.animations and self.animation_level != "none"

    @property
    def _chosen_theme(self) -> str:
        theme = self.player.settings.theme
        return "terminal" if self.few_colours else theme if self.get_theme(theme) else "dark"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return missing_colours(self.current_theme)

    def refresh_css(self, animate: bool = True) -> None:
        super().refresh_css(animate)
        self._restyle()

    def _restyle(self) -> None:
        self._mix_inks()
        for page in self._pages:
            page.restyle()
            page.refresh()

    def _mix_inks(self) -> None:
        settings = self.player.settings
        marks = settings.marks or self.no_color or (settings.high_contrast and self.few_colours)
        self.inks = Inks(self, marks=marks)

    def change_setting(self, name: str, value: object) -> None:
        SETTINGS[name].write(self.player.settings, value)
        self.theme = self._chosen_theme
        if name != "theme" or self.few_colours:  # a new theme restyles everything by itself
            self._restyle()

    # The ways between screens

    @property
    def _pages(self) -> list[Page]:
        return [page for page in self.screen_stack if isinstance(page, Page)]

    @property
    def _game(self) -> Game:
        return next(page.game for page in reversed(self._pages) if not page.is_modal)

    async def replace_all(self, page: Page) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self.switch_screen(page)

    async def _push(self, name: str, *arguments: object, **options: object) -> None:
        """The command palette can ask for a screen that is already open."""
        page = screen(name, *arguments, **options)
        if not any(type(other) is type(page) for other in self._pages):
            await self.push_screen(page)

    async def play(self, seat: Seat, news: str = "") -> None:
        await self.replace_all(screen("play", seat, news))

    async def action_play(self, game: str) -> None:
        await self.play(Dealer(self.player).resume(Game(game)))

    async def action_daily(self, game: str, boards: int = 1) -> None:
        dealer = Dealer(self.player)
        await self.play(dealer.daily_of(dealer.series(Game(game), boards)))

    async def action_menu(self) -> None:
        await self.replace_all(self.menu(self._game))

    async def action_help(self, topic: str | None = None) -> None:
        await self._push("help", topic or self._game)

    async def set_up(self, setup: Setup) -> None:
        await self._push("setup", setup)

    async def share(self, record: Record) -> None:
        await self._push("share", record)

    async def compare(self, reply: "ReplyCode") -> None:
        await self._push("compare", reply)

    async def action_rename(self) -> None:
        await self._push("name")

    async def review(self, round: "Record | Review", row: int | None = None) -> None:
        await self._push("review", round, row)

    async def action_review(self) -> None:
        await self._push("elsewhere", self._game)

    async def action_import(self) -> None:
        await self._push("importing")

    async def action_train(self) -> None:
        await self.replace_all(screen("training", self._game))

    async def action_insights(self) -> None:
        await self._push("dashboard", insights=True)

    async def action_coach(self, setup: Setup | None = None, tool: str = "assistant") -> None:
        await self._push("coach", setup or self.player.settings.standard(self._game), tool)

    async def make_code(self, setup: Setup) -> None:
        await self.replace_all(screen("computer", setup))

    async def action_find(self, finder: "Finder | None" = None) -> None:
        await self._push("finder", finder)

    async def action_settings(self) -> None:
        await self._push("settings")

    async def action_challenge(self, pasted: str = "") -> None:
        await self._push("prompts", self._game, pasted)

    async def action_calendar(self) -> None:
        await self._push("calendar", Dealer(self.player).series(self._game))

    async def action_stats(self, variant: Variant | None = None) -> None:
        await self._push("dashboard", variant)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for title, (about, action) in COMMANDS.items():
            yield SystemCommand(title, about, partial(self.run_action, action))
