"""The panels of the league of friends: the standings, a head-to-head, and the notable days."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from app.text import league as wording
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    around,
    gap,
    heading_row,
    padded,
    paragraph,
    shortened,
    stacked,
    table,
    width_of,
)
from app.tui.widgets.stats.parts import placeholder
from core.history.league import HeadToHead, League, LeagueDay, LeagueGame, Rating, Standing, Tally
from core.phrases import counted, percent

_WIDE_PANEL = 100  # cells, from which there is room for long names and every column
_NARROW_PANEL = 60  # cells, below which there is no room for a picture of the intervals
_LABEL_WIDTH = 11  # "Luck aside" and a space
_END_OF_NAME = 7  # characters, as in "(codes)"
_FEWEST_GAMES_LISTED = 2
_WIDEST_LIST_OF_GAMES = 46  # cells; any wider, and the eye loses the row between day and score


class Selection(NamedTuple):
    """The rows of the standings, and which of them stand out."""

    names: list[str]
    """The league's players in order, and then any friends who have no game that counts."""
    cursor: int
    own_name: str
    select: Callable[[int], None]


# The standings


def verdicts(league: League, width: int) -> list[Line]:
    """Draw the sentences that go under the standings."""
    best = paragraph(wording.who_is_best(league), width, "strong", most_lines=2)
    return best + paragraph(wording.who_chooses_best(league), width, "strong", most_lines=1)


def standings_panel(league: League, selection: Selection, width: int, height: int) -> list[Line]:
    """Draw a row for each player, with the selected one in view, above what the evidence shows."""
    footing = verdicts(league, width)
    heading, *rows = _standings_table(league, selection, width)
    room_for_rows = max(height - len(footing) - 1, 1)
    return stacked([[heading, *around(rows, selection.cursor, room_for_rows)], footing], height)


def _standings_table(league: League, selection: Selection, width: int) -> list[Line]:
    standings = {standing.name: standing for standing in league.standings}
    places = wording.places(league)
    ratings = [standing.rating for standing in league.standings if standing.rating]
    reach = max((abs(rating.value) + rating.margin for rating in ratings), default=0)
    is_wide = width >= _WIDE_PANEL
    longest_name = 18 if is_wide else 12
    plot_width = _plot_width(width)

    titles = ["rating", f"{league.month:%b}", "won", "streak", "posted"]
    if is_wide:
        titles += ["mean", "games"]
    rows = [heading_row("", _plot_heading(plot_width), *titles)]
    for index, name in enumerate(selection.names):
        standing = standings.get(name)
        plot = _interval_plot(standing.rating if standing else None, reach, plot_width)
        figures = _figures(standing) if standing else [[Span("-", "faint")]] * len(titles)
        name_cell = _name_cell(index, places.get(name), selection, longest_name)
        rows.append([name_cell, plot, *figures[: len(titles)]])
    return table(rows, width)


def _plot_width(panel_width: int) -> int:
    """Return the cells for a picture of an interval. It is odd, so that one of them is zero."""
    if panel_width >= _WIDE_PANEL:
        return 25
    return 13 if panel_width >= _NARROW_PANEL else 0


def _plot_heading(width: int) -> str:
    return "better" + "worse".rjust(width - len("better")) if width else ""


def _name_cell(index: int, place: int | None, selection: Selection, longest: int) -> Line:
    name = selection.names[index]
    is_selected = index == selection.cursor
    ink = "strong" if is_selected else ""
    if name == selection.own_name:
        ink = "accent"
    return [
        Span("▸" if is_selected else " ", "accent"),
        Span(f"{place or '':>2} ", "muted"),
        Span(_short_name(name, selection.names, longest), ink, lambda: selection.select(index)),
    ]


def _short_name(name: str, all_names: Sequence[str], longest: int) -> str:
    """Shorten a name, in the middle if only its end tells it from another, as in `Ana (chat)`."""
    short = shortened(name, longest)
    is_ambiguous = any(shortened(other, longest) == short for other in all_names if other != name)
    if not is_ambiguous:
        return short
    return shortened(name, longest - _END_OF_NAME) + name[-_END_OF_NAME:]


def _figures(standing: Standing) -> list[Line]:
    muted = [
        percent(standing.wins / standing.games),
        f"{standing.streak:,}",
        percent(standing.posted),
        f"{standing.mean:.2f}",
        f"{standing.games:,}",
    ]
    return [
        [Span(wording.rating_text(standing.rating))],
        [Span(wording.month_text(standing))],
        *([Span(text, "muted")] for text in muted),
    ]


def _interval_plot(rating: Rating | None, reach: float, width: int) -> Line:
    """Draw a rating as a dot on its interval, on an axis from `-reach` to `reach`.

    It is coloured only if the whole interval lies to one side of the group's average.
    """
    if rating is None or not width or not reach:
        return [gap(width)]
    middle = width // 2

    def column(value: float) -> int:
        return middle + round(value / reach * middle)

    ink = "muted"
    if rating.high < 0:
        ink = "good"
    elif rating.low > 0:
        ink = "alert"
    cells = [Span(" ")] * width
    cells[middle] = Span("┊", "faint")
    for index in range(column(rating.low), column(rating.high) + 1):
        cells[index] = Span("─", ink)
    cells[column(rating.value)] = Span("●", ink)
    return cells


