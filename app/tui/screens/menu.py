"""The menu: a card for each game, what is waiting today, and two short rows of everything else."""

import os
from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.timer import Timer

from app.session.history.dailies import daily_statuses
from app.session.language_offer import language_to_offer
from app.session.work import HistoryWork, Stop
from app.tui.screens.page import Page, cycled, key
from app.tui.styles import stylesheet
from app.tui.widgets import today as panel
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, beside, centred, first_to_fit, gap
from app.tui.widgets.cards import GameCard, Logo, status_lines
from core import Game, GameError
from core.games.catalog import DEFAULT_GAME
from core.history.daily import daily_boards
from core.history.reply_code import mentions_code
from core.words.language import ENGLISH

if TYPE_CHECKING:
    from app.session.today import Today


class _Extra(NamedTuple):
    """An entry in the rows under the cards."""

    letter: str
    label: str


_EXTRAS = (
    _Extra("r", "Review a game"),
    _Extra("t", "Train"),
    _Extra("i", "Insights"),
    _Extra("a", "Assistant"),
    _Extra("c", "Calendar"),
    _Extra("x", "Challenge"),
    _Extra("s", "Statistics"),
    _Extra("o", "Settings"),
)
_ACTIONS = {
    panel.NEWSPAPER_KEY: "app.newspaper",
    panel.PUZZLE_KEY: "train('daily')",
    panel.MISTAKES_KEY: "train('mistakes')",
    panel.OPENINGS_KEY: "drill_openings",
    "r": "app.review",
    "t": "app.train",
    "i": "app.insights",
    "a": "app.coach",
    "c": "app.calendar",
    "x": "app.challenge",
    "s": "app.stats",
    "o": "app.settings",
}
"""The action of each entry that isn't a game, by its key."""
_TAKE_LANGUAGE_KEY = "l"
_KEEP_ENGLISH_KEY = "k"

_GAMES = list(Game)
_MORE_BOARDS = [boards for boards in daily_boards(DEFAULT_GAME) if boards > 1]
"""The board counts of the default game's multi-board dailies. Each is also its shortcut key."""

# The spaces between columns of extras, when they are drawn in two columns and in two rows.
_GAP_BETWEEN_TALL_COLUMNS = 2
_GAP_BETWEEN_SHORT_COLUMNS = 3
# A timer stands still while the machine sleeps, so the date is also looked at this often.
_SECONDS_BETWEEN_CHECKS = 10


def _card_key(game: Game) -> str:
    """Return the shortcut key that is shown on a game's card.

    It is the game's position in the menu, counting from 1. If that digit is already the shortcut
    for a daily on that many boards, the game's letter is used instead.
    """
    number = _GAMES.index(game) + 1
    return LOOKS[game].letter if number in _MORE_BOARDS else str(number)


def _shortcuts() -> list[Binding]:
    """Return a binding for each multi-board daily, and for each entry of the menu."""
    shortcuts = [key(str(boards), f"daily_on_boards({boards})") for boards in _MORE_BOARDS]
    for game in _GAMES:
        keys = sorted({_card_key(game), LOOKS[game].letter})
        shortcuts.append(key(",".join(keys), f"play('{game}')"))
    shortcuts += [key(letter, action) for letter, action in _ACTIONS.items()]
    return shortcuts


