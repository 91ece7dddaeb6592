"""Finished rounds, with a cursor. They can be searched, and put in several orders."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from app.text.rounds import order_figure
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.lines import Line, Span, apart, centred, first_to_fit, gap
from app.tui.widgets.canvas.long_list import LongList
from core import Record, daily_date
from core.history.rankings import Order, containing, ranked
from core.history.stats import Played
from core.words.letters import fold, unaccented

_WIDTH_FOR_SKILL = 28
_LONGEST_SEARCH = 20  # letters, which is more than any secret has
_LONGEST_PASTE = 100  # characters; the rest of a paste is ignored


class PastRounds(LongList):
    """A list with a row for each round: its day, its secret, a figure and its score."""

    order = Order.LATEST
    search: str | None = None
    """What a secret or a guess must have in it, while the player is searching."""
    _played: Sequence[Played] = ()
    _listed: Sequence[Played] = ()
    """The rounds that match the search, in the chosen order."""
    _cursor = 0

    @property
    def selected(self) -> Played | None:
        return self._listed[self._cursor] if self._listed else None

    def show(self, played: Sequence[Played], look: GameLook) -> None:
        """List these rounds. The cursor stays on its round, if that is among them."""
        self._played = played
        self._look = look
        self._list_again(cursor_on=self.selected)

    def find(self, search: str | None) -> None:
        """List only the rounds that have this text or, given None, end the search."""
        self.search = search
        self._list_again(cursor_on=self.selected)

    def sort_by(self, order: Order) -> None:
        self.order = order
        self._list_again(cursor_on=None)

    def _list_again(self, cursor_on: Played | None) -> None:
        self._listed = ranked(self._matching(), self.order)
        self._cursor = self._row_of(cursor_on) if cursor_on else 0
        self.border_title = self._title()
        self._show_legend()
        self.reload()
        self.move(0)

    def _matching(self) -> Sequence[Played]:
        """Return the rounds that have the search's text, as pegs or as letters."""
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
        if self.search is not None:
            return f"Find: {self._look.capital(self.search)}_"
        if self.order is Order.LATEST:
            return "Past rounds"
        return f"{self.order.title()} first"

    def on_resize(self) -> None:
        self._show_legend()

    def _show_legend(self) -> None:
        """Say under the list what its figures and its stars are, if it has any."""
        notes = []
        shows_figures = self.order is not Order.LATEST or self.row_width >= _WIDTH_FOR_SKILL
        if shows_figures and any(map(self._figure, self._listed)):
            notes.append(f"{self._figure_name()}, score")
        if any(played.help for played in self._listed):
            notes.append("* assisted")
        self.border_subtitle = " ".join(notes)

    # Keys and clicks

    def take(self, character: str) -> bool:
        """Add a typed letter or digit to the search, and return whether it was taken."""
        if self.search is None or not character.isalnum():
            return False
        self.paste(character)
        return True

    def paste(self, text: str) -> None:
        """Add a text's letters and digits to the search."""
        added = "".join(filter(str.isalnum, text[:_LONGEST_PASTE]))
        search = (self.search or "") + added
        self.find(search[:_LONGEST_SEARCH])

    def move(self, rows: int) -> None:
        """Move the cursor down by so many rows, and scroll it into view."""
        last = len(self._listed) - 1
        self._cursor = max(0, min(self._cursor + rows, last))
        cursor_cell = Region(x=0, y=self._cursor, width=1, height=1)
        self.scroll_to_region(cursor_cell, animate=False, immediate=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        """Select the round that was clicked, and open it as Enter would."""
        offset = event.get_content_offset(self)
        if not offset:
            return
        row = self.scroll_offset.y + offset.y
        if row < len(self._listed):
            self.move(row - self._cursor)
            self.app.simulate_key("enter")

    # Rows

    def row_count(self) -> int:
        """Return the number of rows. An empty list has one, which says so."""
        return max(len(self._listed), 1)

    def row(self, index: int) -> Line:
        if not self._listed:
            note = "None found" if self._played else "None yet"
            return centred([Span(note, "faint")], self.row_width)
        line = self._describe(self._listed[index])
        if index == self._cursor:
            return [Span(span.text, "selected") for span in line]
        return line

    def _describe(self, played: Played) -> Line:
        """Return a round's row. A narrow one keeps whatever the list is ordered by."""
        width = self.row_width
        secret = [*self._secret(played), gap(1)]
        day_and_secret = [_day(played), *secret]
        score = _score(played)
        figure_and_score = [Span(self._figure(played), "muted"), gap(1), *score]

        everything = apart(day_and_secret, figure_and_score, width)
        if self.order is Order.LATEST:
            shorter = apart(day_and_secret, score, width)
        else:
            shorter = apart(secret, figure_and_score, width)
        return first_to_fit(width, everything, shorter, apart(secret, score, width))

    def _secret(self, played: Played) -> Line:
        """Return a round's first secret, or dots for a result whose words aren't known."""
        if not isinstance(played, Record):
            return [Span("·" * played.setup.length, "faint")]
        spelled = self._look.spelled(played.secrets[0])
        if len(played.secrets) > 1:
            return [*spelled, Span("…", "muted")]
        return spelled

    def _figure(self, played: Played) -> str:
        """Return the figure that the list is ordered by or, if that is the day, the skill."""
        if not isinstance(played, Record):
            return ""
        if self.order is Order.LATEST:
            return "" if played.skill is None else str(played.skill)
        return order_figure(played, self.order).value

    def _figure_name(self) -> str:
        if self.order is Order.LATEST:
            return "skill"
        if self.order in (Order.BEST, Order.COSTLIEST):
            return "cost"
        return "luck"


def _day(played: Played) -> Span:
    """Return the day of a round. A daily has its puzzle's day, whenever it was played."""
    day = played.day
    if isinstance(played, Record) and played.daily is not None:
        day = daily_date(played.daily)
    return Span(f"{day.day:>2} {day:%b %Y} ", "muted")


def _score(played: Played) -> Line:
    """Return a round's result, with a star if the player had help."""
    ink = "" if played.won else "alert"
    star = "*" if played.help else " "
    return [Span(played.result, ink), Span(star)]
