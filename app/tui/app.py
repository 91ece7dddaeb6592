"""The full-screen app: its look, its keyboard, and the ways between its screens.

Each screen is imported by the method that opens it, since all of them together would make the
first frame a tenth slower.
"""

import asyncio
import gc
import os
import sys
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.app import App, SystemCommand
from textual.screen import Screen
from textual.widget import AwaitMount

from app.session.coach.insights import keep_analysing
from app.session.giving_way import UrgentWork
from app.session.play.dealer import Dealer
from app.session.play.moves import Event, SeatMove
from app.session.play.seat import Seat
from app.session.player import Player
from app.session.settings import SETTINGS
from app.session.work import Work
from app.tui import background
from app.tui.colours import colour_depth
from app.tui.internals import PatchedApp
from app.tui.keys import is_quit_key, normalised_key
from app.tui.screens.page import Navigator, Page, SizeClass, key
from app.tui.themes import THEMES, missing_colours
from app.tui.widgets.canvas.inks import Inks
from core import Game, GameError, Record, Setup, Variant
from core.games.catalog import DEFAULT_GAME

if TYPE_CHECKING:
    from app.importing.pasted_share import PastedShare
    from app.session.coach.finder import Finder
    from app.session.coach.review import Review
    from app.session.coach.training import Trainer
    from core.history.reply_code import ReplyCode

T = TypeVar("T")

_DEPTHS_WITH_SHADES = ("256", "truecolor")
# Worker threads stay paused for this long after a key is handled, so that it is painted first.
_PAINT_SECONDS = 0.015
# A worker's pause needs a limit, because the key that quits the app is never marked as done.
_LONGEST_PAUSE_SECONDS = 1
# The backup and the analysis begin this long after the first frame, so as not to slow start-up.
_START_UP_SECONDS = 2
# A key passes through three threads, and each may have to wait this long for a worker.
_THREAD_SWITCH_SECONDS = 0.0002


