"""Finished rounds, with a cursor. They can be searched, and put in several orders."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from app.text.rounds import order_figure
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.lines import Line, Span, apart, centred, first_to_fit, gap
from app.tui.widgets.canvas.long_list import LongList
from core import Record, daily_date
from core.history.rankings import Order, having, ranked
from core.history.stats import Played
from core.words.letters import fold, unaccented

_RATED = 28  # columns, from which there is room for each round's skill


class PastRounds(LongList):
    order = Order.LATEST
    search: str | None = None
    """What a secret or a guess must have in it, while the player is searching."""
    _played: Sequence[Played] = ()
    _rows: Sequence[Played] = ()
    _cursor = 0

    @property
    def selected(self) -> Played | None:
        return self._rows[self._cursor] if self._rows else None

    def show(self, played: Sequence[Played], look: GameLook) -> None:
        """The cursor stays on its round, if that is still there."""
        self._look, self._played = look, played
        self._list(self.selected)

    def find(self, search: str | None) -> None:
        self.search = search
        self._list(self.selected)

    def sort_by(self, order: Order) -> None:
        self.order = order
        self._list(None)

    def _list(self, kept: Played | None) -> None:
        found = self._played
        if self.search:
            spellings = self.search.upper(), fold(self.search), unaccented(fold(self.search))
            found = having(found, *spellings)
        self._rows = ranked(found, self.order)
        rows = (row for row, each in enumerate(self._rows) if kept and each.id == kept.id)
        self._cursor = next(rows, 0)
        title = "Past rounds" if self.order is Order.LATEST else f"{self.order.title()} first"
        self.border_title = (
            title if self.search is None else f"Find: {self._look.capital(self.search)}_"
        )
        self._show_legend()
        self.reload()
        self.move(0)

    def take(self, character: str) -> bool:
        if typed := self.search is not None and character.isalnum():
            self.paste(character)
        return typed

    def paste(self, text: str) -> None:
        self.find(((self.search or "") + "".join(filter(str.isalnum, text[:100])))[:20])

    def on_resize(self) -> None:
        self._show_legend()

    def _show_legend(self) -> None:
        shown = self.row_width >= _RATED or self.order is not Order.LATEST
        rated = shown and any(map(self._figure, self._rows))
        first = "skill" if self.order is Order.LATEST else "luck" if self._by_luck else "cost"
        legend = {f"{first}, score": rated, "* assisted": any(r.help for r in self._rows)}
        self.border_subtitle = " ".join(label for label in legend if legend[label])

    @property
    def _by_luck(self) -> bool:
        return self.order not in (Order.BEST, Order.COSTLIEST)

    def move(self, rows: int) -> None:
        self._cursor = max(0, min(self._cursor + rows, len(self._rows) - 1))
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, immediate=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := self.scroll_offset.y + offset.y) < len(self._rows):
            self.move(index - self._cursor)
            self.app.simulate_key("enter")

    def row_count(self) -> int:
        return len(self._rows) or 1

    def row(self, index: int) -> Line:
        width = self.row_width
        if not self._rows:
            return centred([Span("None found" if self._played else "None yet", "faint")], width)
        played = self._rows[index]
        day, secret = played.day, [Span("·" * played.setup.length, "faint")]
        if isinstance(played, Record):
            day = day if played.daily is None else daily_date(played.daily)
            secret = self._look.spelled(played.secrets[0])
            secret.append(Span("…" if len(played.secrets) > 1 else "", "muted"))
        score = [
            Span(played.result, "" if played.won else "alert"),
            Span("*" if played.help else " "),
        ]
        dated = [Span(f"{day.day:>2} {day:%b %Y} ", "muted"), *secret, gap(1)]
        figure = [Span(self._figure(played), "muted"), gap(1), *score]
        choices = (dated, figure), (dated, score), ([*secret, gap(1)], score)
        if self.order is not Order.LATEST:
            choices = (dated, figure), ([*secret, gap(1)], figure), ([*secret, gap(1)], score)
        line = first_to_fit(width, *(apart(*choice, width) for choice in choices))
        return [Span(span.text, "selected") for span in line] if index == self._cursor else line

    def _figure(self, played: Played) -> str:
        if not isinstance(played, Record) or (played.skill is None and self.order is Order.LATEST):
            return ""
        return (
            str(played.skill) if self.order is Order.LATEST else order_figure(played, self.order)[1]
        )