class Menu(Page):
    """The page from which every game and every other page is opened."""

    DEFAULT_CSS = stylesheet("menu")
    BINDINGS = [
        key("enter,space", "open_selected", "Play"),
        key("d", "daily", "Daily"),
        key("slash", "set_up", "Set-up"),
        key("question_mark", "app.help", "Help"),
        key("q", "app.quit", "Quit"),
        key("left,up,shift+tab", "move(-1)"),
        key("right,down,tab", "move(1)"),
        key("number_sign", "app.stats"),
        key(_TAKE_LANGUAGE_KEY, "answer_offer(True)"),
        key(_KEEP_ENGLISH_KEY, "answer_offer(False)"),
        *_shortcuts(),
    ]

    def __init__(self, game: Game) -> None:
        """Create the menu with this game's card selected."""
        super().__init__()
        self.game = game
        self._selected: Game | str = game
        """The selected game, or the key of the other entry that is selected."""
        self._cards = [GameCard(game, _card_key(game)) for game in _GAMES]
        self._today: Today | None = None
        """What is waiting. It is None for a newcomer, and until the history has been read."""
        self._awaits_today = True
        self._today_panel = Sketch(self._draw_today, id="today")
        self._extras = Sketch(self._draw_extras, id="extras")
        self._offered_language = language_to_offer(self.player, os.environ)
        self._offer = Sketch(self._draw_offer, id="offer")
        self._midnight_timer: Timer | None = None
        """The timer that updates the menu when the next daily comes out."""
        self._day_shown = self.player.today
        self._changes_shown = self.player.history.changes
        self._has_history = False
        self._choose_layout()

    def content(self) -> ComposeResult:
        """Yield the logo, the cards, today's panel, the other entries and any footnotes."""
        self._mark_selected_card()
        cards = Container(*self._cards, id="cards")
        below_cards = [self._today_panel, self._extras, self._offer, *self.footnotes()]
        yield Container(Logo(), cards, *below_cards, id="menu")

    def footnotes(self) -> ComposeResult:
        """Return any widgets that go under the menu. There are none, except in a server's menu."""
        return ()

    def on_mount(self) -> None:
        self.call_after_refresh(self._update)  # a long history must not slow the first frame
        self.set_interval(_SECONDS_BETWEEN_CHECKS, self._update_if_stale)

    def on_screen_resume(self) -> None:
        """Update the menu on returning from a page that may have changed a round or a setting."""
        has_been_shown = self._midnight_timer is not None  # the first update sets the timer
        if has_been_shown:
            self._update()

    # Keys

    def paste(self, text: str) -> None:
        """Open the prompt for a friend's code, or the form for a newspaper game's share text."""
        from app.importing.pasted_share import read_pasted_share  # not needed for the first frame

        pasted = None if mentions_code(text) else read_pasted_share(text, self.player.today)
        if pasted:
            self.app.call_later(self.navigator.action_newspaper, pasted)
        else:
            super().paste(text)

    def action_move(self, steps: int) -> None:
        """Select a later entry or an earlier one, wrapping around at the ends."""
        self._selected = cycled(self._entries, self._selected, steps)
        if isinstance(self._selected, Game):
            self.game = self._selected
        self._mark_selected_card()
        self._today_panel.redraw()
        self._extras.redraw()

    async def action_open_selected(self) -> None:
        if isinstance(self._selected, Game):
            await self.action_play(self._selected)
        else:
            await self.app.run_action(_ACTIONS[self._selected], self)

    async def action_play(self, game: str) -> None:
        await self.navigator.action_play(Game(game))

    async def action_daily(self) -> None:
        """Play the selected game's daily."""
        await self.navigator.action_daily(self.game)

    async def action_daily_on_boards(self, boards: int) -> None:
        """Play the default game's daily that has this many boards."""
        await self.navigator.action_daily(DEFAULT_GAME, boards)

    async def action_set_up(self) -> None:
        """Open the form for a new round of the selected game."""
        await self.navigator.set_up(self.player.settings.setup(self.game))

    async def action_train(self, kind: str) -> None:
        """Begin a kind of training, at the game that today's panel is about."""
        from app.session.coach.training import Trainer  # not needed for the first frame

        game = self._today.game if self._today else self.game
        await self.navigator.train(Trainer(self.player, game, kind))

    async def action_drill_openings(self) -> None:
        """Drill the opening book that today's panel is about, if there is one."""
        from app.session.coach.training import Trainer  # not needed for the first frame

        if self._today and self._today.book_setup:
            trainer = Trainer.for_opening_book(self.player, self._today.book_setup)
            await self.navigator.train(trainer)

    def action_answer_offer(self, is_taken: bool) -> None:
        """Choose the language that is on offer, or else English. Either ends the offer."""
        if self._offered_language:
            self.player.settings.language = self._offered_language.code if is_taken else ENGLISH
            self._update()

    # What is on the menu

    @property
    def _waiting(self) -> list[panel.Waiting]:
        return panel.waiting_entries(self._today) if self._today else []

    @property
    def _shown_extras(self) -> list[_Extra]:
        """The extras, without any that today's panel leads to already."""
        in_panel = {entry.letter for entry in self._waiting}
        if self._awaits_today and self._has_history:
            in_panel = {panel.HANDICAP_KEY}  # most histories have one, so the rows needn't shift
        return [extra for extra in _EXTRAS if extra.letter not in in_panel]

    @property
    def _entries(self) -> list[Game | str]:
        """The games and the other entries' keys, in the order of the arrow keys."""
        in_panel = [entry.letter for entry in self._waiting]
        in_rows = [extra.letter for extra in self._shown_extras]
        return [*_GAMES, *in_panel, *in_rows]

    def _mark_selected_card(self) -> None:
        for card in self._cards:
            card.set_class(card.game is self._selected, "-selected")

    # Keeping up to date

    def _choose_layout(self) -> None:
        """Make room for today's panel if there is a history, and for any offer of a language."""
        self._has_history = self.player.history.has_games
        self.set_class(self._has_history, "-with-history")
        for card in self._cards:
            card.shows_slogan = not self._has_history  # the panel needs the room
        self.set_class(self._offered_language is not None, "-with-offer")

    def _update(self) -> None:
        """Show how everything stands, and schedule another update for midnight."""
        self._day_shown = self.player.today
        self._changes_shown = self.player.history.changes
        self._offered_language = language_to_offer(self.player, os.environ)
        self._choose_layout()
        self._update_cards()
        if self._has_history:
            day = self._day_shown
            self._today_panel.border_title = f"{day:%A} {day.day} {day:%B}"
            reading = HistoryWork(self._read_today)
            self.start_work("today", reading, self._show_today, self._do_without_today)
        else:
            self._show_today(None)
        self.show_notice()

        if self._midnight_timer:
            self._midnight_timer.stop()
        seconds_until_after_midnight = self.player.time_to_next_daily().total_seconds() + 1
        self._midnight_timer = self.set_timer(seconds_until_after_midnight, self._update)

    def _update_if_stale(self) -> None:
        """Update the menu if the day has changed, or rounds have been reviewed in the background.

        A visitor's quota isn't spent on following a server's reviews.
        """
        has_changed = self.player.history.changes != self._changes_shown and not self.player.hosted
        if self.is_active and (has_changed or self.player.today != self._day_shown):
            self._update()

    def _update_cards(self) -> None:
        statuses = daily_statuses(self.player)
        for card in self._cards:
            of_game = [status for status in statuses if status.series.game is card.game]
            in_progress = self.dealer.in_progress(card.game)
            lines = status_lines(of_game, self.navigator.action_daily, in_progress=in_progress)
            card.show(lines)

    def _read_today(self, stop: Stop) -> Iterator["Today"]:
        from app.session.today import read_today  # its imports would slow the first frame

        return read_today(self.player, stop)

    def _do_without_today(self, refusal: GameError) -> None:
        """Hide the panel if a server has no time for it. Nobody asked, so nothing is said."""
        self._show_today(None)

    def _show_today(self, today: "Today | None") -> None:
        self._today = today
        self._awaits_today = False
        self._today_panel.visible = today is not None
        if self._selected not in self._entries:
            self._selected = self.game
            self._mark_selected_card()
        self._today_panel.redraw()
        self._extras.redraw()

    # Drawing

    def _draw_today(self, width: int, height: int) -> list[Line]:
        return panel.draw_waiting(self._waiting, self._selected, width)

    def _draw_extras(self, width: int, height: int) -> list[Line]:
        """Draw the extras in two columns if the height allows, or else in two rows."""
        entries = [
            panel.keyed_label(letter, label, is_selected=letter == self._selected)
            for letter, label in self._shown_extras
        ]
        half = ceil(len(entries) / 2)
        first_half = entries[:half]
        second_half = entries[half:]
        if height >= half:
            rows = beside([first_half, second_half], _GAP_BETWEEN_TALL_COLUMNS)
        else:
            # Each column has an entry of the first half above one of the second.
            no_entry: Line = []
            columns = list(zip_longest(first_half, second_half, fillvalue=no_entry))
            rows = beside(columns, _GAP_BETWEEN_SHORT_COLUMNS)
        return [centred(row, width) for row in rows]

    def _draw_offer(self, width: int, height: int) -> list[Line]:
        """Draw the offer of the system's language, by its own name."""
        if self._offered_language is None:
            return []
        take = panel.keyed_label(_TAKE_LANGUAGE_KEY, self._offered_language.own_name)
        keep = panel.keyed_label(_KEEP_ENGLISH_KEY, "Keep English")
        answers = [*take, gap(1), *keep]
        question = Span("Which language for the words? ", "muted")
        return [centred(first_to_fit(width, [question, *answers], answers), width)]
