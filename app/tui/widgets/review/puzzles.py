"""The panel beside a training puzzle: its question, the response to an answer, and a graph."""

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import Trainer
from app.text.puzzles import with_chances
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.charts import line_chart
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, gap, joined, paragraph, stacked
from app.tui.widgets.review.turns import group_list
from core.phrases import counted

_LINES_OVER_GROUPS = 2  # a blank line and a heading
_MOST_RATINGS_GRAPHED = 200
_LEAST_RATING_SPAN = 100  # points, so that a small change doesn't fill the graph
_LOWEST_GRAPH = 2  # lines: one to draw in, and the axis
_TALLEST_GRAPH = 12


def instruction(puzzle: Puzzle | None) -> str:
    """Return the text for the message line at a puzzle's current stage, or "" for none."""
    if not puzzle:
        return ""
    shows_coachs_line = puzzle.over and bool(puzzle.solution_steps)
    if shows_coachs_line and len(puzzle.boards) > 1:
        return "This is the coach's line, against the replies that leave the most words"
    if shows_coachs_line:
        return "This is the coach's line, against the hardest replies"
    if puzzle.over:
        return ""
    if puzzle.missed:  # the last answer was wrong, but the puzzle is still open
        return "Try again, or give up to see the answer"
    if puzzle.asks_for_candidates:  # so there is no guess to judge
        return ""
    return "Your guess is judged, and not your luck"


def panel(
    puzzle: Puzzle,
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
    *,
    step: int,
    turned_to: int | None,
) -> list[Line]:
    """Draw the panel beside a training puzzle, in a `size` of width and height.

    While the puzzle is open, this is its question. Afterwards it is the verdict.

    If the coach has a solution, its guess at index `step` follows, with the groups that it splits
    the candidates into. Those are on the board that the player has `turned_to`, or else on the one
    that the guess does most for. Without a solution, the words that the player named follow.
    """
    width, height = size
    if not puzzle.over:
        return _draw_question(puzzle, look, width, height)

    outcome = Span("Right", "good") if puzzle.solved else Span("Missed", "alert")
    verdict = [[outcome], *paragraph(puzzle.response.text, width)]
    if not puzzle.solution_steps:
        return stacked([verdict, _draw_named_words(puzzle, width)], height)

    board_index = puzzle.board_of_step(step) if turned_to is None else turned_to
    groups = puzzle.groups(step, board_index)
    guess = look.capital(puzzle.solution_steps[step].guess)
    where = f" on board {board_index + 1}" if len(puzzle.boards) > 1 else ""
    heading = [Span(f"The coach's {guess}{where}: {counted(len(groups), 'group')}", "accent")]
    groups_height = max(height - len(verdict) - _LINES_OVER_GROUPS, 1)
    group_lines = group_list(groups, look, inks, (width, groups_height))
    return stacked([verdict, [heading, *group_lines]], height)


def _draw_question(puzzle: Puzzle, look: GameLook, width: int, height: int) -> list[Line]:
    """Draw an open puzzle's task, its words, its hints, and the response to the last answer.

    If there isn't room for everything, the task is left out, and then all but the latest hint.
    """
    response = paragraph(puzzle.response.text, width)
    task_ink = "muted" if response else ""  # once there is a response, that should stand out
    task = paragraph(puzzle.task, width, task_ink)
    if puzzle.missed:
        response.insert(0, [Span("Not quite", "alert")])

    words = paragraph(look.capital("  ".join(puzzle.listed_candidates)), width, "strong")
    words += _draw_named_words(puzzle, width)
    hints: list[Line] = []
    for hint in puzzle.hints:
        latest_hint = paragraph(hint.text, width, "accent")
        fits_with_earlier = sum(map(len, [words, hints, latest_hint, response])) <= height
        hints = hints + latest_hint if fits_with_earlier else latest_hint

    blocks = [words, hints, response]
    if len(task) + sum(map(len, blocks)) <= height:
        blocks.insert(0, task)
    return stacked(blocks, height)


def _draw_named_words(puzzle: Puzzle, width: int) -> list[Line]:
    """Draw the candidates that the player has named, each with its chance of being the secret."""
    if not puzzle.named:
        return []
    return paragraph(with_chances(puzzle.only_board, puzzle.named), width, "good")


def progress_panel(trainer: Trainer, summary: str, size: tuple[int, int]) -> list[Line]:
    """Draw the `summary` text, a sign for each puzzle solved or missed, and a rating graph.

    Until the player's rating has some history to graph, only a note that says so is drawn.
    """
    width, height = size
    ratings = [rating.points for rating in trainer.ratings[-_MOST_RATINGS_GRAPHED:]]
    puzzle_count = len(ratings) - 1  # each puzzle leads from one rating to the next
    if puzzle_count < 1:
        return paragraph("Solve a puzzle, and your rating's graph begins.", width, "muted")

    # The ink "latest" has the colour of an exact tile. A score of 0 is a miss.
    result_signs = [
        [Span("■", "latest") if score else Span("×", "alert")] for score in trainer.scores
    ]
    heading = stacked([paragraph(summary, width, "strong"), [joined(result_signs, gap(1))]])
    height_for_graph = height - len(heading) - 1  # a blank line follows the heading
    graph_height = max(min(height_for_graph, _TALLEST_GRAPH), _LOWEST_GRAPH)
    axis_labels = f" {counted(puzzle_count, 'puzzle')} ago ", " now"
    graph = line_chart(
        ratings, width, graph_height, least_range=_LEAST_RATING_SPAN, ends=axis_labels
    )
    return stacked([heading, graph], height)
