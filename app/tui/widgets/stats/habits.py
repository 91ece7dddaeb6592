"""The panels about the player's habits, which are the kinds of mistake that they repeat."""

from collections.abc import Callable

from app.session.history.statistics import Insights
from app.text.habits import (
    example_text,
    habit_advice,
    habit_name,
    handicap_sentences,
    training_effect_text,
)
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    heading_row,
    paragraph,
    shortened,
    stacked,
    table,
)
from app.tui.widgets.stats.parts import selectable_name
from core.history.insights import Habit

EXAMPLES_SHOWN = 5

_TREND_INKS = {"improving": "good", "worsening": "alert"}
_WIDTH_FOR_BARS = 70
_LEAST_BAR_WIDTH = 6
_HEIGHT_FOR_HANDICAP = 5  # in less, the habits need every line


def habits_panel(
    insights: Insights, cursor: int, select: Callable[[int], None], size: tuple[int, int]
) -> list[Line]:
    """Draw the player's handicap, above a table of their recurring mistakes and what each costs.

    The handicap is the mean number of guesses per round that their decisions cost. The row at index
    `cursor` is kept in view, and a click on a habit's name calls `select` with its index.
    """
    width, height = size
    handicap = paragraph(_handicap_text(insights, cursor), width, "strong")
    if not insights.recent_habits:
        return handicap
    if height < _HEIGHT_FOR_HANDICAP:
        handicap = []  # in a short panel, the table gets all the room

    highest_cost = insights.recent_habits[0].per_round  # the habits come costliest first
    has_several_games = len(insights.recent_handicaps) > 1
    rows = [heading_row("", "guesses a round", "turns", "trend")]
    if has_several_games:
        rows[0] += heading_row("game")
    for index, habit in enumerate(insights.recent_habits):
        name = selectable_name(habit_name(habit.lesson), index, cursor, select)
        cost = _cost_cell(habit.per_round, highest_cost, _bar_width(width))
        turns = [Span(f"{len(habit.costly_guesses):,}", "muted")]
        trend = [Span(habit.trend, _TREND_INKS.get(habit.trend, "muted"))]
        row = [name, cost, turns, trend]
        if has_several_games:
            row.append([Span(habit.game.title(), "muted")])
        rows.append(row)
    heading, *lines = table(rows, width, max_column_gap=4)
    height_for_rows = height - len(handicap) - 1  # the table's heading takes a line
    in_view = around(lines, cursor, height_for_rows)
    return stacked([handicap, [heading, *in_view]], height)


def _handicap_text(insights: Insights, cursor: int) -> str:
    """Describe the player's handicap: the guesses that their decisions cost in a mean round.

    The text is about the game of the habit at index `cursor`. With no habits, it covers every game.
    """
    by_game = insights.recent_handicaps
    if insights.recent_habits:
        game = insights.recent_habits[cursor].game
        by_game = {game: by_game[game]}
    sentence_per_game = handicap_sentences(by_game, insights.unanalysed_count)
    return " ".join(sentence_per_game)


def _bar_width(panel_width: int) -> int:
    """Return the length of the longest bar, or 0 if the panel is too narrow for bars.

    Beyond the minimum width, the bars get half of the panel's extra columns.
    """
    if panel_width < _WIDTH_FOR_BARS:
        return 0
    return _LEAST_BAR_WIDTH + (panel_width - _WIDTH_FOR_BARS) // 2


def _cost_cell(cost: float, highest_cost: float, bar_width: int) -> Line:
    """Draw a cost as a bar and a number. The bar of `highest_cost` fills `bar_width`."""
    fraction = cost / highest_cost if cost else 0
    bar = "▇" * round(bar_width * fraction)
    return [Span(bar.ljust(bar_width), "accent"), Span(f" {cost:4.2f}")]


def examples_panel(habit: Habit, width: int, height: int) -> list[Line]:
    """Draw the advice on a habit, above its worst examples and the digit keys that open them."""
    advice = paragraph(habit_advice(habit.lesson), width, "muted")
    effect_of_training = paragraph(training_effect_text(habit), width, "accent")
    examples = []
    for number, slip in enumerate(habit.examples(EXAMPLES_SHOWN), 1):
        key = str(number)
        key_label = f"{key} "
        text = shortened(example_text(slip), width - len(key_label))
        # A click anywhere on the example presses its key.
        examples.append([Span(key_label, "accent", target=key), Span(text, target=key)])
    return stacked([advice + effect_of_training, examples], height)
