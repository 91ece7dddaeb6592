"""The menu: a card for each game, and two short rows of everything else."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.timer import Timer

from app.text.rounds import traits
from app.tui.screens.page import Navigator, Page, key
from app.tui.styles import stylesheet
from app.tui.widgets.board.games import LOOKS
from app.tui.widgets.canvas.drawing import Sketch
from app.tui.widgets.canvas.lines import Line, Span, beside, centred, joined
from app.tui.widgets.cards import GameCard, Logo
from core import Game, Record, Series, daily_number, daily_streak
from core.games.catalog import DEFAULT_GAME
from core.history.daily import daily_boards
from core.phrases import counted

_Dailies = Mapping[Series, Mapping[int, Record]]
"""The player's rounds of each series, by the number of their daily."""


class _Extra(NamedTuple):
    """A menu entry that isn't a game: its key, its label, and a function that opens it."""

    letter: str
    label: str
    open: Callable[[Navigator], Awaitable[None]]


# The spaces between columns of extras, when they are drawn in two columns and in two rows.
_GAP_BETWEEN_TALL_COLUMNS = 2
_GAP_BETWEEN_SHORT_COLUMNS = 3

_GAMES = list(Game)
_EXTRAS = (
    _Extra("r", "Review a game", lambda app: app.action_review()),
    _Extra("t", "Train", lambda app: app.action_train()),
    _Extra("i", "Insights", lambda app: app.action_insights()),
    _Extra("a", "Assistant", lambda app: app.action_coach()),
    _Extra("c", "Calendar", lambda app: app.action_calendar()),
    _Extra("x", "Challenge", lambda app: app.action_challenge()),
    _Extra("s", "Statistics", lambda app: app.action_stats()),
    _Extra("o", "Settings", lambda app: app.action_settings()),
)
_ENTRIES: list[Game | _Extra] = [*_GAMES, *_EXTRAS]
"""All that can be selected, in the order of the arrow keys."""
_MORE_BOARDS = [boards for boards in daily_boards(DEFAULT_GAME) if boards > 1]
"""The board counts of the default game's multi-board dailies. Each is also its shortcut key."""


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
    for index, entry in enumerate(_ENTRIES):
        if isinstance(entry, Game):
            keys = {_card_key(entry), LOOKS[entry].letter}
        else:
            keys = {entry.letter}
        key_list = ",".join(sorted(keys))
        shortcuts.append(key(key_list, f"open_entry({index})"))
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
        *_shortcuts(),
    ]

    def __init__(self, game: Game) -> None:
        """Create the menu with this game's card selected."""
        super().__init__()
        self.game = game
        self._selected = _ENTRIES.index(game)
        """The index of the selected entry, which is a game or another page."""
        self._cards = [GameCard(game, _card_key(game)) for game in _GAMES]
        self._extras = Sketch(self._draw_extras, id="extras")
        """The widget that lists the entries that aren't games."""
        self._midnight_timer: Timer | None = None
        """The timer that updates the cards when the next daily comes out."""

    def content(self) -> ComposeResult:
        """Yield the menu: the logo, a card for each game, the other entries and any footnotes."""
        self._cards[self._selected].add_class("-selected")
        cards = Container(*self._cards, id="cards")
        yield Container(Logo(), cards, self._extras, *self.footnotes(), id="menu")

    def footnotes(self) -> ComposeResult:
        """Return any widgets that go under the menu. There are none, except in a server's menu."""
        return ()

    def on_mount(self) -> None:
        self.call_after_refresh(self._update_cards)  # a long history must not slow the first frame

    def on_screen_resume(self) -> None:
        """Update the cards on returning from a page that may have changed a round or a setting."""
        has_been_shown = self._midnight_timer is not None  # the first update sets the timer
        if has_been_shown:
            self._update_cards()

    # Keys

    def action_move(self, steps: int) -> None:
        """Select a later entry or an earlier one, wrapping around at the ends."""
        self._selected = (self._selected + steps) % len(_ENTRIES)
        entry = _ENTRIES[self._selected]
        if isinstance(entry, Game):
            self.game = entry
        for card in self._cards:
            card.set_class(card.game is entry, "-selected")
        self._extras.redraw()

    async def action_open_selected(self) -> None:
        await self.action_open_entry(self._selected)

    async def action_open_entry(self, index: int) -> None:
        """Open the menu entry with this index, which is a game to play or another page."""
        entry = _ENTRIES[index]
        if isinstance(entry, Game):
            await self.navigator.action_play(entry)
        else:
            await entry.open(self.navigator)

    async def action_daily(self) -> None:
        """Play the selected game's daily."""
        await self.navigator.action_daily(self.game)

    async def action_daily_on_boards(self, boards: int) -> None:
        """Play the default game's daily that has this many boards."""
        await self.navigator.action_daily(DEFAULT_GAME, boards)

    async def action_set_up(self) -> None:
        """Open the form for a new round of the selected game."""
        await self.navigator.set_up(self.player.settings.setup(self.game))

    # The cards

    def _update_cards(self) -> None:
        """Show each game's status on its card, and schedule another update for midnight."""
        dailies = self.player.dailies()
        for card in self._cards:
            card.show(self._card_lines(card.game, dailies))
        self.show_notice()

        if self._midnight_timer:
            self._midnight_timer.stop()
        seconds_until_after_midnight = self.player.time_to_next_daily().total_seconds() + 1
        self._midnight_timer = self.set_timer(seconds_until_after_midnight, self._update_cards)

    def _card_lines(self, game: Game, dailies: _Dailies) -> list[Line]:
        """Return a game card's lines: its daily, a status, and any multi-board dailies."""
        all_series = [series for series in self.dealer.every_series() if series.game is game]
        one_board, *more_boards = all_series
        lines = [[self._daily_link(one_board, dailies)]]
        status = self._status_text(one_board, dailies)
        if status:
            lines.append([Span(status, "muted")])
        if more_boards:
            links = [[self._daily_link(series, dailies)] for series in more_boards]
            alternatives = joined(links, Span(" or ", "muted"))
            lines.append([*alternatives, Span(": more boards", "muted")])
        return lines

    def _status_text(self, series: Series, dailies: _Dailies) -> str:
        """Return a short status for a game's card, or "" if there is nothing to say.

        It mentions an unfinished round, or else the daily streak, or else the language.
        """
        if self.dealer.in_progress(series.game):
            return "round in progress"
        streak = daily_streak(dailies[series].values(), self.player.today).current
        if streak:
            return f"streak {counted(streak, 'day')}"
        # A series on one board can differ from the standard game only in its language.
        differences = traits(series.setup)
        if differences:
            language_name = differences[0]
            return f"in {language_name}"
        return ""

    def _daily_link(self, series: Series, dailies: _Dailies) -> Span:
        """Return a clickable span that plays today's daily of a series.

        It reads "daily ready", "daily started" or "daily" and the score. For several boards it is
        just their number, and only its colour shows the state.
        """
        record = dailies[series].get(daily_number(self.player.today))
        if record is None:
            state = "ready"
            ink = "accent"
        elif not record.over:
            state = "started"
            ink = "accent"
        else:
            state = record.score
            ink = "good" if record.won else "alert"
        text = f"daily {state}" if series.boards == 1 else str(series.boards)
        play = partial(self.navigator.action_daily, series.game, series.boards)
        return Span(text, ink, play)

    # The extras

    def _draw_extras(self, width: int, height: int) -> list[Line]:
        """Draw the non-game entries in two columns if the height allows, or else in two rows."""
        entries = [self._extra_line(extra) for extra in _EXTRAS]
        half = len(entries) // 2
        first_half = entries[:half]
        second_half = entries[half:]
        if height >= half:
            rows = beside([first_half, second_half], _GAP_BETWEEN_TALL_COLUMNS)
        else:
            # Each column has an entry of the first half above one of the second.
            columns = [list(pair) for pair in zip(first_half, second_half, strict=True)]
            rows = beside(columns, _GAP_BETWEEN_SHORT_COLUMNS)
        return [centred(row, width) for row in rows]

    def _extra_line(self, extra: _Extra) -> Line:
        """Draw a non-game entry's key and label. Clicking either acts as pressing that key."""
        is_selected = extra is _ENTRIES[self._selected]
        letter_ink = "selected" if is_selected else "accent"
        label_ink = "selected" if is_selected else ""
        return [
            Span(f" {extra.letter} ", letter_ink, target=extra.letter),
            Span(f"{extra.label} ", label_ink, target=extra.letter),
        ]
