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
    """Draw a grid of days coloured by result, with a column for each week, and a legend.

    It covers up to a year that ends on `last_day`, or as many weeks as fit. `played` must be in
    order of play and not empty. A day with several rounds shows the first.
    """
    grid_width = width - _WEEKDAY_WIDTH
    square_width = 2 if grid_width >= 2 * _MOST_WEEKS else 1
    mondays = _mondays_until(last_day, weeks=min(grid_width // square_width, _MOST_WEEKS))
    scores = _possible_scores(played)
    # The rounds are reversed so that a day's earlier round overwrites its later ones.
    first_round_by_day = {round.day: round for round in reversed(played)}

    def draw_day(day: date) -> Span:
        if day > last_day:
            sign = " "
            ink = "faint"
        else:
            sign, ink = _sign_and_ink(
                first_round_by_day.get(day), scores, with_digit=inks.shows_signs
            )
        return Span(sign.ljust(square_width), ink)

    lines = [[gap(_WEEKDAY_WIDTH), Span(_month_names(mondays, square_width), "muted")]]
    for weekday, name in enumerate(_WEEKDAYS):
        squares = [draw_day(monday + timedelta(days=weekday)) for monday in mondays]
        lines.append([Span(name.ljust(_WEEKDAY_WIDTH), "faint"), *squares])

    title = [Span(_years_covered(mondays[0], last_day), "strong")]
    spare_width = grid_width - square_width * len(mondays)
    lines = _with_legend(lines, [title, *_legend(scores)], spare_width)
    return [centred(line, width) for line in lines]


def _possible_scores(played: Sequence[Played]) -> range:
    """Return the numbers of guesses that a win can take, from one for each board to the limit.

    Without a limit on tries, the range ends at the longest round's length.
    """
    setup = played[-1].setup
    most = setup.tries or max(round.turns for round in played)
    return range(setup.boards, most + 1)


def _with_legend(grid: list[Line], legend: list[Line], spare_width: int) -> list[Line]:
    """Put the legend beside the grid if it fits in the spare width, or else on one line below."""
    if spare_width >= _LEGEND_WIDTH:
        blank_line: Line = []  # level with the months' names
        return beside([grid, [blank_line, *legend]], 3)
    return [*grid, joined(legend, gap(3))]


def _mondays_until(last_day: date, weeks: int) -> list[date]:
    """Return the Mondays of the last `weeks` weeks up to `last_day`, the earliest first."""
    last_monday = last_day - timedelta(days=last_day.weekday())
    return [last_monday - timedelta(weeks=weeks_ago) for weeks_ago in reversed(range(weeks))]


def _sign_and_ink(played: Played | None, scores: range, *, with_digit: bool) -> tuple[str, str]:
    """Return the character and style name for a day's round, which is None if there was none.

    A win is coloured by its place among the `scores`. With `with_digit`, it is shown as the last
    digit of its number of guesses, so that it can be read without colour.
    """
    if played is None:
        return "·", "faint"
    if not played.won:
        return "×", "alert"
    sign = str(played.turns % 10) if with_digit else "■"
    return sign, _ink_of_win(played.turns, scores)


def _ink_of_win(guess_count: int, scores: range) -> str:
    """Return the style name for a win in `guess_count` guesses, among the possible `scores`.

    There are three grades: the best half of the scores, up to two thirds, and the rest. With
    Wordle's six tries, those are one to three guesses, four, and five or six.
    """
    place = guess_count - scores.start + 1
    if place <= len(scores) / 2:
        return "latest"  # the best grade borrows the style that highlights the latest round
    if place <= 2 * len(scores) / 3:
        return "accent"
    return "near"  # the style of a letter in the wrong place


def _legend(scores: range) -> list[Line]:
    """Draw a line for each colour of win, with its range of guesses, and a line for a loss."""
    guess_counts_by_ink: dict[str, list[int]] = {}
    for guess_count in scores:
        guess_counts_by_ink.setdefault(_ink_of_win(guess_count, scores), []).append(guess_count)
    lines = []
    for ink, guess_counts in guess_counts_by_ink.items():
        fewest = guess_counts[0]
        most = guess_counts[-1]
        label = str(fewest) if fewest == most else f"{fewest} to {most}"
        lines.append([Span("■ ", ink), Span(label, "muted")])
    lines.append([Span("× ", "alert"), Span("lost", "muted")])
    return lines


def _years_covered(first_monday: date, last_day: date) -> str:
    """Return the year as a title, or a range of years if the first week ends in an earlier one."""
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
        is_first_monday_of_month = monday.day <= 7
        if is_first_monday_of_month and column + _MONTH_NAME_WIDTH <= width:
            text = text.ljust(column) + f"{monday:%b}"
    return text.ljust(width)
