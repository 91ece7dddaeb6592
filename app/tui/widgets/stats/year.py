"""A year of days, each coloured by its result."""

from collections.abc import Sequence
from datetime import date, timedelta

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, beside, centred, gap, joined
from core.history.stats import Played

_WEEKS = 53
_WEEKDAYS = "Mon", "", "Wed", "", "Fri", "", "Sun"
_INKS = "latest", "accent", "near"  # the best third of the tries, and so on
_LEGEND = 14  # columns


def year_grid(played: Sequence[Played], last: date, inks: Inks, width: int) -> list[Line]:
    """The weeks up to `last`, as many as fit. Of several rounds on one day, the first shows."""
    days = {each.day: each for each in reversed(played)}
    cell = 2 if width >= 2 * _WEEKS + 4 else 1
    weeks = min((width - 4) // cell, _WEEKS)
    mondays = [last - timedelta(last.weekday(), weeks=back) for back in reversed(range(weeks))]
    tries = played[-1].setup.tries or max(each.turns for each in played)

    def square(day: date) -> Span:
        if day > last or not (result := days.get(day)):
            return Span(("·" if day <= last else " ").ljust(cell), "faint")
        sign = "×" if not result.won else str(result.turns)[-1] if inks.marks else "■"
        return Span(sign.ljust(cell), _ink(result.turns, tries) if result.won else "alert")

    lines = [[gap(4), Span(_months(mondays, cell), "muted")]]
    for weekday, name in enumerate(_WEEKDAYS):
        squares = (square(monday + timedelta(weekday)) for monday in mondays)
        lines.append([Span(name.ljust(4), "faint"), *squares])
    since = (mondays[0] + timedelta(6)).year
    span = f"{since}–{last:%y}" if since != last.year else str(last.year)
    legend = [[Span(span, "strong")], *_legend(tries)]
    if width >= cell * weeks + 4 + _LEGEND:
        lines = beside([lines, [[], *legend]], 3)
    else:
        lines.append(joined(legend, gap(3)))
    return [centred(line, width) for line in lines]


def _ink(turns: int, tries: int) -> str:
    """In Wordle: three or fewer, four, and five or six."""
    return _INKS[(2 * turns > tries) + (3 * turns > 2 * tries)]


def _legend(tries: int) -> list[Line]:
    lines = []
    for ink in _INKS:
        if turns := [n for n in range(1, tries + 1) if _ink(n, tries) == ink]:
            label = f"{turns[0]} to {turns[-1]}" if turns[1:] else str(turns[0])
            lines.append([Span("■ ", ink), Span(label, "muted")])
    return [*lines, [Span("× ", "alert"), Span("lost", "muted")]]


def _months(mondays: Sequence[date], cell: int) -> str:
    text = ""
    for week, monday in enumerate(mondays):
        if monday.day <= 7 and (len(mondays) - week) * cell >= 3:
            text = text.ljust(week * cell) + f"{monday:%b}"
    return text.ljust(len(mondays) * cell)
