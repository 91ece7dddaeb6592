"""Finished rounds, newest first, with a cursor."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from app.tui.widgets.board.games import Look
from app.tui.widgets.canvas.lines import Line, Span, apart, centred, gap
from app.tui.widgets.canvas.long_list import LongList
from core import Record, daily_date
from core.history.stats import Played

_RATED = 26  # columns, from which there is room for each round's skill


class PastRounds(LongList):
    BORDER_TITLE = "Past rounds"
    _records: Sequence[Played] = ()
    _cursor = 0

    @property
    def selected(self) -> Played | None:
        return self._records[-1 - self._cursor] if self._records else None

    def show(self, records: Sequence[Played], look: Look) -> None:
        """The cursor stays on its round, if that is still there."""
        self._look = look
        kept = self.selected and self.selected.id
        rows = (row for row, record in enumerate(reversed(records)) if record.id == kept)
        self._records, self._cursor = records, next(rows, 0)
        self._show_legend()
        self.reload()
        self.move(0)

    def on_resize(self) -> None:
        self._show_legend()

    def _show_legend(self) -> None:
        rated = self.row_width >= _RATED and any(map(_skill, self._records))
        legend = {"skill, score": rated, "* assisted": any(r.help for r in self._records)}
        self.border_subtitle = " ".join(label for label in legend if legend[label])

    def move(self, rows: int) -> None:
        self._cursor = max(0, min(self._cursor + rows, len(self._records) - 1))
        self.scroll_to_region(Region(0, self._cursor, 1, 1), animate=False, immediate=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := self.scroll_offset.y + offset.y) < len(self._records):
            self.move(index - self._cursor)
            self.app.simulate_key("enter")

    def row_count(self) -> int:
        return len(self._records) or 1

    def row(self, index: int) -> Line:
        if not self._records:
            return centred([Span("None yet", "faint")], self.row_width)
        record = self._records[-1 - index]
        day, clock, secret = record.day, "", [Span("·" * record.setup.length, "faint")]
        if isinstance(record, Record):
            day = day if record.daily is None else daily_date(record.daily)
            clock = f" {record.ended:%H:%M}" if record.puzzle is None else ""
            secret = self._look.spelled(record.secrets[0])
            secret.append(Span("…" if len(record.secrets) > 1 else "", "muted"))
        spare = self.row_width - sum(len(s.text) for s in secret) - 11 - max(len(record.result), 4)
        when = f"{day.day:>2} {day:%b}" if spare >= -1 else ""
        when += f" {day:%Y}{clock}" if spare >= 17 else ""
        skill = "" if spare < 3 or self.row_width < _RATED else _skill(record)
        score = [
            Span(skill, "muted"),
            Span(record.result, "" if record.won else "alert"),
            Span("*" if record.help else " "),
        ]
        line = apart([Span(when, "muted"), gap(2), *secret], score, self.row_width)
        return [Span(span.text, "selected") for span in line] if index == self._cursor else line


def _skill(played: Played) -> str:
    return f"{played.skill}  " if isinstance(played, Record) and played.skill is not None else ""
