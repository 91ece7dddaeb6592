"""The panel beside a puzzle: its question, what is said of an answer, and the rating's graph."""

from app.session.coach.puzzle import Puzzle
from app.session.coach.training import Trainer
from app.text.puzzles import with_chances
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.charts import line_chart
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, joined, paragraph, stacked
from app.tui.widgets.review.turns import group_list
from core.phrases import counted

_GRAPHED, _LEAST_SPAN = 200, 100  # puzzles; rating points


def instruction(puzzle: Puzzle | None) -> str:
    if not puzzle:
        return ""
    if puzzle.over:
        return "This is the coach's line, against the hardest replies" if puzzle.line else ""
    if puzzle.missed:
        return "Try again, or give up to see the answer"
    return "" if puzzle.is_naming else "Your guess is judged, and not your luck"


def panel(
    puzzle: Puzzle, step: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    width, height = size
    said = paragraph(puzzle.said.text, width)
    named = paragraph(with_chances(puzzle.board, puzzle.named), width, "good")
    if not puzzle.over:
        words = paragraph(look.capital("  ".join(puzzle.shown)), width, "strong")
        hints = [line for hint in puzzle.hints for line in paragraph(hint.text, width, "accent")]
        blocks = [
            paragraph(puzzle.task, width, "muted" if said else ""),
            words + named,
            hints,
            [[Span("Not quite", "alert")]] * puzzle.missed + said,
        ]
        crowded = sum(map(len, blocks)) > height
        return stacked(blocks[crowded:], height)
    word = Span("Right", "good") if puzzle.solved else Span("Missed", "alert")
    verdict = [[word], *said]
    if not puzzle.line:
        return stacked([verdict, named], height)
    groups = puzzle.groups(step)
    guess = look.capital(puzzle.line[step].guess)
    heading = [Span(f"The coach's {guess}: {counted(len(groups), 'group')}", "accent")]
    room = width, max(height - len(verdict) - 2, 1)
    return stacked([verdict, [heading, *group_list(groups, look, inks, room)]], height)


def progress(trainer: Trainer, summary: str, size: tuple[int, int]) -> list[Line]:
    width, height = size
    marks = ([Span("■", "latest") if score else Span("×", "alert")] for score in trainer.scores)
    above = stacked([paragraph(summary, width, "strong"), [joined(marks, Span(" "))]])
    points = [rating.points for rating in trainer.ratings[-_GRAPHED:]]
    if len(points) < 2:
        return paragraph("Solve a puzzle, and your rating's graph begins.", width, "muted")
    ends = f" {counted(len(points) - 1, 'puzzle')} ago ", " now"
    rows = max(min(height - len(above) - 1, 12), 2)
    return stacked([above, line_chart(points, width, rows, _LEAST_SPAN, ends)], height)
