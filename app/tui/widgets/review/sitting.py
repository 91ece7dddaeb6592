"""How a sitting of training stands: its status, its summary, and the graph of the rating."""

from datetime import timedelta

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import MISSES, Trainer
from app.text.figures import minutes_and_seconds
from app.text.training import position_name
from app.tui.widgets.canvas.charts import line_chart
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    first_to_fit,
    gap,
    joined,
    paragraph,
    pointer,
    stacked,
)
from core.phrases import counted

_MOST_RATINGS_GRAPHED = 200
_LEAST_RATING_SPAN = 100  # points, so that a small change doesn't fill the graph
_LOWEST_GRAPH = 2  # lines: one to draw in, and the axis
_LOWEST_GRAPH_IN_SUMMARY = 5
_TALLEST_GRAPH = 12


def status(trainer: Trainer, puzzle: Puzzle | None) -> str:
    """Return the puzzle's number in the sitting, and the rating with its latest change."""
    time_left = trainer.time_left
    if time_left is not None:
        return _rush_status(trainer, time_left)
    rating = f"rating {trainer.rating:.0f}"
    if puzzle is None:
        return rating
    place = f"{trainer.place_of(puzzle)} of {trainer.length}"
    if not puzzle.is_rated:
        return place
    change = f" ({puzzle.rating_change:+})" if puzzle.rating_change else ""
    return f"{place} · {rating}{change}"


def _rush_status(trainer: Trainer, time_left: timedelta) -> str:
    """Return a rush's status: the number solved, the misses, and the time left.

    There is a cross for each puzzle missed, and a dot for each miss left until the rush ends.
    """
    crosses = ("×" * len(trainer.misses)).ljust(MISSES, "·")
    return f"{trainer.solved_count} solved  {crosses}  {minutes_and_seconds(time_left)}"


def summary_panel(trainer: Trainer, selected_miss: int, size: tuple[int, int]) -> list[Line]:
    """Draw how a sitting went, its misses, and the rating's graph if there is room for it."""
    width, height = size
    blocks = [paragraph(trainer.summary, width, "strong")]
    if len(trainer.scores) > 1:
        blocks.append(_draw_scores(trainer))

    def room_left() -> int:
        return height - sum(len(block) + 1 for block in blocks)  # a blank line follows each

    if trainer.misses:
        blocks.append(_draw_misses(trainer, selected_miss, width, room_left()))
    rating_may_have_moved = not trainer.is_rush and not trainer.is_revisit
    has_a_graph = rating_may_have_moved and len(trainer.ratings) > 1
    if has_a_graph and room_left() >= _LOWEST_GRAPH_IN_SUMMARY:
        blocks.append(rating_graph(trainer, (width, room_left())))
    return stacked(blocks, height)


def _draw_scores(trainer: Trainer) -> list[Line]:
    """Draw a square for each puzzle that was solved, and a cross for each that was missed."""
    # The ink "latest" has the colour of an exact tile.
    signs = [[Span("■", "latest") if score else Span("×", "alert")] for score in trainer.scores]
    return [joined(signs, gap(1))]


def _draw_misses(trainer: Trainer, selected: int, width: int, height: int) -> list[Line]:
    """Draw a heading, and as many of the misses as fit around the selected one."""
    rows = []
    for index, miss in enumerate(trainer.misses):
        is_selected = index == selected
        row = [pointer(is_selected), Span(miss.question.title, "strong" if is_selected else "")]
        position = Span(f" {position_name(miss.drill, with_reply=False)}", "muted")
        rows.append(first_to_fit(width, [*row, position], row))
    heading = [Span("To revisit", "accent")]
    return [heading, *around(rows, selected, max(height - 1, 1))]


def rating_graph(trainer: Trainer, size: tuple[int, int]) -> list[Line]:
    """Draw the player's rating over their latest puzzles, or a note if they have tried none."""
    width, height = size
    ratings = [rating.points for rating in trainer.ratings[-_MOST_RATINGS_GRAPHED:]]
    puzzle_count = len(ratings) - 1  # each puzzle leads from one rating to the next
    if puzzle_count < 1:
        return paragraph("Solve a puzzle, and your rating's graph begins.", width, "muted")
    graph_height = max(min(height, _TALLEST_GRAPH), _LOWEST_GRAPH)
    axis_labels = f" {counted(puzzle_count, 'puzzle')} ago ", " now"
    return line_chart(
        ratings, width, graph_height, least_range=_LEAST_RATING_SPAN, ends=axis_labels
    )