# Two players, or one


def head_to_head_panel(record: HeadToHead, width: int, height: int) -> list[Line]:
    """Draw two players' record against each other and, if there is room, their latest games."""
    if not record.games:
        return placeholder("They have no puzzle in common", width, height)
    ours = fmean(game.guesses for game, _ in record.games)
    theirs = fmean(game.guesses for _, game in record.games)
    puzzles = counted(len(record.games), "puzzle")

    figures = [_tally_line("Results", record.results, width)]
    if record.choices.total:
        figures.append(_tally_line("Luck aside", record.choices, width))
    figures.append(_labelled("Guesses", f"{ours:.2f} to {theirs:.2f}, in {puzzles}"))
    verdict = paragraph(wording.head_to_head_verdict(record), width, "strong")

    lines = stacked([figures, verdict], height)
    room_for_games = height - len(lines) - 2  # a blank line and a heading come before them
    if room_for_games >= min(_FEWEST_GAMES_LISTED, len(record.games)):
        lines += [[], *_games_table(record, room_for_games, width)]
    return lines


def _labelled(label: str, text: str) -> Line:
    return [Span(label.ljust(_LABEL_WIDTH), "muted"), Span(text)]


def _tally_line(label: str, tally: Tally, width: int) -> Line:
    """Draw a tally in figures, and as a bar in which the level puzzles lie between the others."""
    figures = padded(_labelled(label, f"{wording.tally_text(tally)} "), width * 2 // 3)
    bar_width = max(width - width_of(figures), 0)
    ahead = round(bar_width * tally.ahead / tally.total)
    not_behind = round(bar_width * (tally.ahead + tally.level) / tally.total)
    return [
        *figures,
        Span("━" * ahead, "good"),
        Span("─" * (not_behind - ahead), "faint"),
        Span("━" * (bar_width - not_behind), "alert"),
    ]


def _games_table(record: HeadToHead, game_count: int, width: int) -> list[Line]:
    pairs = record.games[:game_count]
    has_costs = any(game.cost is not None for pair in pairs for game in pair)
    names = [shortened(name, width // 5) for name in (record.player, record.other)]
    cost_titles = ["cost", "cost"] if has_costs else []
    rows = [heading_row("Latest", *names, *cost_titles)]
    for ours, theirs in pairs:
        day = [Span(f"{wording.day_text(ours.day):>11}", "muted")]
        row = [day, _score_cell(ours, theirs), _score_cell(theirs, ours)]
        if has_costs:
            row += [_cost_cell(ours), _cost_cell(theirs)]
        rows.append(row)
    return table(rows, min(width, _WIDEST_LIST_OF_GAMES))


def _score_cell(game: LeagueGame, other: LeagueGame) -> Line:
    """Return a game's score, highlighted if it beat the other."""
    score = str(game.guesses) if game.won else "X"
    return [Span(score, "good" if game.guesses < other.guesses else "")]


def _cost_cell(game: LeagueGame) -> Line:
    return [] if game.cost is None else [Span(f"{game.cost:.2f}", "muted")]


def player_panel(standing: Standing, width: int, height: int) -> list[Line]:
    """Draw the figures of one player that the standings have no room for."""
    figures = [
        _labelled("Games", f"{standing.games:,}, and {standing.wins:,} won"),
        _labelled("Guesses", f"{standing.mean:.2f} a game"),
        _labelled("Top score", f"in {counted(standing.top_scores, 'puzzle')}"),
        _labelled("Streak", f"{standing.streak:,}, and at best {standing.best_streak:,}"),
    ]
    if standing.cost_rating:
        figures.append(_labelled("Luck aside", wording.rating_text(standing.cost_rating)))
    beaten = []
    if standing.better_than:
        sentence = f"Clearly better than {wording.some_names(standing.better_than)}."
        beaten = paragraph(sentence, width, "strong")
    return stacked([figures, beaten], height)


# The days


def days_panel(league: League, width: int, height: int) -> list[Line]:
    """Draw the hardest and the easiest days, with the guesses that an average player needed."""
    if not league.hardest_days:
        return placeholder("The hardest and easiest come with more games", width, height)
    hardest = _day_lines("Hardest", league.hardest_days, "alert", width)
    easiest = _day_lines("Easiest", league.easiest_days, "good", width)
    return stacked([hardest, easiest], height)


def _day_lines(label: str, days: Sequence[LeagueDay], ink: str, width: int) -> list[Line]:
    lines = []
    for index, day in enumerate(days):
        title = Span(label if index == 0 else "", "muted")
        figures = [Span(wording.day_text(day.day)), Span(f"{day.difficulty:>5.1f}", ink)]
        lines.append(apart([title], figures, width))
    return lines
