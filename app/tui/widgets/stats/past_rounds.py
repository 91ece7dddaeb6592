"""The scrolling list of finished rounds, which can be searched and sorted."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from app.text.rounds import order_figure
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.lines import Line, Span, apart, centred, first_to_fit, gap, width_of
from app.tui.widgets.canvas.long_list import LongList
from core import Record, daily_date
from core.history.rankings import Order, containing, ranked
from core.history.stats import Played
from core.words.letters import fold, unaccented

_WIDTH_FOR_WHOLE_YEAR = 28  # in a narrower row, two digits leave room for the cost
_LONGEST_SEARCH = 20  # letters, which is more than any secret has
_LONGEST_PASTE = 100  # characters; the rest of a paste is ignored


class PastRounds(LongList):
    """A list with a row for each finished round: its day, its secret, a metric and its score.

    The metric is the round's cost or, if the list is sorted by luck, its luck.
    """

    order = Order.LATEST
    search: str | None = None
    """The text that a round's secret or a guess must contain, or None if no search is open."""
    _played: Sequence[Played] = ()
    _listed: Sequence[Played] = ()
    """The rounds that match the search, in the chosen order."""
    _cursor = 0

    def __init__(self, look: GameLook) -> None:
        """Start with no rounds. `look` spells a search that is typed before `show` is called."""
        super().__init__(classes="panel")
        self._look = look

    @property
    def selected(self) -> Played | None:
        return self._listed[self._cursor] if self._listed else None

    def show(self, played: Sequence[Played], look: GameLook) -> None:
        """List these rounds. The cursor stays on its round, if that is among them."""
        self._played = played
        self._look = look
        self._rebuild(cursor_on=self.selected)

    def find(self, search: str | None) -> None:
        """List only the rounds whose secret or guesses contain this text. None ends the search."""
        self.search = search
        self._rebuild(cursor_on=self.selected)

    def sort_by(self, order: Order) -> None:
        self.order = order
        self._rebuild(cursor_on=None)

    def _rebuild(self, cursor_on: Played | None) -> None:
        """Filter and sort the rounds again, and select the round `cursor_on` or else the first."""
        self._listed = ranked(self._matching_rounds(), self.order)
        self._cursor = self._row_of(cursor_on) if cursor_on else 0
        self.border_title = self._title()
        self._update_legend()
        self.reload()
        self._scroll_to_cursor()

    def _matching_rounds(self) -> Sequence[Played]:
        """Return the rounds whose secret or guesses contain the search text, or all if it is empty.

        Codes are stored in upper case and words in lower case, so both forms of the text are tried,
        and also the text without its accents.
        """
        if not self.search:
            return self._played
        as_pegs = self.search.upper()
        as_letters = fold(self.search)
        return containing(self._played, as_pegs, as_letters, unaccented(as_letters))

    def _row_of(self, wanted: Played) -> int:
        """Return a round's row, or the first row if it isn't listed."""
        for row, played in enumerate(self._listed):
            if played.id == wanted.id:
                return row
        return 0

    def _title(self) -> str:
        """Return the border's title: the open search, or else the order of the list."""
        if self.search is not None:
            return f"Find: {self._look.capital(self.search)}_"
        if self.order is Order.LATEST:
            return "Past rounds"
        return f"{self.order.title()} first"

    def on_resize(self) -> None:
        self._update_legend()

    def _update_legend(self) -> None:
        """Set the border's subtitle to a legend, such as "cost, score * assisted".

        "cost, score" names the two figures at the end of a row, if the first is shown.
        "* assisted" explains the star beside a round that was played with help.
        """
        parts = []
        if self._shows_metric():
            parts.append(f"{self._metric_name()}, score")
        if any(played.help for played in self._listed):
            parts.append("* assisted")
        self.border_subtitle = " ".join(parts)

    def _shows_metric(self) -> bool:
        """Whether rows have their metric. A list that is sorted by day drops it if it is narrow."""
        example = next(filter(self._metric_text, self._listed), None)
        if example is None:
            return False
        return self.order is not Order.LATEST or width_of(self._draw_all(example)) <= self.row_width

    # Keys and clicks

    def take(self, character: str) -> bool:
        """Add a typed letter or digit to an open search, and return whether it was accepted."""
        if self.search is None or not character.isalnum():
            return False
        self.paste(character)  # typing a character is the same as pasting it
        return True

    def paste(self, text: str) -> None:
        """Add a text's letters and digits to the search."""
        added = "".join(filter(str.isalnum, text[:_LONGEST_PASTE]))
        search = (self.search or "") + added
        self.find(search[:_LONGEST_SEARCH])

    def move(self, rows: int) -> None:
        """Move the cursor down by this many rows, or up if negative, and scroll it into view."""
        last = len(self._listed) - 1
        self._cursor = max(0, min(self._cursor + rows, last))
        self._scroll_to_cursor()

    def _scroll_to_cursor(self) -> None:
        """Scroll the selected row into view, and redraw the list."""
        cursor_cell = Region(x=0, y=self._cursor, width=1, height=1)
        self.scroll_to_region(cursor_cell, animate=False, immediate=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        """Select the round that was clicked, and open it as Enter would."""
        offset = event.get_content_offset(self)
        if offset is None:  # the click was on the border
            return
        row = self.scroll_offset.y + offset.y
        if row < len(self._listed):
            self.move(row - self._cursor)
            self.app.simulate_key("enter")

    # Rows

    def row_count(self) -> int:
        """Return the number of rows. An empty list has one, for a message such as "None yet"."""
        return max(len(self._listed), 1)

    def row(self, index: int) -> Line:
        """Draw the row at this index, highlighted if it is selected. An empty list has a note."""
        if not self._listed:
            note = "None found" if self._played else "None yet"
            return centred([Span(note, "faint")], self.row_width)
        line = self._draw_round(self._listed[index])
        if index == self._cursor:
            return [Span(span.text, "selected") for span in line]
        return line

    def _draw_round(self, played: Played) -> Line:
        """Draw a round's row: its day, secret, metric and score.

        If that is too wide, either the day or the metric is dropped, keeping the one that the list
        is sorted by. If it is still too wide, both are.
        """
        width = self.row_width
        secret = [*self._draw_secret(played), gap(1)]
        score = _draw_score(played)
        if self.order is Order.LATEST:
            shorter = apart([_draw_day(played, width), *secret], score, width)
        else:
            shorter = apart(secret, self._draw_figures(played), width)
        return first_to_fit(width, self._draw_all(played), shorter, apart(secret, score, width))

    def _draw_all(self, played: Played) -> Line:
        """Draw a round's row with nothing dropped, which may be wider than the list."""
        day_and_secret = [_draw_day(played, self.row_width), *self._draw_secret(played), gap(1)]
        return apart(day_and_secret, self._draw_figures(played), self.row_width)

    def _draw_figures(self, played: Played) -> Line:
        return [Span(self._metric_text(played), "muted"), gap(1), *_draw_score(played)]

    def _draw_secret(self, played: Played) -> Line:
        """Draw a round's secret, or dots if it is unknown. Of several, the first and "…" appear."""
        if not isinstance(played, Record):  # an imported result, which has no words
            return [Span("·" * played.setup.length, "faint")]
        spelled = self._look.draw_word(played.secrets[0])
        if len(played.secrets) > 1:
            return [*spelled, Span("…", "muted")]
        return spelled

    def _metric_text(self, played: Played) -> str:
        """Format the value that a round is sorted by, or its cost if the list is sorted by day.

        Return "" if the round has no such value.
        """
        if not isinstance(played, Record):  # an imported score, which has no guesses to analyse
            return ""
        if not played.verdicts:  # it hasn't been reviewed yet
            return ""
        return order_figure(played, self.order).value

    def _metric_name(self) -> str:
        """Return the name of the figure that is shown beside each round, in the current order."""
        if self.order in (Order.LATEST, Order.BEST, Order.COSTLIEST):
            return "cost"
        return "luck"  # every other order sorts by some kind of luck


def _draw_day(played: Played, row_width: int) -> Span:
    """Draw the date of a round. A daily shows its puzzle's date, even if it was played later."""
    shown_date = played.day
    # Only a `Record` can be a daily. The other kind of game is an imported score.
    if isinstance(played, Record) and played.daily is not None:
        shown_date = daily_date(played.daily)
    year = f"{shown_date:%Y}" if row_width >= _WIDTH_FOR_WHOLE_YEAR else f"{shown_date:%y}"
    return Span(f"{shown_date.day:>2} {shown_date:%b} {year} ", "muted")


def _draw_score(played: Played) -> Line:
    """Return a round's result, with a star if the player had help."""
    ink = "" if played.won else "alert"
    star = "*" if played.help else " "
    return [Span(played.result, ink), Span(star)]
