"""A year of days, each coloured by its result. A column is a week, and a row is a weekday."""

from collections.abc import Sequence
from datetime import date, timedelta

from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, beside, centred, gap, joined
from core.history.stats import Played

_MOST_WEEKS = 53
_WEEKDAYS = "Mon", "", "Wed", "", "Fri", "", "Sun"
_WEEKDAY_WIDTH = 4
_MONTH_NAME_WIDTH = 3
_LEGEND_WIDTH = 14


def year_grid(played: Sequence[Played], last_day: date, inks: Inks, width: int) -> list[Line]:
    """Draw as many weeks as fit, up to `last_day`. Of one day's rounds, the first is shown."""
    room = width - _WEEKDAY_WIDTH
    square_width = 2 if room >= 2 * _MOST_WEEKS else 1
    mondays = _mondays_until(last_day, weeks=min(room // square_width, _MOST_WEEKS))
    tries = played[-1].setup.tries or max(round.turns for round in played)
    first_rounds = {round.day: round for round in reversed(played)}

    def square(day: date) -> Span:
        if day > last_day:
            sign, ink = " ", "faint"
        else:
            sign, ink = _sign_and_ink(first_rounds.get(day), tries, with_digit=inks.marks)
        return Span(sign.ljust(square_width), ink)

    lines = [[gap(_WEEKDAY_WIDTH), Span(_month_names(mondays, square_width), "muted")]]
    for weekday, name in enumerate(_WEEKDAYS):
        squares = [square(monday + timedelta(days=weekday)) for monday in mondays]
        lines.append([Span(name.ljust(_WEEKDAY_WIDTH), "faint"), *squares])

    legend = [[Span(_years_covered(mondays[0], last_day), "strong")], *_legend(tries)]
    if room >= square_width * len(mondays) + _LEGEND_WIDTH:
        lines = beside([lines, [[], *legend]], 3)
    else:
        lines.append(joined(legend, gap(3)))
    return [centred(line, width) for line in lines]


def _mondays_until(last_day: date, weeks: int) -> list[date]:
    """Return the Mondays of so many weeks, the earliest first, ending with `last_day`'s."""
    last_monday = last_day - timedelta(days=last_day.weekday())
    return [last_monday - timedelta(weeks=back) for back in reversed(range(weeks))]


def _sign_and_ink(played: Played | None, tries: int, *, with_digit: bool) -> tuple[str, str]:
    """Return how to draw a day. `with_digit` shows a win's guesses without relying on colour."""
    if played is None:
        return "·", "faint"
    if not played.won:
        return "×", "alert"
    sign = str(played.turns % 10) if with_digit else "■"
    return sign, _ink_of_win(played.turns, tries)


def _ink_of_win(turns: int, tries: int) -> str:
    """Return one of three inks. In Wordle they are for up to three, four, and five or six."""
    if turns <= tries / 2:
        return "latest"
    if turns <= 2 * tries / 3:
        return "accent"
    return "near"


def _legend(tries: int) -> list[Line]:
    """Return a line for each ink, with the numbers of guesses that it stands for."""
    turns_by_ink: dict[str, list[int]] = {}
    for turns in range(1, tries + 1):
        turns_by_ink.setdefault(_ink_of_win(turns, tries), []).append(turns)
    lines = []
    for ink, all_turns in turns_by_ink.items():
        fewest, most = all_turns[0], all_turns[-1]
        label = str(fewest) if fewest == most else f"{fewest} to {most}"
        lines.append([Span("■ ", ink), Span(label, "muted")])
    lines.append([Span("× ", "alert"), Span("lost", "muted")])
    return lines


def _years_covered(first_monday: date, last_day: date) -> str:
    """Return the year, or both years if the first week ends in an earlier one."""
    first_sunday = first_monday + timedelta(days=6)
    if first_sunday.year == last_day.year:
        return str(last_day.year)
    return f"{first_sunday.year}–{last_day:%y}"


def _month_names(mondays: Sequence[date], square_width: int) -> str:
    """Return a line with each month's name over its first Monday, where the name fits."""
    width = len(mondays) * square_width
    text = ""
    for week, monday in enumerate(mondays):
        column = week * square_width
        is_first_of_month = monday.day <= 7
        if is_first_of_month and column + _MONTH_NAME_WIDTH <= width:
            text = text.ljust(column) + f"{monday:%b}"
    return text.ljust(width)
