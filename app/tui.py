"""The full-screen app: its look, its keyboard, and the ways between its screens."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from math import inf
from typing import Any

from rich.console import Console
from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen

from app.dealer import Dealer
from app.play import Play
from app.screens.page import Page, key
from app.storage.settings import Settings
from app.themes import THEMES
from app.widgets.inks import Inks
from core import Board, Game, Record, Setup, Variant, share_text

_PAINT = 0.015  # seconds


class WordGames(App[None]):
    """Opens on the menu, or on the round that it is given."""

    TITLE = "wordgames-tui"
    BINDINGS = [key("ctrl+c", "quit"), key("colon", "command_palette")]

    def __init__(self, dealer: Dealer, play: Play | None = None) -> None:
        self.dealer = dealer
        self._first = play
        self.settings = Settings(dealer.history)
        self.listing: dict[object, bool] = {}
        """Whether the list of candidates is open, for each kind of round."""
        self._quiet_from = 0.0
        # In sixteen colours, any green and grey of our own would become the same colour.
        shades = Console(force_terminal=True).color_system in ("256", "truecolor")
        self.few_colours = "NO_COLOR" in os.environ or not shades
        super().__init__(ansi_color=THEMES[self._theme].ansi)
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning the theme would have Textual parse and apply every style a second time.
        self.set_reactive(App.theme, self._theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.inks = self._mix_inks()

    async def on_mount(self) -> None:
        await self.push_screen(_game_screen(self._first) if self._first else _menu(Game.WORDLE))

    def on_ready(self) -> None:
        # The command turns collection off for a quicker start, and what that made is here to stay.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        # A key passes through three threads, and each may have to wait this long for a worker.
        sys.setswitchinterval(0.0002)

    async def on_event(self, event: events.Event) -> None:
        """Typing is handled here, in the same queue as the bindings, so keys stay in order."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return await super().on_event(event)
        self._quiet_from = inf
        try:
            return await self._take(event)
        finally:
            self._quiet_from = time.monotonic() + _PAINT

    async def _take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key) and event.key == "ctrl+j":
            event = events.Key("enter", None)  # how Enter arrives if typed before start-up
        if isinstance(page := self.screen, Page):
            if isinstance(event, events.Paste):
                return page.paste(event.text)
            if event.is_printable and event.character and page.type(event.character):
                return None
        return await super().on_event(event)

    def give_way(self) -> None:
        """For a worker to call often: it rests while a key is handled and painted."""
        while time.monotonic() < self._quiet_from:
            time.sleep(_PAINT)

    # The look

    @property
    def high_contrast(self) -> bool:
        return bool(self.settings["theme"] == "high-contrast")

    @property
    def animated(self) -> bool:
        return self.settings["animations"] and self.animation_level != "none"

    @property
    def _theme(self) -> str:
        return "terminal" if self.few_colours else str(self.settings["theme"])

    def _mix_inks(self) -> Inks:
        marks = self.settings["marks"] or self.no_color or (self.high_contrast and self.few_colours)
        return Inks(self.current_theme, marks=marks, no_color=self.no_color)

    def change_setting(self, name: str, value: Any) -> None:
        self.settings[name] = value
        self.ansi_color, self.theme = THEMES[self._theme].ansi, self._theme
        self.inks = self._mix_inks()
        for page in self._pages:
            page.settings_changed()

    # The ways between screens

    @property
    def _pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    @property
    def _game(self) -> Game:
        return next(page.game for page in reversed(self._pages) if not page.is_modal)

    async def replace_all(self, page: Page) -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(page)

    async def open(self, play: Play) -> None:
        await self.replace_all(_game_screen(play))

    async def open_daily(self, setup: Setup, day: date | None = None) -> None:
        await self.open(self.dealer.daily(setup, day))

    async def action_play(self, game: str) -> None:
        await self.open(self.dealer.usual(Game(game)))

    async def action_menu(self) -> None:
        await self.replace_all(_menu(self._game))

    # These screens are imported when first opened, to keep them out of the first frame's time.

    async def action_help(self, topic: str | None = None) -> None:
        from app.screens.help import Help

        await self._push(Help(topic or self._game))

    async def set_up(self, setup: Setup) -> None:
        from app.screens.setup import SetupForm

        await self._push(SetupForm(setup))

    async def share(self, record: Record) -> None:
        from app.screens.share import Share

        rules = self.dealer.library.rules_of(record)
        await self._push(
            Share("Share", share_text(record, rules, high_contrast=self.high_contrast))
        )

    async def review(self, record: Record) -> None:
        from app.screens.review import Review

        await self._push(Review(record))

    async def action_coach(self, setup: Setup | None = None, tool: str = "assistant") -> None:
        from app.screens.coach import CoachForm

        await self._push(CoachForm(setup or Setup(self._game), tool))

    async def action_find(
        self, board: Board | None = None, used: Callable[[], None] | None = None
    ) -> None:
        from app.screens.finder import Finder

        await self._push(Finder(board, used))

    async def action_settings(self) -> None:
        from app.screens.forms import SettingsForm

        await self._push(SettingsForm())

    async def action_challenge(self) -> None:
        from app.screens.prompts import ChallengePrompt

        await self._push(ChallengePrompt())

    async def action_calendar(self) -> None:
        from app.screens.calendar import Calendar

        await self._push(Calendar(self._game))

    async def action_stats(self, variant: Variant | None = None) -> None:
        from app.screens.dashboard import Dashboard

        await self._push(Dashboard(variant))

    async def _push(self, page: Page) -> None:
        """The command palette can ask for a screen that is already open."""
        if not any(type(other) is type(page) for other in self._pages):
            await self.push_screen(page)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for game in Game:
            name = game.title()
            yield SystemCommand(name, "Play or resume a round", partial(self.action_play, game))
            daily = partial(self.open_daily, self.settings.setup(game))
            yield SystemCommand(f"{name} daily", "Play today's puzzle", daily)
        computer = partial(self.action_coach, None, "computer")
        yield SystemCommand("Assistant", "Advice for a game played elsewhere", self.action_coach)
        yield SystemCommand("Challenge the computer", "Watch it find your secret", computer)
        yield SystemCommand("Word finder", "By pattern, letters or anagram", self.action_find)
        yield SystemCommand("Calendar", "Play a past daily", self.action_calendar)
        yield SystemCommand("Challenge", "Enter a friend's code", self.action_challenge)
        yield SystemCommand("Statistics", "Streaks, charts and past rounds", self.action_stats)
        yield SystemCommand("Settings", "Theme, animations and warnings", self.action_settings)
        yield SystemCommand("Help", "Rules and keys", self.action_help)
        yield SystemCommand("Quit", "Your round is kept", self.action_quit)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, the secret among them."""
        from traceback import format_exc

        from rich.text import Text

        self.panic(Text(f"{format_exc()}\nwordgames-tui has crashed. Your rounds are saved."))


def _menu(game: Game) -> Page:
    from app.screens.menu import Menu

    return Menu(game)


def _game_screen(play: Play) -> Page:
    """Each is imported when it is first wanted, like the other screens."""
    if play.record.rival:
        from app.screens.duel import DuelScreen

        return DuelScreen(play)
    if play.record.setup.game is Game.JOTTO:
        from app.screens.jotto import JottoScreen

        return JottoScreen(play)
    if play.record.setup.game is Game.MASTERMIND:
        from app.screens.mastermind import MastermindScreen

        return MastermindScreen(play)
    if play.record.setup.boards > 1 or play.rules.length > 6:
        from app.screens.wide import WideScreen

        return WideScreen(play)
    from app.screens.game import GameScreen

    return GameScreen(play)