class WordGames(PatchedApp):
    """The full-screen app. It owns the theme and the keyboard, and opens each screen."""

    TITLE = "wordgames-tui"
    BINDINGS = [key("ctrl+c", "quit"), key("colon", "command_palette")]

    def __init__(
        self, player: Player, opening: "Seat | Trainer | None" = None, *, analysing: bool = False
    ) -> None:
        """Make an app that starts on the menu, or on `opening`: a round's seat, or a trainer.

        With `analysing`, the player's finished rounds are analysed in the background, for the
        statistics to use.
        """
        self.player = player
        self.analysing = analysing
        self._opening = opening
        self._keys_in_progress = UrgentWork()
        """The keys that are being handled, for which worker threads pause."""
        if os.environ.get("NO_COLOR") == "":  # that means unset, though Textual takes it for set
            del os.environ["NO_COLOR"]
        super().__init__()
        self._set_up_colours()

    # Starting

    def get_default_screen(self) -> Page:
        """Return the first page, prepared so that another page can later replace it."""
        page = self.first_page()
        self.make_switchable(page)
        return page

    def first_page(self) -> Page:
        """Return the first page: a round for a `Seat`, training for a `Trainer`, or the menu."""
        if self._opening is None:
            return self.menu_page(DEFAULT_GAME)
        if isinstance(self._opening, Seat):
            from app.tui.screens.local_play import LocalPlayScreen

            return LocalPlayScreen(self._opening)

        from app.tui.screens.training import TrainingScreen

        return TrainingScreen(self._opening)

    def menu_page(self, game: Game) -> Page:
        """Return the menu, with this game selected."""
        from app.tui.screens.menu import Menu

        return Menu(game)

    async def on_mount(self) -> None:
        """Arrange to show a message whenever the database is slow, and mount the first page."""
        self.player.announce_waits(self.announce_wait)
        await AwaitMount(self.screen, [self.screen])  # keys typed ahead must find it ready

    def on_ready(self) -> None:
        self.after_first_frame()

    def after_first_frame(self) -> None:
        """Tune the interpreter for typing, and schedule the backup and the analysis of rounds."""
        # The command turns garbage collection off for a quicker start. The objects made during
        # start-up last as long as the app, so freezing them saves scanning them later.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        backup = Thread(target=self.player.back_up, daemon=True)
        self.set_timer(_START_UP_SECONDS, backup.start)
        if self.analysing:  # an option of the app, which allows analysis in the background
            self.set_timer(_START_UP_SECONDS, lambda: self.run_worker(self._analyse_history()))

    async def _analyse_history(self) -> None:
        """Analyse the player's finished rounds in a thread, for the insights page to use later."""
        with suppress(background.WorkFailed):  # the player didn't ask for this, so don't report it
            async with aclosing(self.background_analysis()) as progress:
                async for _ in progress:
                    pass

    def background_analysis(self) -> AsyncGenerator[object, None]:
        """Return the analysis of past rounds, as it runs in its thread."""
        return self.run_in_thread(partial(keep_analysing, self.player))

    def announce_wait(self, text: str) -> None:
        """Show a message about what the app is waiting for, on the terminal's top line.

        The text is written straight to the terminal, because the wait may be blocking the event
        loop that paints. A repaint is scheduled to remove it once the loop runs again.
        """
        top_left = "\x1b[H"
        reverse_video = "\x1b[0;7m"
        plain = "\x1b[0m"
        self.write_at_once(f"{top_left}{reverse_video} {text} {plain}")
        self.call_later(self._restyle)

    # The keyboard

    async def on_event(self, event: events.Event) -> None:
        """Handle keys and pastes as they arrive, and pass any other event on to Textual.

        Typed text is handled here, in the same queue as the key bindings, so that a burst of keys
        stays in order. Worker threads are paused until the key has had time to be painted.
        """
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if isinstance(event, events.Key):
            event = normalised_key(event)
        self._keys_in_progress.begin(event)
        try:
            with self._showing_refusals():
                await self._handle_input(event)
        finally:
            loop = asyncio.get_running_loop()
            loop.call_later(_PAINT_SECONDS, self._keys_in_progress.end, event)

    async def _handle_input(self, event: events.Key | events.Paste) -> None:
        """Offer a key or a paste to the page as text, and pass it to the bindings if it declines.

        While the terminal is too small to show the page, all input but a quit key is ignored.
        """
        if self._top_page.has_class(SizeClass.TINY) and not is_quit_key(event):
            return
        if not self._offer_to_page(event):
            await super().on_event(event)

    def _offer_to_page(self, event: events.Key | events.Paste) -> bool:
        """Offer a paste or a typed character to the front page, and return whether it was used."""
        page = self.screen
        if not isinstance(page, Page):
            return False
        if isinstance(event, events.Paste):
            page.paste(event.text)
            return True
        if event.is_printable and event.character:
            return page.take_character(event.character)
        return False

    async def on_callback(self, event: events.Callback) -> None:
        """Run the callback of a click or a palette command, and show any `GameError` it raises."""
        event.prevent_default()  # or Textual would call the base class's handler a second time
        with self._showing_refusals():
            await super().on_callback(event)

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        """Catch any `GameError`, and have the page in front show it."""
        try:
            yield
        except GameError as error:
            self._top_page.refuse(error)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Yield the entries of the command palette."""
        from app.tui.palette import PALETTE

        navigator: Navigator = self  # a command opens its page through this interface of the app
        for command in PALETTE:
            yield SystemCommand(command.title, command.about, partial(command.run, navigator))

    # Moves and slow work

    def submit(self, seat: Seat, move: SeatMove) -> list[Event]:
        """Make a move for a seat, and return the resulting events.

        A server's app overrides this to apply its quotas.
        """
        return seat.submit(move)

    def run_in_thread(self, work: Work[T]) -> AsyncGenerator[T, None]:
        """Return an async generator that runs slow work in a thread and yields its results.

        The thread pauses while a key is being handled, so that typing stays responsive.
        """
        pause_for_keys = partial(self._keys_in_progress.give_way, _LONGEST_PAUSE_SECONDS)
        return background.run_in_thread(work, pause_for_keys)

    # The look

    def _set_up_colours(self) -> None:
        """Detect the terminal's colour support, register our themes, and apply the right one."""
        # In sixteen colours, any green and grey of our own would become the same colour.
        has_shades = colour_depth(os.environ) in _DEPTHS_WITH_SHADES
        self.few_colours = self.no_color or not has_shades
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning the theme would have Textual parse and apply every style a second time.
        self.set_reactive(App.theme, self._theme_to_use)
        self.stylesheet.set_variables(self.get_css_variables())
        self._make_inks()

    @property
    def animated(self) -> bool:
        """Whether animations are on, both in the player's settings and in Textual."""
        return self.player.settings.animations and self.animation_level != "none"

    @property
    def _theme_to_use(self) -> str:
        """The name of the theme to apply, which is normally the one that the player chose.

        It is "terminal" if the terminal has too few colours, and "dark" if the choice is unknown.
        """
        if self.few_colours:
            return "terminal"
        chosen = self.player.settings.theme
        return chosen if self.get_theme(chosen) else "dark"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        """Return values for our own CSS colour variables, for themes that don't define them."""
        return missing_colours(self.current_theme)

    def refresh_css(self, animate: bool = True) -> None:
        """Apply a new theme to our own drawings as well as to Textual's widgets."""
        super().refresh_css(animate)
        self._restyle()

    def _restyle(self) -> None:
        """Repaint every open page, in the present theme and settings."""
        self._make_inks()
        for page in self._pages:
            page.restyle()
            page.refresh()

    def _make_inks(self) -> None:
        """Rebuild `inks`, the named text styles that our own drawings use.

        Tiles show their feedback with symbols as well if the player has asked for that, or if
        colour alone can't convey it.
        """
        settings = self.player.settings
        lacks_contrast = settings.high_contrast and self.few_colours
        asked_for_symbols = settings.marks  # the setting that puts a symbol on each tile
        needs_symbols = asked_for_symbols or self.no_color or lacks_contrast
        self.inks = Inks(self, shows_signs=needs_symbols)

    def change_setting(self, name: str, value: object) -> None:
        """Store a setting, and show its effect at once."""
        SETTINGS[name].write(self.player.settings, value)
        self.theme = self._theme_to_use
        # A new theme restyles everything by itself. But a terminal with few colours keeps its one
        # theme, whichever is chosen.
        theme_was_switched = name == "theme" and not self.few_colours
        if not theme_was_switched:
            self._restyle()

    # The stack of pages

    @property
    def _pages(self) -> list[Page]:
        """The open pages, from back to front. Textual's command palette isn't a `Page`."""
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    @property
    def _top_page(self) -> Page:
        return self._pages[-1]

    @property
    def _current_page(self) -> Page:
        """The foremost page that isn't a dialog."""
        return next(page for page in reversed(self._pages) if not page.is_modal)

    @property
    def _current_game(self) -> Game:
        return self._current_page.game

    async def replace_all(self, page: Page) -> None:
        """Close every open screen, and show this page instead."""
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self.switch_screen(page)

    async def _open_on_top(self, page: Page) -> None:
        """Open a page over the others, unless a page of the same kind is already open.

        The command palette can ask for any page from anywhere, so duplicates would otherwise stack.
        """
        if not any(other.kind is page.kind for other in self._pages):
            await self.push_screen(page)

    # Pages that replace the others

    async def action_menu(self) -> None:
        await self.replace_all(self.menu_page(self._current_game))

    async def play(self, seat: Seat, message: str = "") -> None:
        """Replace all pages with the round that a seat is playing, and show any opening message."""
        from app.tui.screens.local_play import LocalPlayScreen

        await self.replace_all(LocalPlayScreen(seat, message))

    async def action_play(self, game: Game, setup: Setup | None = None) -> None:
        """Resume a game's unfinished round, or else deal a new one, of `setup` if it is given."""
        await self.play(Dealer(self.player).resume(game, setup))

    async def action_daily(self, game: Game, boards: int = 1) -> None:
        """Play today's daily puzzle of a game, on this many boards."""
        dealer = Dealer(self.player)
        series = dealer.series(game, boards)
        await self.play(dealer.daily_of(series))

    async def train(self, trainer: "Trainer") -> None:
        """Replace all pages with the training page, which shows this trainer's puzzles."""
        from app.tui.screens.training import TrainingScreen

        await self.replace_all(TrainingScreen(trainer))

    async def action_train(self) -> None:
        """Begin training at the current game."""
        from app.session.coach.training import Trainer

        await self.train(Trainer(self.player, self._current_game))

    async def challenge_computer(self, setup: Setup) -> None:
        """Show the page on which the computer finds the player's secret."""
        from app.tui.screens.computer import ComputerScreen

        await self.replace_all(ComputerScreen(setup))

    # Pages that open over the others

    async def action_help(self, topic: str | None = None) -> None:
        """Open the help at a topic, or else at the current game's rules."""
        from app.tui.screens.help import Help

        page = self._current_page
        own_looks = {page.game: page.help_look} if page.help_look else {}
        await self._open_on_top(Help(topic or page.game, own_looks))

    async def set_up(self, setup: Setup) -> None:
        """Open the form for a new round, filled in with this set-up."""
        from app.tui.screens.setup import SetupForm

        await self._open_on_top(SetupForm(setup))

    async def share(self, record: Record) -> None:
        """Copy and show a finished round's share text."""
        from app.tui.screens.share import ShareRound

        await self._open_on_top(ShareRound(record))

    async def compare(self, friends_game: "ReplyCode") -> None:
        """Show a friend's game beside the player's own game of the same puzzle."""
        from app.tui.screens.compare import CompareScreen

        await self._open_on_top(CompareScreen(friends_game))

    async def action_rename(self) -> None:
        """Ask for the name that the player's friends are to see."""
        from app.tui.screens.name import NamePrompt

        await self._open_on_top(NamePrompt())

    async def review(self, round: "Record | Review", row: int | None = None) -> None:
        """Open the review of a finished round, given either its record or an existing review.

        `row` is the index of the guess to select. By default it is the guess that mattered most.
        """
        from app.session.coach.review import Review
        from app.tui.screens.review import ReviewScreen

        review = Review(self.player, round) if isinstance(round, Record) else round
        await self._open_on_top(ReviewScreen(review, row))

    async def action_review(self) -> None:
        """Open the form for reviewing a game that was played elsewhere."""
        from app.tui.screens.elsewhere import ReviewForm

        await self._open_on_top(ReviewForm(self._current_game))

    async def action_newspaper(self, pasted: "PastedShare | None" = None) -> None:
        """Open the form that logs today's newspaper game, or one whose share text was pasted."""
        from app.tui.screens.newspaper import NewspaperForm

        form = NewspaperForm(pasted)
        await self._open_on_top(form)
        if self.screen is form:
            await form.begin()

    async def action_import(self) -> None:
        """Open the form for importing a history."""
        from app.tui.screens.importing import ImportForm

        await self._open_on_top(ImportForm())

    async def action_coach(self, setup: Setup | None = None) -> None:
        """Open the coach's form with the assistant selected, by default for the current game."""
        from app.tui.screens.coach import CoachForm, Tool

        await self._open_on_top(CoachForm(setup or self._standard_setup, Tool.ASSISTANT))

    async def set_up_computer(self, setup: Setup | None = None) -> None:
        """Open the coach's form with the computer selected, by default for the current game."""
        from app.tui.screens.coach import CoachForm, Tool

        await self._open_on_top(CoachForm(setup or self._standard_setup, Tool.COMPUTER))

    @property
    def _standard_setup(self) -> Setup:
        """The current game without any options, in the player's language."""
        return self.player.settings.standard(self._current_game)

    async def action_find(self, finder: "Finder | None" = None) -> None:
        """Open the word finder. A round passes its own `finder`, which knows the round's clues."""
        from app.tui.screens.finder import FinderDialog

        await self._open_on_top(FinderDialog(finder))

    async def action_settings(self) -> None:
        from app.tui.screens.settings import SettingsForm

        await self._open_on_top(SettingsForm())

    async def action_challenge(self, pasted: str = "") -> None:
        """Open the prompt for a friend's code, with any text that was just pasted."""
        from app.tui.screens.prompts import ChallengePrompt

        await self._open_on_top(ChallengePrompt(self._current_game, pasted))

    async def action_calendar(self) -> None:
        """Open the calendar of the current game's dailies."""
        from app.tui.screens.calendar import Calendar

        series = Dealer(self.player).series(self._current_game)
        await self._open_on_top(Calendar(series))

    async def action_stats(self, variant: Variant | None = None) -> None:
        """Open the dashboard, at a variant's statistics if one is given."""
        from app.tui.screens.dashboard import statistics_page

        await self._open_on_top(statistics_page(self.player, variant))

    async def action_insights(self) -> None:
        """Open the dashboard at its insights."""
        from app.tui.screens.dashboard import insights_page

        await self._open_on_top(insights_page(self.player))
